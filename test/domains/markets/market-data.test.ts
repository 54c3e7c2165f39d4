import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import type { Download } from '../../../src/core/dataset/dataset.ts';
import { shanghaiBenchmarks } from '../../../src/domains/markets/datasets/shanghai-benchmarks.ts';
import { indicatorCharts, listedCharts } from '../../../src/domains/markets/datasets/yahoo-charts.ts';
import { symbols } from '../../../src/domains/markets/model/symbols.ts';
import { getMarketData } from '../../../src/domains/markets/tools/get-market-data.ts';
import { replaySeeds } from '../../../src/engine/collect/demo.ts';
import { runSource } from '../../../src/engine/collect/run.ts';
import { DEMO_NOW, seedDocuments, seedDownloads } from '../../../src/outbound/downloads/seeds.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { runProgram } from '../../support/commands.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest, tempPath } from '../../support/folders.ts';

const bySymbol = ({ quotes }: Json): Json => Object.fromEntries(quotes.map((quote: Json) => [quote.symbol, quote]));

test('symbols match whole, in any case, and metals and coins answer to their other names', async () => {
  const answer = await callDemo(getMarketData, { symbols: ['bz=f', 'xag', 'BTC-USD', 'DEM'] });
  expect(answer.data).toMatchObject({
    'stocks-bootstrap': { quotes: [] },
    // 99.05 after 93.20.
    'commodities-bootstrap': { quotes: [{ symbol: 'BZ=F', price: 99.05, change: 6.28 }] },
    'physical-premium': { premiums: [{ metal: 'silver' }] },
    crypto: { quotes: [{ symbol: 'BTC', change: -2.97 }] },
  });
  expect(statusOf(answer, 'symbols')).toMatchObject({ state: 'not_covered', hint: expect.stringContaining('"DEM"') });
});

test('an ETF flow is a tenth of turnover, signed by the move', async () => {
  expect((await callDemo(getMarketData, { asset_class: 'etf' })).data['etf-flows']).toMatchObject({
    etfs: [{ price: 49.8, volume: 3_800_000, volumeRatio: 1.9, direction: 'outflow', estFlow: -18_924_000 }],
    summary: { netDirection: 'NET OUTFLOW' },
  });
});

test('ETF totals ignore the limit, and a fund without an estimate of the day in dollars is named', async () => {
  const [dataDir, at] = [emptyDataDir(), '2026-03-04T21:00:00Z'];
  const fund = (symbol: string, previousClose: number | undefined, regularMarketVolume: number, more = {}) => {
    const quote = { regularMarketPrice: 10, regularMarketTime: Date.parse(at) / 1000, regularMarketVolume };
    const result = [{ meta: { symbol, gmtoffset: 0, previousClose, ...quote, ...more }, indicators: { quote: [] } }];
    return documentOf(`${symbol}.json`, { chart: { result } });
  };
  const funds = [
    fund('IBIT', 9, 100),
    fund('FBTC', 11, 300),
    fund('GBTC', undefined, 50),
    fund('ARKB', 9, 900, { regularMarketTime: Date.parse('2026-03-03T21:00:00Z') / 1000 }),
    fund('BITB', 9, 900, { currency: 'GBp' }),
  ];
  await ingest(dataDir, listedCharts, funds, { at });
  const answer = await callsOn(dataDir, { now: at })(getMarketData, { asset_class: 'etf', limit: 1 });
  expect(answer.data['etf-flows']).toMatchObject({
    etfs: [{ ticker: 'IBIT', estFlow: 100 }],
    summary: { etfCount: 2, totalEstFlow: -200, netDirection: 'NET OUTFLOW' },
  });
  expect(statusOf(answer, 'etf-flows').hint).toContain('GBTC, ARKB, BITB');
});

test('FRED, the ECB and CoinGecko alone give a useful answer, whose proxies say so', async () => {
  const disable = ['yahoo-finance', 'finnhub', 'cnn-fear-greed', 'sge'];
  const { data, stale } = await callsOn(await demoDataDir(), { choice: { disable } })(getMarketData);
  expect(bySymbol(data['stocks-bootstrap'])['^GSPC']).toMatchObject({ price: 6991.7, change: -1.5, source: 'fred' });
  expect(bySymbol(data['commodities-bootstrap'])).toMatchObject({
    'BZ=F': { price: 85.1, asOf: '2026-09-14', stale: true, proxy: expect.stringContaining('spot') },
    'EURUSD=X': { price: 1.163, source: 'ecb' },
  });
  expect(data['fear-greed']).toMatchObject({ unavailable: false, coveragePct: 65 });
  expect([stale, data.sectors, data['physical-premium']]).toEqual([false, null, null]);
});

