import { expect, test } from 'bun:test';
import { financialStress, labelOf, scoreFearGreed } from '../../../src/domains/markets/model/fear-greed-method.ts';
import { divergenceOf, premiumOf } from '../../../src/domains/markets/model/physical-divergence.ts';
import { relativeStrength } from '../../../src/domains/markets/model/series-measures.ts';

test('fear and greed, worked by hand', () => {
  const { score, coveragePct, categories } = scoreFearGreed({
    ...{ cnnFearGreed: 40, cryptoFg: 90, vix: 23.5, vix3m: 20, putCallRatio: 0.85, skew: 140 },
    ...{ spxPrice: 104, sma20: 105, sma50: 103, sma200: 100, pctAbove200d: 60, rspReturn30d: 1, spyReturn30d: 3 },
    ...{
      sectorRsiAvg: 54,
      spxRoc20d: -9,
      m2Yoy: 4,
      fedBsMom: -1,
      sofr: 4,
      hySpread: 4,
      igSpread: 1.7,
      hyChange20d: 0.3,
    },
    ...{ fedRate: 4, t10y2y: -0.5, unrate: 4.5, goldReturn30d: 5, tltReturn30d: 0, dxyChange30d: -1 },
  });
  expect(Object.fromEntries(Object.entries(categories).map(([name, category]) => [name, category.score]))).toEqual({
    sentiment: 40,
    volatility: 44, // .7 × 50 + .3 × 30
    positioning: 53, // .6 × 75 + .4 × 20
    trend: 68, // 50 × 2/3 + .5 × 70
    breadth: 47, // .57 × 60 + .43 × 30
    momentum: 30, // .5 × 60 + .5 × 0, clamped from −40
    liquidity: 49, // .4 × 70 + .3 × 30 + .3 × 40
    credit: 54, // .4 × 75 + .3 × 50 + .3 × 30
    macro: 44, // .3 × 40 + .4 × 20 + .3 × 80
    crossAsset: 53, // (30 + 70 + 60) / 3
  });
  // 4 + 4.4 + 7.95 + 6.8 + 4.7 + 3 + 7.35 + 5.4 + 2.2 + 2.65 = 48.45
  expect(score).toBeWithin(48.4, 48.51);
  expect(coveragePct).toBe(100);
});

test('what is missing counts as 50 and is reported, and too little gives no composite', () => {
  const { score, coveragePct, categories } = scoreFearGreed({ vix: 35, cryptoFg: 10, skew: 150 });
  expect(categories).toMatchObject({
    volatility: { score: 15, coveragePct: 70, degraded: true, inputs: { vix3m: null } },
    sentiment: { score: 10 },
    positioning: { score: 50, coveragePct: 0 },
  });
  expect([score, coveragePct]).toEqual([undefined, 17]);
});

test('labels, stress and relative strength', () => {
  expect([20, 20.1, 60, 80, 80.1].map(labelOf)).toEqual(['Extreme Fear', 'Fear', 'Neutral', 'Greed', 'Extreme Greed']);
  expect(financialStress(80, 100, 25, 4)).toMatchObject({ value: 0.8, label: 'Moderate Stress' });
  expect(financialStress(70, 100, 50, 7).label).toBe('High Stress');
  // Moves of +2, −1, +3: the gain goes from 1 to 2, and the loss from .5 to .25.
  expect(relativeStrength([10, 12, 11, 14], 2)).toBeCloseTo((100 * 2) / 2.25);
  expect(relativeStrength([10, 12], 2)).toBeUndefined();
});

test('gold is priced by the gram and silver by the kilogram', () => {
  // 700 yuan at 7 to the dollar is 100 dollars a gram, or 3,110.3477 an ounce.
  expect(premiumOf('gold', 700, 1 / 7, 3000)).toEqual({ premiumUsdPerOz: 110.3477, premiumPct: 3.6783 });
  expect(premiumOf('silver', 7000, 1 / 7, 32)).toEqual({ premiumUsdPerOz: -0.8965, premiumPct: -2.8016 });
});

test('divergence, worked by hand', () => {
  // The median is 3 and the median deviation 1; 2 is halfway from elevated to stressed.
  expect(divergenceOf('gold', [5, 1, 3, 4, 3, 6, 2])).toEqual({
    regime: 'elevated',
    index: 57.5,
    percentile: 28.57,
    robustZ: -0.6745,
    delta5d: 1,
    trend5d: 'widening',
    delta20d: null,
    trend20d: null,
  });
  expect(divergenceOf('silver', [30, 30, 15])).toMatchObject({ regime: 'stressed', index: 80, robustZ: null });
  expect(divergenceOf('gold', [9, 9, 5])).toMatchObject({ regime: 'extreme', index: 100 });
});

test("a small premium that tops its window gets the regime's floor, and a discount never does", () => {
  expect(divergenceOf('gold', [0.1, 0.2, 0.3, 0.9, 0.4])).toMatchObject({
    percentile: 80,
    regime: 'elevated',
    index: 45,
  });
  expect(divergenceOf('gold', [-3, -2, -1])).toMatchObject({ percentile: 100, regime: 'normal', index: 0 });
});
