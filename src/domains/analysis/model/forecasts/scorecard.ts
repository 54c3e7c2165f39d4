import { type Static, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import { Choice, EpochMs } from '../../../../core/schema.ts';
import { ifAny } from '../../../../lib/collections.ts';
import { round } from '../../../../lib/numbers.ts';
import { DAY } from '../../../../lib/time/time.ts';
import { type Forecast, type Result, resultAt, SCORED_FOR_DAYS } from '../../datasets/forecasts.ts';
import { originOf } from './published.ts';

/** With fewer, luck explains most differences in a Brier score. */
const ENOUGH_SCORED = 30;
const LISTED = 25;
const SMALLEST_PROBABILITY = 1e-6;

const METHODOLOGY =
  'Each forecast is scored at the probability first recorded, before its period began. Brier is the mean squared ' +
  'error and logScore the mean negative log probability of the outcome: lower is better. A positive brierDelta ' +
  'beats the base rate or the market. A forecast is void, and unscored, if its source gave no figure in time.';

const Count = Type.Integer();
const scores = { brier: Type.Optional(Type.Number()), logScore: Type.Optional(Type.Number()) };
const group = { resolved: Count, scored: Count, void: Count, voidRate: Type.Optional(Type.Number()), ...scores };
const comparison = { count: Count, forecastBrier: Type.Number(), brierDelta: Type.Number() };

export const Scorecard = Type.Object({
  schemaVersion: Count,
  generatedAt: EpochMs,
  rollingWindowDays: Count,
  methodology: Type.String(),
  sufficient: Type.Boolean({ description: `Whether ${ENOUGH_SCORED} or more are scored.` }),
  note: Type.Optional(Type.String()),
  totals: Type.Object({
    ...Type.Omit(Type.Object(group), ['brier', 'logScore']).properties,
    entries: Count,
    pending: Count,
    pendingJudge: Type.Integer({ description: 'Always 0: data settles every question.' }),
    publicationCoverage: Type.Optional(Type.Number()),
  }),
  overall: Type.Optional(Type.Object({ count: Count, ...scores })),
  skill: Type.Optional(
    Type.Object({ count: Count, ...scores, excludedScored: Count, excludedOrigins: Type.Array(Type.String()) }),
  ),
  vsBaseRate: Type.Optional(Type.Object({ ...comparison, baseRateBrier: Type.Number() })),
  vsMarketSkill: Type.Optional(Type.Object({ ...comparison, marketBrier: Type.Number() })),
  byDomain: Type.Array(Type.Object({ domain: Type.String(), pending: Count, ...group })),
  byGenerationOrigin: Type.Array(Type.Object({ generationOrigin: Type.String(), pending: Count, ...group })),
  calibration: Type.Array(
    Type.Object({
      bucket: Type.String(),
      minProbability: Type.Number(),
      maxProbability: Type.Number(),
      count: Count,
      predictedMean: Type.Optional(Type.Number()),
      realizedRate: Type.Optional(Type.Number()),
      brier: scores.brier,
    }),
  ),
  recent: Type.Array(
    Type.Object({
      id: Type.String(),
      title: Type.String(),
      probability: Type.Number(),
      outcome: Choice(['YES', 'NO', 'VOID']),
      value: Type.Optional(Type.Number()),
      createdAt: EpochMs,
      resolvedAt: EpochMs,
    }),
    { description: `The last ${LISTED} resolved.` },
  ),
});
export type Scorecard = Static<typeof Scorecard>;

export interface Trial {
  readonly probability: number;
  readonly happened: boolean;
}

function meanOf<T>(rows: readonly T[], of: (row: T) => number): number | undefined {
  const value = ifAny(rows.map(of), mean);
  return value === undefined ? undefined : round(value, 4);
}

export const brierOf = (trials: readonly Trial[]): number | undefined =>
  meanOf(trials, ({ probability, happened }) => (probability - Number(happened)) ** 2);

export const logScoreOf = (trials: readonly Trial[]): number | undefined =>
  meanOf(trials, ({ probability: p, happened }) => -Math.log(Math.max(SMALLEST_PROBABILITY, happened ? p : 1 - p)));

export function calibrationOf(trials: readonly Trial[]): Scorecard['calibration'] {
  return Array.from({ length: 10 }, (_, tenth) => {
    const inside = trials.filter(({ probability }) => Math.min(9, Math.floor(10 * probability)) === tenth);
    return {
      bucket: `${10 * tenth}-${10 * tenth + 10}`,
      minProbability: tenth / 10,
      maxProbability: (tenth + 1) / 10,
      count: inside.length,
      predictedMean: meanOf(inside, ({ probability }) => probability),
      realizedRate: meanOf(inside, ({ happened }) => Number(happened)),
      brier: brierOf(inside),
    };
  });
}

function trialsOf(
  all: readonly Forecast[],
  probabilityOf: (opening: Forecast['opening']) => number = ({ probability }) => probability,
): Trial[] {
  return all.flatMap(({ opening, result }) =>
    result && result.outcome !== 'VOID'
      ? { probability: probabilityOf(opening), happened: result.outcome === 'YES' }
      : [],
  );
}

const scoresOf = (trials: readonly Trial[]) => ({ brier: brierOf(trials), logScore: logScoreOf(trials) });

function countsOf(all: readonly Forecast[]) {
  const [resolved, scored] = [all.filter(({ result }) => result).length, trialsOf(all).length];
  const voidRate = resolved > 0 ? round(1 - scored / resolved, 4) : undefined;
  return { pending: all.length - resolved, resolved, scored, void: resolved - scored, voidRate };
}

function groupsOf(all: readonly Forecast[], keyOf: (forecast: Forecast) => string) {
  return [...Map.groupBy(all, keyOf)].map(
    ([key, members]) => [key, { ...countsOf(members), ...scoresOf(trialsOf(members)) }] as const,
  );
}

function against(all: readonly Forecast[], rivalOf: (opening: Forecast['opening']) => number) {
  const [forecastBrier, rivalBrier] = [brierOf(trialsOf(all)), brierOf(trialsOf(all, rivalOf))];
  if (forecastBrier === undefined || rivalBrier === undefined) return undefined;
  const own = { count: trialsOf(all).length, forecastBrier, brierDelta: round(rivalBrier - forecastBrier, 4) };
  return { own, rivalBrier };
}

function recentOf(all: readonly Forecast[]): Scorecard['recent'] {
  return all
    .filter((forecast): forecast is Forecast & { result: Result } => forecast.result !== undefined)
    .sort((a, b) => b.result.at - a.result.at)
    .slice(0, LISTED)
    .map(({ question: { id, title }, opening: { probability }, result: { outcome, value, at }, createdAt }) => ({
      id,
      title,
      probability,
      outcome,
      value,
      createdAt,
      resolvedAt: at,
    }));
}

export function scorecardOf(recorded: readonly Forecast[], now: number): Scorecard {
  const all = recorded
    .map((forecast) => ({ ...forecast, result: resultAt(forecast, now) }))
    .filter(({ result }) => !result || now - result.at <= SCORED_FOR_DAYS * DAY);
  const trials = trialsOf(all);
  const overall = trials.length > 0 ? { count: trials.length, ...scoresOf(trials) } : undefined;
  const baseRate = against(all, (opening) => opening.baseRate);
  const blended = all.filter(({ opening }) => opening.market);
  const market = against(blended, (opening) => opening.market?.price ?? 0);
  const sufficient = trials.length >= ENOUGH_SCORED;
  return {
    schemaVersion: 1,
    generatedAt: now,
    rollingWindowDays: SCORED_FOR_DAYS,
    methodology: METHODOLOGY,
    sufficient,
    note: sufficient
      ? undefined
      : `Too few forecasts are resolved to judge them: ${trials.length} scored, where ${ENOUGH_SCORED} are needed.`,
    totals: {
      entries: all.length,
      ...countsOf(all),
      pendingJudge: 0,
      publicationCoverage: all.length > 0 ? round(trials.length / all.length, 4) : undefined,
    },
    overall,
    skill: overall && { ...overall, excludedScored: 0, excludedOrigins: [] },
    vsBaseRate: baseRate && { ...baseRate.own, baseRateBrier: baseRate.rivalBrier },
    vsMarketSkill: market && { ...market.own, marketBrier: market.rivalBrier },
    byDomain: groupsOf(all, ({ forecaster }) => forecaster.domain).map(([domain, row]) => ({ domain, ...row })),
    byGenerationOrigin: groupsOf(all, originOf).map(([generationOrigin, row]) => ({ generationOrigin, ...row })),
    calibration: calibrationOf(trials),
    recent: recentOf(all),
  };
}
