import { type Static, Type } from '@sinclair/typebox';
import { defineDerived, earlier, soleInput } from '../../../../core/dataset/dataset.ts';
import { Choice, CountryCode, EpochMs } from '../../../../core/schema.ts';
import { countryCodes } from '../../../../lib/geo/countries.ts';
import { compareText } from '../../../../lib/text/text.ts';
import { DAY, HOUR } from '../../../../lib/time/time.ts';
import { ADVISORY_LEVELS } from '../../../news/index.ts';
import { globalScore, METHOD } from '../../model/risk/formula.ts';
import { type Assessment, type Assessments, isMissing, isWeak, riskAssessments } from './assessment.ts';

/** Of the scores that stand for "a day earlier". */
const LEAST_AGE = 12 * HOUR;
const GREATEST_AGE = 48 * HOUR;

const Points = (description: string) => Type.Number({ minimum: 0, maximum: 100, description });
const Component = (description: string) => Type.Optional(Points(`${description} Absent where nothing of it is known.`));
const Trend = Choice([
  'TREND_DIRECTION_UNSPECIFIED',
  'TREND_DIRECTION_RISING',
  'TREND_DIRECTION_STABLE',
  'TREND_DIRECTION_FALLING',
]);

export const RiskScore = Type.Object({
  region: CountryCode,
  combinedScore: Points('The score. It is a lower bound unless coverage is 1.'),
  staticBaseline: Type.Optional(Points('The standing risk.')),
  baselineOrigin: Choice(['published', 'derived']),
  eventMultiplier: Type.Number(),
  dynamicScore: Type.Optional(
    Type.Number({ description: 'The change in a day. Absent without a score of then that had the same inputs.' }),
  ),
  trend: Trend,
  components: Type.Object({
    ciiContribution: Component('Unrest and Internet outages.'),
    geoConvergence: Component('Armed conflict.'),
    militaryActivity: Component('Military aircraft and vessels, and airport disruption.'),
    newsActivity: Component('Grave news.'),
  }),
  advisoryLevel: Type.Optional(Choice(ADVISORY_LEVELS)),
  advisoryProvenance: Choice(['live', 'absent']),
  coverage: Type.Number({ description: 'The share of its inputs that are there; a stale or partial one counts half.' }),
  missingInputs: Type.Array(Type.String()),
  weakInputs: Type.Array(Type.String(), { description: 'Stale or partial.' }),
  computedAt: EpochMs,
  methodologyVersion: Type.String(),
});
export type RiskScore = Static<typeof RiskScore>;

export const StrategicRisk = Type.Object({
  region: Type.Literal('global'),
  score: Points('From the five highest countries.'),
  level: Choice(['SEVERITY_LEVEL_LOW', 'SEVERITY_LEVEL_MEDIUM', 'SEVERITY_LEVEL_HIGH']),
  trend: Trend,
  factors: Type.Array(CountryCode),
});

export const NO_SCORE =
  'There is no score, which does not mean low risk: neither travel advice on the country nor a whole, current conflict history is held.';

export interface CountryRisk {
  /** The highest first. A country without evidence has none. */
  readonly scores: readonly RiskScore[];
  /** Undefined unless most countries have a score, since the riskiest may be among the others. */
  readonly global: Static<typeof StrategicRisk> | undefined;
  /** The working behind each score. */
  readonly assessments: Assessments['byCountry'];
}

function trendOf(change: number | undefined): RiskScore['trend'] {
  if (change === undefined) return 'TREND_DIRECTION_UNSPECIFIED';
  return change >= 2 ? 'TREND_DIRECTION_RISING' : change <= -2 ? 'TREND_DIRECTION_FALLING' : 'TREND_DIRECTION_STABLE';
}

/** A source that came or went moves the score though the world has not moved. */
function changeOf(present: Assessment, past: Assessment | undefined): number | undefined {
  const footing = ({ inputs }: Assessment): string =>
    inputs.map((input) => `${isMissing(input)} ${input.note !== undefined}`).join();
  return past && footing(past) === footing(present) ? present.score - past.score : undefined;
}

function toScore(region: string, assessment: Assessment, change: number | undefined, computedAt: number): RiskScore {
  const { score, baseline, isPublished, multiplier, components, advisory, inputs } = assessment;
  return {
    region,
    combinedScore: score,
    staticBaseline: baseline,
    baselineOrigin: isPublished ? 'published' : 'derived',
    eventMultiplier: multiplier,
    dynamicScore: change,
    trend: trendOf(change),
    components: {
      ciiContribution: components.unrest,
      geoConvergence: components.conflict,
      militaryActivity: components.security,
      newsActivity: components.information,
    },
    advisoryLevel: advisory?.level,
    advisoryProvenance: advisory ? 'live' : 'absent',
    coverage: assessment.coverage,
    missingInputs: inputs.filter(isMissing).map(({ name }) => name),
    weakInputs: inputs.filter(isWeak).map(({ name }) => name),
    computedAt,
    methodologyVersion: METHOD,
  };
}

const isMostOfTheWorld = (countries: number): boolean => countries > countryCodes().length / 2;

function globalRisk(scores: readonly RiskScore[], past: Assessments | undefined): CountryRisk['global'] {
  if (!isMostOfTheWorld(scores.length)) return undefined;
  const top = scores.slice(0, 5);
  const score = globalScore(top.map(({ combinedScore }) => combinedScore));
  const before = [...(past?.byCountry.values() ?? [])].map((assessment) => assessment.score).sort((a, b) => b - a);
  const isComparable = isMostOfTheWorld(before.length) && top.every(({ dynamicScore }) => dynamicScore !== undefined);
  return {
    region: 'global',
    score,
    level: score >= 70 ? 'SEVERITY_LEVEL_HIGH' : score >= 40 ? 'SEVERITY_LEVEL_MEDIUM' : 'SEVERITY_LEVEL_LOW',
    trend: trendOf(isComparable ? score - globalScore(before) : undefined),
    factors: top.map(({ region }) => region),
  };
}

/** A score for every country and territory that there is evidence on. */
export const countryRisk = defineDerived({
  id: 'country-risk',
  inputs: { present: riskAssessments, dayBefore: earlier(riskAssessments, DAY) },
  derive({ present, dayBefore }): CountryRisk {
    const { computedAt, byCountry } = soleInput(present).data;
    const age = dayBefore.ok ? computedAt - dayBefore.data.computedAt : 0;
    const past = dayBefore.ok && age >= LEAST_AGE && age <= GREATEST_AGE ? dayBefore.data : undefined;
    const scores = [...byCountry]
      .map(([country, assessment]) =>
        toScore(country, assessment, changeOf(assessment, past?.byCountry.get(country)), computedAt),
      )
      .sort((a, b) => b.combinedScore - a.combinedScore || compareText(a.region, b.region));
    return { scores, global: globalRisk(scores, past), assessments: byCountry };
  },
});
