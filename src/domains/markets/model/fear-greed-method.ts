import { type Static, Type } from '@sinclair/typebox';
import { Choice } from '../../../core/schema.ts';
import { sum } from '../../../lib/collections.ts';
import { clamp, round } from '../../../lib/numbers.ts';

/** Undefined is unknown. Returns and changes are in percent, and rates and spreads in percentage points. */
export type Indicators = Partial<
  Record<
    | 'cnnFearGreed'
    | 'cryptoFg'
    | 'vix'
    | 'vix3m'
    | 'putCallRatio'
    | 'skew'
    | 'spxPrice'
    | 'sma20'
    | 'sma50'
    | 'sma200'
    | 'rspReturn30d'
    | 'spyReturn30d'
    | 'spxRoc20d'
    | 'sectorRsiAvg'
    | 'm2Yoy'
    | 'fedBsMom'
    | 'sofr'
    | 'hySpread'
    | 'igSpread'
    | 'hyChange20d'
    | 'fedRate'
    | 't10y2y'
    | 'unrate'
    | 'goldReturn30d'
    | 'tltReturn30d'
    | 'dxyChange30d'
    | 'pctAbove200d',
    number
  >
>;
type Name = keyof Indicators;

const NEUTRAL = 50;
/** Below this, the composite would be mostly the stand-in for what is missing. */
const LEAST_COVERAGE_PCT = 50;

interface Term {
  readonly share: number;
  readonly needs: readonly Name[];
  score(values: Required<Indicators>): number;
}

/** `score` can see only what it `needs`, and runs only when all of that is known. */
function term<N extends Name>(share: number, needs: readonly N[], score: (values: Record<N, number>) => number): Term {
  return { share, needs, score };
}

function averagesBelow(values: Record<'spxPrice' | 'sma20' | 'sma50' | 'sma200', number>): number {
  return [values.sma20, values.sma50, values.sma200].filter((average) => values.spxPrice > average).length;
}

function categoriesFor({ cnnFearGreed, putCallRatio, skew }: Indicators) {
  const putCall = (share: number): Term =>
    term(share, ['putCallRatio'], (v) => 100 - ((v.putCallRatio - 0.7) / 0.6) * 100);
  const gauge = cnnFearGreed === undefined ? 'cryptoFg' : 'cnnFearGreed';
  return {
    sentiment: { weight: 0.1, terms: [term(1, [gauge], (v) => v[gauge])] },
    volatility: {
      weight: 0.1,
      terms: [
        term(0.7, ['vix'], (v) => 100 - ((v.vix - 12) / 23) * 100),
        term(0.3, ['vix', 'vix3m'], (v) => (v.vix < v.vix3m ? 70 : 30)),
      ],
    },
    positioning: {
      weight: 0.15,
      terms:
        putCallRatio === undefined || skew === undefined
          ? [putCall(1)]
          : [putCall(0.6), term(0.4, ['skew'], (v) => 100 - 2 * (v.skew - 100))],
    },
    trend: {
      weight: 0.1,
      terms: [
        term(0.5, ['spxPrice', 'sma20', 'sma50', 'sma200'], (v) => (100 * averagesBelow(v)) / 3),
        term(0.5, ['spxPrice', 'sma200'], (v) => 50 + 500 * (v.spxPrice / v.sma200 - 1)),
      ],
    },
    breadth: {
      weight: 0.1,
      terms: [
        term(0.57, ['pctAbove200d'], (v) => v.pctAbove200d),
        term(0.43, ['rspReturn30d', 'spyReturn30d'], (v) => 50 + 10 * (v.rspReturn30d - v.spyReturn30d)),
      ],
    },
    momentum: {
      weight: 0.1,
      terms: [
        term(0.5, ['sectorRsiAvg'], (v) => ((v.sectorRsiAvg - 30) / 40) * 100),
        term(0.5, ['spxRoc20d'], (v) => 50 + 10 * v.spxRoc20d),
      ],
    },
    liquidity: {
      weight: 0.15,
      terms: [
        term(0.4, ['m2Yoy'], (v) => 50 + 5 * v.m2Yoy),
        term(0.3, ['fedBsMom'], (v) => 50 + 20 * v.fedBsMom),
        term(0.3, ['sofr'], (v) => 100 - 15 * v.sofr),
      ],
    },
    credit: {
      weight: 0.1,
      terms: [
        term(0.4, ['hySpread'], (v) => 100 - ((v.hySpread - 2) / 8) * 100),
        term(0.3, ['igSpread'], (v) => 100 - ((v.igSpread - 0.4) / 2.6) * 100),
        term(0.3, ['hyChange20d'], (v) => 50 - 20 * Math.sign(v.hyChange20d)),
      ],
    },
    macro: {
      weight: 0.05,
      terms: [
        term(0.3, ['fedRate'], (v) => 100 - 15 * v.fedRate),
        term(0.4, ['t10y2y'], (v) => (v.t10y2y > 0 ? 60 + 20 * v.t10y2y : 40 + 40 * v.t10y2y)),
        term(0.3, ['unrate'], (v) => 100 - 20 * (v.unrate - 3.5)),
      ],
    },
    crossAsset: {
      weight: 0.05,
      terms: [
        term(1 / 3, ['goldReturn30d', 'spyReturn30d'], (v) => (v.goldReturn30d > v.spyReturn30d ? 30 : 70)),
        term(1 / 3, ['tltReturn30d', 'spyReturn30d'], (v) => (v.tltReturn30d > v.spyReturn30d ? 30 : 70)),
        term(1 / 3, ['dxyChange30d'], (v) => (v.dxyChange30d > 0 ? 40 : 60)),
      ],
    },
  };
}

