import { mean } from 'simple-statistics';
import { ifAny, sum } from '../../../lib/collections.ts';

// Each takes values oldest first, and is undefined with too few.

/** In percent, over `steps` observations. */
export function rateOfChange(values: readonly number[], steps: number): number | undefined {
  const [now, then] = [values.at(-1), values.at(-1 - steps)];
  return now !== undefined && then ? (now / then - 1) * 100 : undefined;
}

export function movingAverage(values: readonly number[], count: number): number | undefined {
  return values.length >= count ? ifAny(values.slice(-count), mean) : undefined;
}

/** Wilder's, with his smoothing. */
export function relativeStrength(values: readonly number[], period = 14): number | undefined {
  if (values.length <= period) return undefined;
  const moves = values.slice(1).map((value, at) => value - (values[at] ?? value));
  const smoothed = (sizes: number[]): number =>
    sizes
      .slice(period)
      .reduce((average, size) => (average * (period - 1) + size) / period, sum(sizes.slice(0, period)) / period);
  const [gain, all] = [smoothed(moves.map((move) => Math.max(move, 0))), smoothed(moves.map(Math.abs))];
  return all === 0 ? 50 : (100 * gain) / all;
}
