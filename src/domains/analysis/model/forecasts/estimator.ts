import { sum } from '../../../../lib/collections.ts';
import { round } from '../../../../lib/numbers.ts';
import { meets, type Rule } from './question.ts';

/** The base rate's share of a probability is 2 / (2 + periods), and never under this. */
const LEAST_BASE_WEIGHT = 0.2;
const FEWEST_PERIODS = 4;

/** Oldest first, one for each day or month, and undefined where it is unknown. */
export type Counts = readonly (number | undefined)[];

export interface Target extends Rule {
  /** How many steps are added up. */
  readonly span: number;
  /** How many steps after the last count the first of them comes. */
  readonly lead: number;
  /** In steps: how fast an old count stops mattering to the present level. */
  readonly halfLife: number;
}

export interface Odds {
  readonly probability: number;
  readonly baseRate: number;
  readonly periods: number;
}

/** Half a case is added to each side, since "never so far" is not "never". */
function smoothed(share: number, periods: number): number {
  return (share * periods + 0.5) / (periods + 1);
}

/** Starts at the base rate, and moves towards what the present suggests as far as the evidence allows. */
export function oddsOf(pastShare: number, presentShare: number, periods: number): Odds | undefined {
  if (periods < FEWEST_PERIODS) return undefined;
  const baseRate = smoothed(pastShare, periods);
  const weight = Math.max(LEAST_BASE_WEIGHT, 2 / (2 + periods));
  const probability = weight * baseRate + (1 - weight) * smoothed(presentShare, periods);
  return { probability: round(probability, 3), baseRate: round(baseRate, 3), periods };
}

/** Undefined unless every count is known. */
export function totalOf(counts: Counts, from: number, span: number): number | undefined {
  const known = from < 0 ? [] : counts.slice(from, from + span).filter((count) => count !== undefined);
  return known.length === span ? sum(known) : undefined;
}

/** After each step: the weighted mean of the counts so far, on a log scale, so that one massacre does not set it. */
function levelsOf(counts: Counts, halfLife: number): (number | undefined)[] {
  const decay = 0.5 ** (1 / halfLife);
  let [total, weight] = [0, 0];
  return counts.map((count) => {
    if (count === undefined) return undefined;
    [total, weight] = [decay * total + Math.log1p(count), decay * weight + 1];
    return total / weight;
  });
}

/**
 * The chance that a future total meets a rule. Each past total strayed by some factor from the level of `lead` steps
 * before it; the present level is multiplied by each of those factors, and the results that meet the rule are counted.
 */
export function oddsOfTotal(counts: Counts, target: Target): Odds | undefined {
  const { span, lead, halfLife } = target;
  const levels = levelsOf(counts, halfLife);
  const present = levels.at(-1);
  const totals = counts.map((_, from) => totalOf(counts, from, span));
  const past = totals.filter((total) => total !== undefined);
  const replayed = totals.flatMap((total, from) => {
    const before = levels[from - lead];
    if (total === undefined || before === undefined || present === undefined) return [];
    return Math.round(span * Math.expm1(present + Math.log1p(total / span) - before));
  });
  if (lead < 1 || replayed.length === 0) return undefined;
  const shareOf = (values: readonly number[]): number =>
    values.filter((value) => meets(target, value)).length / values.length;
  return oddsOf(shareOf(past), shareOf(replayed), Math.floor((past.length + span - 1) / span));
}
