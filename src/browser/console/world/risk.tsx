import type { VNode } from 'preact';
import { cameraOnCountry } from '../../map/camera.ts';
import type { Marker } from '../../map/pins.ts';
import { Key, type Shade, WorldMap } from '../../map/world-map.tsx';
import { Bar } from '../../ui/charts.tsx';
import { riskBand } from '../../ui/format.ts';
import { Change, Item, List } from '../../ui/parts.tsx';
import { type Loaded, useAnswer } from '../calls.ts';
import { CountryLink, goTo } from '../place.tsx';

/** With fewer of its inputs than this, or without one of these, a low score is no sign of calm. */
const LEAST_COVERAGE = 0.7;
const ESSENTIAL_INPUTS = ['events', 'history', 'advisory'];

/** Deepens within a band too, so that 70 stands out from 50. */
const depthOf = (score: number): number =>
  score < 25 ? 0 : Math.min(18 + (score - 25) * 0.6 + Math.max(0, score - 50) * 1.2, 80);

/** All 250 scores in full would be over the tool's budget. */
const SCORES =
  'data.scores.{global: strategicRisks[0], countries: ciiScores[].{code: region, score: combinedScore, change: dynamicScore, coverage: coverage, missing: missingInputs}}';

interface Score {
  readonly code: string;
  readonly score: number;
  readonly change: number | null;
  readonly coverage: number;
  readonly missing: readonly string[];
}

export interface Risks {
  readonly global: { readonly score: number; readonly level: string; readonly trend: string };
  /** The highest first. */
  readonly countries: readonly Score[];
}

export function useRisks(asOf: string | undefined, round: number): Loaded<Risks> {
  return useAnswer('get_conflict_events', { limit: 0, jmespath: SCORES, as_of: asOf }, round);
}

function shadeOf(row: Score | undefined): Shade {
  if (!row) return { tone: 'unknown', note: 'no score' };
  const { name, tone } = riskBand(row.score);
  const isThin = row.coverage < LEAST_COVERAGE || row.missing.some((input) => ESSENTIAL_INPUTS.includes(input));
  if (isThin && name === 'Low') return { tone: 'unknown', note: 'too little is known' };
  return {
    tone,
    depth: depthOf(row.score),
    note: `risk ${row.score}${isThin ? ' or more' : ''}, ${name.toLowerCase()}`,
  };
}

interface MapProps {
  readonly risks: Loaded<Risks>;
  readonly markers: readonly Marker[];
  readonly country?: string;
}

function RiskMap({ risks, markers, country }: MapProps): VNode {
  const scores = new Map(risks.answer?.countries.map((row) => [row.code, row]));
  const isAwaited = risks.answer === undefined && !risks.error;
  return (
    <>
      <WorldMap
        label="A map of each country's risk and of what changed in 24 hours"
        markers={markers}
        shadeOf={isAwaited ? undefined : (code) => shadeOf(scores.get(code))}
        chosen={country}
        home={country ? cameraOnCountry(country) : undefined}
        onChoose={(code) => goTo({ country: code })}
      />
      <div class="spread">
        <div class="legend">
          <strong>Risk</strong>
          {[0, 40, 60, 80]
            .map((score) => ({ ...riskBand(score), depth: depthOf(score) }))
            .map(({ name, tone, depth }) => (
              <Key key={name} look={`swatch ${tone}`} depth={depth}>
                {name}
              </Key>
            ))}
          <Key look="swatch plain unknown">Unknown</Key>
        </div>
        <div class="legend">
          <strong>Changes</strong>
          <Key look="dot plain">Low</Key>
          <Key look="dot warn">Medium</Key>
          <Key look="dot high">High</Key>
          <Key look="dot bad">Critical</Key>
          <Key look="dot plain vague">Country only</Key>
        </div>
      </div>
    </>
  );
}

/** The map under its slider. `isBusy` is set while its markers are awaited. */
export function Atlas({ slider, isBusy, ...map }: MapProps & { slider: VNode; isBusy: boolean }): VNode {
  return (
    <section class="card atlas" aria-label="Map">
      {slider}
      <div class="atlas-map" aria-busy={map.risks.isBusy || isBusy}>
        <RiskMap {...map} />
      </div>
    </section>
  );
}

export function Ranking({ countries }: Pick<Risks, 'countries'>): VNode {
  return (
    <List rows={countries} first={14}>
      {({ code, score, change, missing }, at) => (
        <Item
          key={code}
          lead={<span class="rank">{at + 1}</span>}
          title={<CountryLink code={code} />}
          end={
            <div class="ranked">
              <span>{change ? <Change value={change} decimals={0} unit="" isRiseBad /> : null}</span>
              <Bar percent={score} tone={riskBand(score).tone} />
              <strong class="number" title={missing.length > 0 ? `Missing: ${missing.join(', ')}` : undefined}>
                {missing.length > 0 && <span class="muted">≥</span>}
                {score}
              </strong>
            </div>
          }
        />
      )}
    </List>
  );
}
