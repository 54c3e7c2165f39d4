import { distinct, sum } from '../../../../lib/collections.ts';
import { round } from '../../../../lib/numbers.ts';
import type { Facts } from './facts.ts';
import { type Measured, measure } from './measures.ts';
import { BANDS, INPUTS, type InputId, inputsOf, type PillarName, RULES, type Scale, scoreInput } from './method.ts';
import type { Evidence, Reason, Verdict } from './shapes.ts';

/** An input as the ledger shows it, with its unrounded score or the reason that it has none. */
export interface Component {
  readonly id: InputId;
  readonly score: number | Reason;
  readonly evidence: Evidence;
}

export function componentOf(id: InputId, measured: Measured, thisYear: number): Component {
  const { unit, maxAge, mayBeNegative }: Scale = INPUTS[id];
  const without = (reason: Reason): Component => ({
    id,
    score: reason,
    evidence: {
      inputId: id,
      available: false,
      hasValue: false,
      value: 0,
      unit,
      unavailableReason: reason,
      quality: '',
      observations: [],
    },
  });
  if (typeof measured === 'string') return without(measured);
  const { source, value, year, isDerived, observations } = measured;
  if (!Number.isFinite(value) || (value < 0 && !mayBeNegative)) return without('invalid-value');
  const isStale = thisYear - year > maxAge;
  return {
    id,
    score: isStale ? 'stale' : scoreInput(id, value),
    evidence: {
      inputId: id,
      available: !isStale,
      hasValue: true,
      value: round(value, 4),
      year,
      unit,
      source: source.provider.name,
      sourceKey: source.id,
      unavailableReason: isStale ? 'stale' : '',
      quality: isDerived ? 'derived' : 'observed',
      observations: observations.map((observation) => ({ ...observation, value: round(observation.value, 4) })),
    },
  };
}

export function componentsOf(facts: Facts, pillar: PillarName, country: string): Component[] {
  return inputsOf(pillar).map((id) => componentOf(id, measure(facts, id, country), facts.year));
}

export function weightedMean(values: readonly (readonly [value: number, weight: number])[]): number {
  return sum(values.map(([value, weight]) => value * weight)) / sum(values.map(([, weight]) => weight));
}

export interface Assessment {
  /** Unrounded; undefined where `reasons` say why. */
  readonly subScore: number | undefined;
  readonly coverage: number;
  readonly reasons: readonly Reason[];
}

/** Missing inputs are left out, never given a neutral value. */
export function assess(pillar: PillarName, components: readonly Pick<Component, 'id' | 'score'>[]): Assessment {
  const { floor, groups } = RULES[pillar];
  const scored = components.flatMap(({ id, score }) => (typeof score === 'number' ? [{ id, score }] : []));
  // Rounded, because weights that add up to the floor may fall short of it in binary.
  const coverage = round(sum(scored.map(({ id }) => INPUTS[id].weight)), 4);
  const failures: Reason[] = [];
  if (coverage < floor) failures.push('coverage-below-floor');
  if (!groups.every((group) => scored.some(({ id }) => group.includes(id)))) failures.push('required-group-missing');
  if (failures.length === 0) {
    return { subScore: weightedMean(scored.map(({ id, score }) => [score, INPUTS[id].weight])), coverage, reasons: [] };
  }
  const causes = components.flatMap(({ score }) => (typeof score === 'string' ? [score] : []));
  return { subScore: undefined, coverage, reasons: distinct([...failures, ...causes]) };
}

export function verdictOf(pillar: PillarName, { subScore, coverage, reasons }: Assessment): Verdict {
  // Nine decimals remove only the error of binary fractions, so that an exact 60 is not read as 59.99….
  const score = subScore === undefined ? 0 : Math.min(5, Math.floor(round(subScore, 9) / 20) + 1);
  return {
    pillar,
    hasScore: subScore !== undefined,
    score,
    subScore: round(subScore ?? 0, 2),
    band: BANDS[score - 1] ?? '',
    inputCoverage: round(coverage, 4),
    insufficientReasons: [...reasons],
  };
}
