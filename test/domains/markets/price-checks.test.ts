import { describe, expect, test } from 'bun:test';
import fc from 'fast-check';
import type { Document } from '../../../src/core/dataset/document.ts';
import { upgraded } from '../../../src/core/dataset/stored.ts';
import { getEnergyIntelligence } from '../../../src/domains/energy/tools/get-energy-intelligence.ts';
import { cryptoQuotes } from '../../../src/domains/markets/datasets/crypto-quotes.ts';
import { finnhubQuotes } from '../../../src/domains/markets/datasets/finnhub-quotes.ts';
import { dailyCloses } from '../../../src/domains/markets/datasets/fred-markets.ts';
import { shanghaiBenchmarks } from '../../../src/domains/markets/datasets/shanghai-benchmarks.ts';
import { indicatorCharts, listedCharts } from '../../../src/domains/markets/datasets/yahoo-charts.ts';
import { checkCoin } from '../../../src/domains/markets/model/coin-checks.ts';
import { checkCloses } from '../../../src/domains/markets/model/price-checks.ts';
import { getMarketData } from '../../../src/domains/markets/tools/get-market-data.ts';
import { DAY, utcDay } from '../../../src/lib/time/time.ts';
import { callsOn, type Json, statusOf } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const NOW = '2026-03-06T22:00:00Z';
const AT = { at: NOW };
/** Of the last `count` days, oldest first. */
const timesOf = (count: number): number[] =>
  Array.from({ length: count }, (_, at) => Date.parse('2026-03-06T16:00:00Z') - (count - 1 - at) * DAY);
const dated = (values: readonly number[]) =>
  timesOf(values.length).map((time, at) => ({ date: utcDay(time), value: values[at] ?? 0 }));

interface Reply {
  readonly symbol?: string;
  readonly meta?: object;
  readonly volume?: readonly number[];
  /** New shares, old shares, and how many days ago. */
  readonly split?: readonly [number, number, number];
}

function chartOf(close: readonly number[], { symbol = 'AAPL', meta, volume, split }: Reply = {}): Document {
  const timestamp = timesOf(close.length).map((time) => time / 1000);
  const splits = split && { 1: { numerator: split[0], denominator: split[1], date: timestamp.at(-1 - split[2]) } };
  const quote = {
    regularMarketPrice: close.at(-1),
    regularMarketTime: timestamp.at(-1),
    regularMarketVolume: volume?.at(-1),
  };
  const heading = { symbol, currency: 'GBp', gmtoffset: 0, ...quote, ...meta };
  const result = [{ meta: heading, timestamp, events: { splits }, indicators: { quote: [{ close, volume }] } }];
  return documentOf('chart.json', { chart: { result } });
}

async function quoteOf(close: readonly number[], reply: Reply = {}): Promise<Json> {
  const dataDir = emptyDataDir();
  await ingest(dataDir, listedCharts, [chartOf(close, reply)], AT);
  const answer = await callsOn(dataDir, { now: NOW })(getMarketData, { symbols: [reply.symbol ?? 'AAPL'] });
  return [...answer.data['stocks-bootstrap'].quotes, ...answer.data['commodities-bootstrap'].quotes][0];
}