type CategoryName = keyof ReturnType<typeof categoriesFor>;
export const CATEGORY_NAMES = Object.keys(categoriesFor({})) as CategoryName[];

export const Category = Type.Object({
  score: Type.Number(),
  weight: Type.Number(),
  contribution: Type.Number(),
  coveragePct: Type.Number({ description: 'The share of the score that rests on data. The rest is a neutral 50.' }),
  degraded: Type.Boolean(),
  inputs: Type.Record(Type.String(), Type.Union([Type.Number(), Type.String(), Type.Null()])),
});
export type Category = Static<typeof Category>;

const LABELS = ['Extreme Fear', 'Fear', 'Neutral', 'Greed', 'Extreme Greed'] as const;
export const Label = Choice(LABELS);

export function labelOf(score: number): (typeof LABELS)[number] {
  return LABELS.find((_, at) => score <= 20 * (at + 1)) ?? 'Extreme Greed';
}

/** What the contract shows beside the inputs that are scored. */
function extraInputs(values: Indicators): Partial<Record<CategoryName, Category['inputs']>> {
  const { vix, vix3m, hyChange20d, spxPrice, sma20, sma50, sma200, cryptoFg, cnnFearGreed } = values;
  return {
    sentiment: { cnnFearGreed: cnnFearGreed ?? null, cryptoFg: cryptoFg ?? null, aaiBull: null, aaiBear: null },
    ...(vix && vix3m && { volatility: { termStructure: vix < vix3m ? 'contango' : 'backwardation' } }),
    ...(spxPrice &&
      sma20 &&
      sma50 &&
      sma200 && { trend: { aboveMaCount: averagesBelow({ spxPrice, sma20, sma50, sma200 }) } }),
    ...(hyChange20d !== undefined && {
      credit: { hyTrend30d: ['narrowing', 'stable', 'widening'][Math.sign(hyChange20d) + 1] ?? null },
    }),
  };
}

interface FearGreedScore {
  /** Undefined where too little is known. */
  readonly score: number | undefined;
  readonly coveragePct: number;
  readonly categories: Record<CategoryName, Category>;
}

export function scoreFearGreed(values: Indicators): FearGreedScore {
  const extras = extraInputs(values);
  const isKnown = ({ needs }: Term): boolean => needs.every((name) => values[name] !== undefined);
  const scoreOf = (part: Term): number =>
    isKnown(part) ? clamp(part.score(values as Required<Indicators>), 0, 100) : NEUTRAL;
  const categories = Object.entries(categoriesFor(values)).map(([name, { weight, terms }]): [string, Category] => {
    const score = Math.round(sum(terms.map((part) => part.share * scoreOf(part))));
    const coveragePct = round(100 * sum(terms.filter(isKnown).map(({ share }) => share)), 1);
    const inputs = terms
      .flatMap(({ needs }) => needs)
      .map((input) => {
        const value = values[input];
        return [input, value === undefined ? null : round(value, 3)];
      });
    // Sentiment always lacks the AAII survey, which has no open source.
    const degraded = coveragePct < 100 || name === 'sentiment';
    const shown = { ...Object.fromEntries(inputs), ...extras[name as CategoryName] };
    return [name, { score, weight, contribution: round(score * weight, 2), coveragePct, degraded, inputs: shown }];
  });
  const coveragePct = round(sum(categories.map(([, category]) => category.coveragePct * category.weight)), 1);
  const score = round(sum(categories.map(([, { contribution }]) => contribution)), 1);
  return {
    score: coveragePct >= LEAST_COVERAGE_PCT ? score : undefined,
    coveragePct,
    categories: Object.fromEntries(categories) as FearGreedScore['categories'],
  };
}

export function financialStress(hygPrice: number, tltPrice: number, vix: number, hySpread: number) {
  const value = hygPrice / tltPrice / ((vix * hySpread) / 100);
  const levels = [
    [1.5, 'Low'],
    [0.8, 'Moderate'],
    [0.3, 'Elevated'],
  ] as const;
  const level = levels.find(([floor]) => value >= floor)?.[1] ?? 'High';
  return { value: round(value, 4), label: `${level} Stress`, hygPrice, tltPrice };
}
