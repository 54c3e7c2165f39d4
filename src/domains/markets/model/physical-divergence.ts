import { type Static, Type } from '@sinclair/typebox';
import { median } from 'simple-statistics';
import { Choice, Nullable } from '../../../core/schema.ts';
import { ifAny } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';

export const METHODOLOGY_VERSION = 'physical-divergence-v2';
export const WINDOW_POINTS = 250;
export const LEAST_POINTS = 60;

export const METALS = {
  gold: { benchmark: 'SHAU', future: 'GC=F', code: 'XAU', unit: 'gram', grams: 1, thresholds: [1, 3, 5], weight: 0.7 },
  silver: {
    benchmark: 'SHAG',
    future: 'SI=F',
    code: 'XAG',
    unit: 'kilogram',
    grams: 1000,
    thresholds: [5, 10, 20],
    weight: 0.3,
  },
} as const;
export type Metal = keyof typeof METALS;
export const METAL_NAMES = Object.keys(METALS) as Metal[];

export const REGIMES = ['normal', 'elevated', 'stressed', 'extreme'] as const;
export const TRENDS = ['widening', 'stable', 'narrowing'] as const;
const REGIME_FLOORS = [0, 45, 70, 90];
const PERCENTILE_THRESHOLDS = [80, 95, 99];
const GRAMS_IN_TROY_OUNCE = 31.1034768;
/** Puts a median absolute deviation on the scale of a standard deviation. */
const NORMAL_SCALE = 0.67448975;

export function premiumOf(
  metal: Metal,
  yuan: number,
  dollarsPerYuan: number,
  comex: number,
): { premiumUsdPerOz: number; premiumPct: number } {
  const premium = (yuan / METALS[metal].grams) * dollarsPerYuan * GRAMS_IN_TROY_OUNCE - comex;
  return { premiumUsdPerOz: round(premium, 4), premiumPct: round((premium / comex) * 100, 4) };
}

const Figure = Nullable(Type.Number());
export const Divergence = Type.Object({
  regime: Nullable(Choice(REGIMES)),
  index: Figure,
  percentile: Figure,
  robustZ: Figure,
  delta5d: Figure,
  delta20d: Figure,
  trend5d: Nullable(Choice(TRENDS)),
  trend20d: Nullable(Choice(TRENDS)),
});
export type Divergence = Static<typeof Divergence>;
export const NO_DIVERGENCE: Divergence = {
  regime: null,
  index: null,
  percentile: null,
  robustZ: null,
  delta5d: null,
  delta20d: null,
  trend5d: null,
  trend20d: null,
};

function interpolated(premium: number, [elevated, stressed, extreme]: readonly [number, number, number]): number {
  if (premium >= extreme) return 100;
  if (premium >= stressed) return Math.min(89.99, 70 + (20 * (premium - stressed)) / (extreme - stressed));
  if (premium >= elevated) return 45 + (25 * (premium - elevated)) / (stressed - elevated);
  return Math.max(0, (45 * premium) / elevated);
}

function trendOf(delta: number | null): Divergence['trend5d'] {
  if (delta === null) return null;
  if (Math.abs(delta) <= 0.01) return 'stable';
  return delta > 0 ? 'widening' : 'narrowing';
}

/** `window` holds premiums in percent, oldest first, and ends with the present one. */
export function divergenceOf(metal: Metal, window: readonly number[]): Divergence {
  const [premium, middle] = [window.at(-1), ifAny(window, median)];
  if (premium === undefined || middle === undefined) return NO_DIVERGENCE;
  const deviation = ifAny(
    window.map((value) => Math.abs(value - middle)),
    median,
  );
  const percentile = (100 * window.filter((value) => value <= premium).length) / window.length;
  const { thresholds } = METALS[metal];
  const level = Math.max(
    thresholds.filter((threshold) => premium >= threshold).length,
    premium > 0 ? PERCENTILE_THRESHOLDS.filter((threshold) => percentile >= threshold).length : 0,
  );
  const [delta5d = null, delta20d = null] = [5, 20].map((points) => {
    const before = window.at(-1 - points);
    return before === undefined ? null : round(premium - before, 4);
  });
  const whenFlat = premium === middle ? 0 : null;
  return {
    regime: REGIMES[level] ?? null,
    index: round(Math.max(interpolated(premium, thresholds), REGIME_FLOORS[level] ?? 0), 2),
    percentile: round(percentile, 2),
    robustZ: deviation ? round((NORMAL_SCALE * (premium - middle)) / deviation, 4) : whenFlat,
    delta5d,
    delta20d,
    trend5d: trendOf(delta5d),
    trend20d: trendOf(delta20d),
  };
}
