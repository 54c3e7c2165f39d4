import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import { providerStateOf } from '../../../src/core/dataset/provider.ts';
import { energyStocks } from '../../../src/domains/economy/datasets/energy-stocks.ts';
import { dailyCloses } from '../../../src/domains/markets/datasets/fred-markets.ts';
import { indexCloses } from '../../../src/domains/markets/datasets/index-closes.ts';
import { spotPrices } from '../../../src/domains/markets/datasets/spot-prices.ts';
import { getMarketData } from '../../../src/domains/markets/tools/get-market-data.ts';
import { replaySeeds } from '../../../src/engine/collect/demo.ts';
import { fredRequest } from '../../../src/providers/fred.ts';
import { callsOn, type Json } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

test('FRED is asked through its API only with a key', () => {
  const since = Date.parse('2026-01-05');
  expect(fredRequest('SP500', since, {}).url).toBe(
    'https://fred.stlouisfed.org/graph/fredgraph.csv?id=SP500&cosd=2026-01-05',
  );
  expect(fredRequest('SP500', since, { FRED_API_KEY: 'k' }).url).toBe(
    'https://api.stlouisfed.org/fred/series/observations?series_id=SP500&observation_start=2026-01-05&file_type=json&api_key=k',
  );
});

test("the EIA's workbooks need no key, though its API does", () => {
  const choice = { enable: [], disable: [], commercial: true, keys: {} };
  expect([spotPrices, energyStocks].map((source) => providerStateOf(source, choice).status)).toEqual(['on', 'idle']);
});

test('without FRED, oil, gas and the S&P 500 are still quoted, and FRED is preferred on the same day', async () => {
  const dataDir = emptyDataDir();
  dataDir.dedicateTo('demo');
  await replaySeeds(dataDir.data, catalogue, [spotPrices, indexCloses]);
  const quotes = async (): Promise<Json[]> => {
    const { data } = await callsOn(dataDir)(getMarketData, { symbols: ['^GSPC', 'BZ=F', 'CL=F'] });
    const all = [...data['stocks-bootstrap'].quotes, ...data['commodities-bootstrap'].quotes];
    return all.map(({ symbol, price, source }) => `${symbol} ${price} ${source}`);
  };
  expect(await quotes()).toEqual(['^GSPC 6991.7 cboe', 'BZ=F 85.1 eia', 'CL=F 81.3 eia']);
  await replaySeeds(dataDir.data, catalogue, [dailyCloses]);
  expect(await quotes()).toEqual(['^GSPC 6991.7 fred', 'BZ=F 85.1 fred', 'CL=F 81.3 fred']);
});

test("Cboe's dates have the month first", async () => {
  const file = documentOf('SPX_History.csv', 'DATE,SPX\n03/04/2026,6800.500000\n');
  expect(await ingest(emptyDataDir(), indexCloses, [file], { at: '2026-04-10' })).toEqual({
    SPX: [{ date: '2026-03-04', value: 6800.5 }],
  });
});