describe('corrected on evidence', () => {
  const SOUND = [690, 695, 700, 707];
  test.each<[string, number[], Reply]>([
    ['the close before, in pounds', [690, 695, 7, 707], {}],
    ['an earlier close, a hundredfold', [690, 69_500, 700, 707], { meta: { currency: 'ZAc' } }],
    ['a close in dinars for fils', [690, 695, 0.7, 707], { meta: { currency: 'KWF' } }],
    ['the quote, in shekels', SOUND, { meta: { currency: 'ILA', regularMarketPrice: 7.07 } }],
    [
      'the quote, outside the range of the year',
      SOUND,
      { meta: { regularMarketPrice: 70_700, fiftyTwoWeekLow: 600, fiftyTwoWeekHigh: 800 } },
    ],
    [
      'every bar, outside that range',
      [6.9, 6.95, 7, 7.07],
      { meta: { regularMarketPrice: 707, fiftyTwoWeekLow: 600, fiftyTwoWeekHigh: 800 } },
    ],
    ['a split on its day', [2760, 2780, 2800, 707], { split: [4, 1, 0] }],
    ['a reverse split of two days ago', [27.6, 695, 700, 707], { split: [1, 25, 2] }],
    ['a split of three for two', [1035, 1042.5, 1050, 707], { split: [3, 2, 0] }],
    ['a split applied to some closes', [1380, 695, 1400, 707], { split: [2, 1, 0] }],
  ])('%s', async (_, closes, reply) => {
    const quote = await quoteOf(closes, reply);
    expect(quote).toMatchObject({ price: 707, change: 1, sparkline: SOUND, caution: expect.any(String) });
    expect(quote.unconfirmed).toBeUndefined();
  });

  test.each<[string, number[], Reply]>([
    ["a slip in the day's own bar", [690, 695, 700, 7.07], { meta: { regularMarketPrice: 707 } }],
    ['a split that is applied', SOUND, { split: [4, 1, 0] }],
  ])('%s needs nothing', async (_, closes, reply) => {
    const { change, sparkline, caution } = await quoteOf(closes, reply);
    expect([change, sparkline, caution]).toEqual([1, SOUND, undefined]);
  });

  test('slips within a series leave it as it was', () => {
    const days = fc.array(fc.tuple(fc.integer({ min: 950, max: 1050 }), fc.boolean()), { minLength: 8, maxLength: 40 });
    const holds = fc.property(days, fc.constantFrom(100, 0.01), (series, factor) => {
      const sound = series.map(([value]) => value);
      const slipped = series.map(([value, slips], at) =>
        slips && at > 0 && at < series.length - 6 ? value * factor : value,
      );
      expect(checkCloses(dated(slipped), { isShare: true }).closes).toEqual(dated(sound));
    });
    fc.assert(holds, { seed: 1 });
  });
});

describe('withheld, and said', () => {
  test.each<[string, number[], Reply, string, true | undefined]>([
    ['a quote and its bar in pounds', [690, 695, 700, 7.07], {}, '-98.99%', true],
    ['the same after an earlier slip', [690, 7, 695, 700, 7.07], {}, '-98.99%', true],
    ['a quote that nothing bears out', [690, 695, 700, 707], { meta: { regularMarketPrice: 70_700 } }, '+10000%', true],
    ['a split that is not listed', [0.8, 0.8, 20.2], {}, '+2425%', undefined],
    ['a halving on ordinary turnover', [80, 80, 36], { volume: [100, 100, 250] }, '-55%', undefined],
    ['a step that misses its split', [80, 80, 25], { split: [2, 1, 0] }, '-68.75%', undefined],
    ["Yahoo's own previous close in pounds", [690, 700, 707], { meta: { previousClose: 7 } }, '10000%', undefined],
  ])('%s', async (_, closes, reply, move, unconfirmed) => {
    const quote = await quoteOf(closes, reply);
    expect([quote.change, quote.unconfirmed]).toEqual([undefined, unconfirmed]);
    expect(quote.caution).toContain(move);
  });

  test('a VIX in doubt is named, and is not scored', async () => {
    const dataDir = emptyDataDir();
    await ingest(dataDir, indicatorCharts, [chartOf([18, 17, 18, 1800], { symbol: '^VIX' })], AT);
    const answer = await callsOn(dataDir, { now: NOW })(getMarketData, { asset_class: 'sentiment' });
    expect(answer.data['fear-greed'].headerMetrics.vix).toBeNull();
    expect(statusOf(answer, indicatorCharts.id).hint).toContain('in doubt: ^VIX');
  });

  test("FRED's last close is quoted with its doubt, and the figures rest on the one before", async () => {
    const dataDir = emptyDataDir();
    const rows = dated([80, 81, 82, 8300]).map(({ date, value }) => `${date},${value}`);
    await ingest(dataDir, dailyCloses, [documentOf('a.csv', `DATE,DCOILBRENTEU\n${rows.join('\n')}`)], AT);
    const call = callsOn(dataDir, { now: NOW });
    const [quote] = (await call(getMarketData, { symbols: ['BZ=F'] })).data['commodities-bootstrap'].quotes;
    expect([quote.change, quote.unconfirmed]).toEqual([undefined, true]);
    const { brent } = (await call(getEnergyIntelligence, { dataset: 'eia-petroleum' })).data['eia-petroleum'];
    expect(brent).toMatchObject({ current: 82, previous: 81, date: '2026-03-05' });
  });

  test("a slip of Shanghai's makes no premium", async () => {
    const dataDir = emptyDataDir();
    const wp = timesOf(4).map((time, at) => [time - DAY / 2, [700, 700, 700, 7][at]]);
    await ingest(dataDir, shanghaiBenchmarks, [documentOf('gold.json', { zp: [], wp })], AT);
    const charts = [chartOf([3100, 3100], { symbol: 'GC=F' }), chartOf([7, 7], { symbol: 'USDCNY=X' })];
    await ingest(dataDir, indicatorCharts, charts, AT);
    const answer = await callsOn(dataDir, { now: NOW })(getMarketData, { symbols: ['gold'] });
    expect(answer.data['physical-premium'].premiums[0].premiumPct).toBeCloseTo(0.33, 1);
    expect(statusOf(answer, 'sge').hint).toContain('from 700 to 7');
  });
});

