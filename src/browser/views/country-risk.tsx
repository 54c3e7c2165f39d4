import type { VNode } from 'preact';
import { counted } from '../../lib/text.ts';
import { Gauge, ScoreBar } from '../ui/charts.tsx';
import { asWords, formatNumber, riskBand, type Tone } from '../ui/format.ts';
import { Badge, Change, Notice, Stat } from '../ui/parts.tsx';
import type { View } from '../ui/view.tsx';

const COMPONENTS = {
  ciiContribution: 'Unrest and outages',
  geoConvergence: 'Armed conflict',
  militaryActivity: 'Military activity',
  newsActivity: 'Grave news',
} as const;

const ADVICE: Readonly<Record<string, readonly [string, Tone]>> = {
  normal: ['Normal', 'plain'],
  caution: ['Take care', 'warn'],
  reconsider: ['Reconsider', 'high'],
  'do-not-travel': ['Do not travel', 'bad'],
};

export interface CountryRisk {
  readonly countryName: string;
  readonly cii?: {
    readonly combinedScore: number;
    readonly dynamicScore?: number;
    readonly components: Partial<Record<keyof typeof COMPONENTS, number>>;
    readonly coverage: number;
    readonly missingInputs: readonly string[];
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

function Score({ cii }: { cii: NonNullable<CountryRisk['cii']> }): VNode {
  const { name, tone } = riskBand(cii.combinedScore);
  const boosts = Object.entries(cii.boosts).filter(([, points]) => points > 0);
  return (
    <div class="gauged">
      <Gauge score={cii.combinedScore} tone={tone}>
        <span class="row">
          <Badge tone={tone}>{cii.coverage < 1 && tone !== 'bad' ? `${name}, or worse` : name}</Badge>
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
  return (
    <div class="stack">
      {upstreamUnavailable && (
        <Notice tone="warn" title="Key inputs are missing.">
          {answer.caveat}
        </Notice>
      )}
      {cii && <Score cii={cii} />}
      <dl class="stats">
        <Stat label="Travel advice" note={worstParts && `In parts: ${worstParts.toLowerCase()}`}>
          <span class={adviceTone === 'plain' ? '' : `toned ${adviceTone}`}>{advice}</span>
        </Stat>
        <Stat
          label="OFAC sanctions"
          note={
            sanctionsCount > 0 && `${counted(sanctionsCount, 'listed party', 'listed parties')} with an address there`
          }
        >
          {sanctionsPrograms
            ? sanctionsPrograms.length > 0
              ? counted(sanctionsPrograms.length, 'programme')
              : 'No programme'
            : 'Unknown'}
        </Stat>
        {cii && <Stat label="Inputs present">{formatNumber(cii.coverage * 100)}%</Stat>}
      </dl>
      {!upstreamUnavailable && answer.caveat && <p class="facts">{answer.caveat}</p>}
    </div>
  );
}

export default {
  title: 'Country risk',
  subject: ({ countryName }) => countryName,
  Body: RiskReport,
} satisfies View<CountryRisk>;