test("yesterday's composite is what was known yesterday", async () => {
  const compositeAt = async (as_of?: string): Promise<Json> =>
    (await callDemo(getMarketData, { asset_class: 'sentiment', as_of })).data['fear-greed'].composite;
  const [today, yesterday] = [await compositeAt(), await compositeAt('2026-09-16T12:00:00Z')];
  expect(today.previous).toBe(yesterday.score);
  expect(today.score).toBeLessThan(yesterday.score);
});

test('a symbol that fails keeps its last quote, and is named', async () => {
  const dataDir = emptyDataDir();
  dataDir.dedicateTo('demo');
  await replaySeeds(dataDir.data, catalogue, [listedCharts]);
  const seeds = seedDownloads(listedCharts, 3);
  const download: Download = async (request) =>
    request.name === 'BZ_F.json' ? documentOf(request.name, '<html>') : seeds(request);
  const run = { catalogue, source: listedCharts, origin: 'demo', fetchedAt: DEMO_NOW + 1, force: false } as const;
  await runSource(dataDir.data, { ...run, input: { download, keys: {} } });
  const answer = await callsOn(dataDir, { now: '2026-09-17T12:05:00Z' })(getMarketData, { asset_class: 'commodity' });
  expect(bySymbol(answer.data['commodities-bootstrap'])['BZ=F'].price).toBe(99.05);
  expect(statusOf(answer, listedCharts.id)).toMatchObject({ state: 'partial', hint: expect.stringContaining('BZ=F') });
});

test('divergence needs 60 days and fresh prices, and a weekend does not age them', async () => {
  const dataDir = emptyDataDir();
  const at = { at: '2026-09-17T12:00:00Z' };
  await ingest(dataDir, indicatorCharts, seedDocuments(indicatorCharts, 3), at);
  // Midnight in Beijing on the 15th, when COMEX closed at 4,236. It has risen to 4,385 since.
  const gold = documentOf('gold.json', { zp: [[Date.parse('2026-09-14T16:00:00Z'), 950]], wp: [] });
  await ingest(dataDir, shanghaiBenchmarks, [gold], at);
  const dataAt = async (now: string): Promise<Json> =>
    (await callsOn(dataDir, { now })(getMarketData, { asset_class: 'commodity' })).data;

  const data = await dataAt(at.at);
  expect(data['physical-premium'].premiums).toMatchObject([
    { physical: { asOf: '2026-09-15' }, paper: { price: 4236 } },
  ]);
  expect(data['physical-divergence']).toMatchObject({
    readings: [{ state: 'insufficient_history', index: null }, { state: 'missing_input' }],
    composite: { index: null },
  });
  const stateAt = async (now: string): Promise<string> => (await dataAt(now))['physical-divergence'].readings[0].state;
  expect(await stateAt('2026-09-19T12:00:00Z')).toBe('stale_input');

  const friday = seedDocuments(indicatorCharts, 3).map(({ name, bytes }) =>
    documentOf(
      name,
      Buffer.from(bytes)
        .toString()
        .replace(/(?<="regularMarketTime":)\d+/, String(Date.parse('2026-09-18T21:00:00Z') / 1000)),
    ),
  );
  await ingest(dataDir, indicatorCharts, friday, { at: '2026-09-18T22:00:00Z' });
  expect(await stateAt('2026-09-21T01:00:00Z')).toBe('insufficient_history');
});

test('the operator adds and removes symbols', async () => {
  const data = tempPath();
  await runProgram(data, ['symbols', 'add', 'ada', 'Crypto', 'Cardano']);
  await runProgram(data, ['symbols', 'remove', 'aapl']);
  const listed = JSON.parse((await runProgram(data, ['symbols', 'list', '--json'])).stdout);
  expect(listed).toContainEqual({ id: 'ADA', symbol: 'ADA', class: 'crypto', name: 'cardano' });
  expect(listed.map(({ id }: Json) => id)).not.toContain('AAPL');

  expect(symbols.fromWords(['pl=f'])).toEqual({ symbol: 'PL=F', class: 'commodity' });
  expect(() => symbols.fromWords(['../etc'])).toThrow('not a symbol');
  expect(() => symbols.fromWords(['AAPL', 'MSFT'])).toThrow('one symbol at a time');
  expect(() => symbols.fromWords(['ADA', 'crypto'])).toThrow('CoinGecko id');
});