describe('left alone', () => {
  test.each<[string, number[], Reply, number]>([
    ['oil below zero', [19.87, 18.27, -37.63], { symbol: 'CL=F' }, -305.97],
    ['the VIX doubling', [13.47, 17.31, 37.32], { symbol: '^VIX' }, 115.6],
    ['gas in a freeze', [3.2, 3.15, 13.2], { symbol: 'NG=F' }, 319.05],
    ['a share that halves in heavy trading', [80, 80, 40], { volume: [100, 100, 2500] }, -50],
    ['a share that loses two fifths', [80, 80, 48], {}, -40],
  ])('%s', async (_, closes, reply, change) => {
    const quote = await quoteOf(closes, reply);
    expect([quote.change, quote.sparkline, quote.caution]).toEqual([change, closes, undefined]);
  });

  test("a coin's collapse that its sparkline bears out", () => {
    const coin = { price: 0.1, change: -99.67, sparkline: [31, 30, 9, 2, 0.4, 0.1], asOf: NOW };
    expect(checkCoin(coin)).toEqual(coin);
    expect(checkCoin({ ...coin, sparkline: [0.1, 0.1, 0.1, 0.1, 0.1, 0.1] }).change).toBeUndefined();
  });
});

describe('data of the first shape', () => {
  test('charts', () => {
    const chart = (closes: number[], changePct: number) => ({
      price: closes.at(-1),
      quotedAt: 1,
      changePct,
      closes: dated(closes),
    });
    const stored = { A: chart([700, 7, 707], 10_000), B: chart([0.8, 0.8, 20.2], 2425), C: chart([10, 11], 10) };
    const data = upgraded(listedCharts, 1, stored).data as Json;
    expect(data.A).toMatchObject({ changePct: 1, closes: dated([700, 700, 707]) });
    expect([data.B.changePct, data.B.price, data.B.caution]).toEqual([
      undefined,
      20.2,
      expect.stringContaining('2425%'),
    ]);
    expect(data.C).toEqual(stored.C);
  });

  test('quotes and coins', () => {
    const shares = { A: { price: 20, changePct: -90.02, quotedAt: 1 }, B: { price: 20, changePct: -30, quotedAt: 1 } };
    const { A, B } = upgraded(finnhubQuotes, 1, shares).data as Json;
    expect([A.changePct, A.caution, B]).toEqual([undefined, expect.stringContaining('-90.02%'), shares.B]);
    const coin = { id: 'a', symbol: 'A', name: 'A', price: 500, change: 9900, sparkline: [5, 5, 5, 5, 5], asOf: NOW };
    expect(upgraded(cryptoQuotes, 1, [coin]).data).toMatchObject([{ change: undefined, unconfirmed: true }]);
  });
});
