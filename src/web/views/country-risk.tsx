import type { VNode } from 'preact';
import { counted } from '../../lib/text/text.ts';
import { Gauge, ScoreBar } from '../ui/charts.tsx';
import { asWords, formatNumber, riskBand } from '../ui/format.ts';
import { Badge, Change, Notice, Stat } from '../ui/parts.tsx';
import { ADVICE, bandOf, type Score } from '../ui/risk.tsx';
import type { View } from '../ui/view.tsx';

const COMPONENTS = {
  ciiContribution: 'Unrest and outages',
  geoConvergence: 'Armed conflict',
  militaryActivity: 'Military activity',
  newsActivity: 'Grave news',
} as const;

export interface CountryRisk {
  readonly countryName: string;
  readonly cii?: Score & {
    readonly components: Partial<Record<keyof typeof COMPONENTS, number>>;
    readonly boosts: Readonly<Record<string, number>>;
    readonly floor: number;
  };
  readonly advisoryLevel: string;
  readonly advisoryPartsLevel?: string;
  readonly sanctionsPrograms?: readonly string[];
  readonly sanctionsCount: number;
  readonly upstreamUnavailable: boolean;
  readonly caveat?: string;
}

function ScoreGauge({ cii }: { cii: NonNullable<CountryRisk['cii']> }): VNode {
  const { name, tone = 'plain' } = bandOf(cii) ?? {};
  const words = cii.coverage < 1 && tone !== 'bad' ? `${name}, or worse` : name;
  const boosts = Object.entries(cii.boosts).filter(([, points]) => points > 0);
  return (
    <div class="gauged">
      <Gauge score={cii.combinedScore} tone={tone}>
        <span class="row">
          <Badge tone={tone}>{name ? words : 'Too little is known'}</Badge>
          {cii.dynamicScore ? <Change value={cii.dynamicScore} decimals={0} unit=" in a day" isRiseBad /> : null}
        </span>
      </Gauge>
      <div class="stack tight">
        <div class="bars">
          {Object.entries(COMPONENTS).map(([component, label]) => {
            const score = cii.components[component as keyof typeof COMPONENTS];
            return <ScoreBar key={component} label={label} score={score} tone={riskBand(score ?? 0).tone} />;
          })}
        </div>
        <p class="facts">
          {boosts.length > 0 &&
            `Added: ${boosts.map(([cause, points]) => `${cause} ${formatNumber(points, 1)}`).join(', ')}. `}
          {cii.floor > 0 && `Conflict history and travel advice set a floor of ${cii.floor}.`}
        </p>
      </div>
    </div>
  );
}

export function RiskReport({ answer }: { answer: CountryRisk }): VNode {
  const { cii, advisoryLevel, advisoryPartsLevel, sanctionsPrograms, sanctionsCount, upstreamUnavailable } = answer;
  const [advice, adviceTone] = ADVICE[advisoryLevel] ?? ['Unknown', 'plain'];
  const worstParts = advisoryPartsLevel && (ADVICE[advisoryPartsLevel]?.[0] ?? asWords(advisoryPartsLevel));
  const isInDoubt = upstreamUnavailable || !cii;
  const parties =
    sanctionsCount > 0 && `${counted(sanctionsCount, 'listed party', 'listed parties')} with an address there`;
  return (
    <div class="stack">
      {isInDoubt && (
        <Notice tone="warn" title={cii ? 'Key inputs are missing.' : 'Risk unknown.'}>
          {answer.caveat}
        </Notice>
      )}
      {cii && <ScoreGauge cii={cii} />}
      <dl class="stats">
        <Stat label="Travel advice" note={worstParts && `In parts: ${worstParts.toLowerCase()}`}>
          <span class={adviceTone === 'plain' ? '' : `toned ${adviceTone}`}>{advice}</span>
        </Stat>
        <Stat label="OFAC sanctions" note={[sanctionsPrograms?.join(', '), parties].filter(Boolean).join('; ')}>
          {sanctionsPrograms
            ? sanctionsPrograms.length > 0
              ? counted(sanctionsPrograms.length, 'programme')
              : 'No programme'
            : 'Unknown'}
        </Stat>
        {cii && <Stat label="Inputs present">{formatNumber(cii.coverage * 100)}%</Stat>}
      </dl>
      {!isInDoubt && answer.caveat && <p class="facts">{answer.caveat}</p>}
    </div>
  );
}

export default {
  title: 'Country risk',
  subject: ({ countryName }) => countryName,
  unlisted: ['country_code'],
  Body: RiskReport,
} satisfies View<CountryRisk>;
