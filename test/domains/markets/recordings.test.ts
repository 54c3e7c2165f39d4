import { expect, test } from 'bun:test';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { cryptoQuotes } from '../../../src/domains/markets/datasets/crypto-quotes.ts';
import { finnhubQuotes } from '../../../src/domains/markets/datasets/finnhub-quotes.ts';
import { financialConditions } from '../../../src/domains/markets/datasets/fred-markets.ts';
import { kalshiMarkets } from '../../../src/domains/markets/datasets/kalshi-markets.ts';
import { polymarketMarkets } from '../../../src/domains/markets/datasets/polymarket-markets.ts';
import { cryptoSentiment, stockSentiment } from '../../../src/domains/markets/datasets/sentiment.ts';
import { listedCharts } from '../../../src/domains/markets/datasets/yahoo-charts.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

const stored = <T>(source: Source<T>, ...files: string[]): Promise<T> =>
  ingest(
    emptyDataDir(),
    source,
    files.map((file) => recording(source.provider.id, file)),
    { at: '2026-11-01' },
  );

describeRecordings('real replies', () => {
  test('Yahoo Finance', async () => {
    const charts = await stored(listedCharts, 'chart-AAPL-daily.json', 'chart-gold-future.json');
    expect(charts).toMatchObject({
      AAPL: { price: 269.7, changePct: 0.26, closes: { length: 127 } },
      'GC=F': { price: 2952.5 },
    });
    expect(charts.AAPL?.closes.at(-2)?.value).toBe(269);
    const { 'GS2C.DE': share } = await stored(listedCharts, 'chart-GS2C.DE-5d.json');
    expect([share?.currency, share?.closes.at(-1)?.date]).toEqual(['EUR', '2025-10-29']);
  });

  test("Finnhub's unknown symbol gets no price", async () => {
    const quotes = await stored(finnhubQuotes, 'quote-AAPL.json', 'quote-unknown-symbol.json');
    expect(Object.entries(quotes)).toMatchObject([['AAPL', { price: 308.82, changePct: 1.26 }]]);
    await expect(stored(finnhubQuotes, 'error-no-access.json')).rejects.toThrow('format');
  });

  test('FRED', async () => {
    expect((await stored(financialConditions, 'fredgraph-DGS10.csv')).DGS10?.at(-1)?.value).toBe(5.22);
  });

  test('CoinGecko', async () => {
    expect(await stored(cryptoQuotes, 'markets-bitcoin-usd.json')).toMatchObject([
      { symbol: 'BTC', price: 49053, change: -4.38 },
    ]);
    await expect(stored(cryptoQuotes, 'error-422.json')).rejects.toThrow('format');
  });

  test('the two gauges', async () => {
    expect(await stored(cryptoSentiment, 'fng-30-days.json')).toEqual({ value: 55, label: 'Greed' });
    const cnn = await stored(stockSentiment, 'graphdata.json');
    expect(cnn).toMatchObject({ value: 62.9, label: 'greed' });
    expect(cnn.putCallRatio).toBeWithin(0.5, 1);
  });

  test("Polymarket gives each event's open market, not its busiest closed one", async () => {
    const markets = await stored(polymarketMarkets, 'events.json');
    expect(Object.fromEntries(markets.map(({ title, probability }) => [title, probability]))).toEqual({
      'Kraken IPO by December 31, 2026?': 0.265,
      'Macron out by July 31, 2026?': 0.0035,
    });
  });

  test('Kalshi', async () => {
    const markets = await stored(kalshiMarkets, 'events-nested-markets.json');
    expect(markets).toHaveLength(2);
    expect(markets.find(({ id }) => id === 'KXELONMARS-99')).toMatchObject({ probability: 0.12, volume: 114461.59 });
  });
});
