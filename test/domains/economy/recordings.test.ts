import { expect, test } from 'bun:test';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import type { Document } from '../../../src/core/dataset/document.ts';
import { debtService, residentialProperty } from '../../../src/domains/economy/datasets/bis.ts';
import { imfOutlook } from '../../../src/domains/economy/datasets/country-macro.ts';
import { earningsCalendar } from '../../../src/domains/economy/datasets/earnings.ts';
import { ecbExchangeRates, euYieldCurve } from '../../../src/domains/economy/datasets/ecb.ts';
import { energyStocks } from '../../../src/domains/economy/datasets/energy-stocks.ts';
import { industrialProduction } from '../../../src/domains/economy/datasets/eurostat-series.ts';
import { foodPrices } from '../../../src/domains/economy/datasets/food-prices.ts';
import { usReleaseDates, weekAhead } from '../../../src/domains/economy/datasets/release-schedules.ts';
import { traderPositions } from '../../../src/domains/economy/datasets/trader-positions.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

function stored<T>(source: Source<T>, at: string, ...files: (string | Document)[]): Promise<T> {
  const documents = files.map((file) => (typeof file === 'string' ? recording(source.provider.id, file) : file));
  expect(documents.every((document) => source.claims?.(document) ?? true)).toBe(true);
  return ingest(emptyDataDir(), source, documents, { at });
}

describeRecordings('real replies', () => {
  test('the ECB', async () => {
    const rates = await stored(ecbExchangeRates, '2024-10-05', 'exr-daily.csv');
    expect([Object.values(rates).flat().length, rates.USD?.at(-1)]).toEqual([16, { date: '2024-10-04', rate: 1.1029 }]);
    expect(await stored(euYieldCurve, '2026-10-14', 'yield-curve-10y.csv')).toEqual({
      date: '2026-10-13',
      rates: { '10Y': 3.4918 },
    });
  });

  test('the BIS says which borrowers, and the real index is picked from four series', async () => {
    const [ratio] = await stored(debtService, '2026-11-07', 'dsr-brazil-excerpt.csv');
    expect(ratio).toMatchObject({ country: 'BR', measure: 'private non-financial sector' });
    expect(ratio?.observations.at(-1)).toEqual({ period: '2026-Q1', value: 29.8 });
    const [prices] = await stored(residentialProperty, '2026-11-07', 'spp-brazil-excerpt.csv');
    expect(prices?.observations.at(-1)).toEqual({ period: '2026-Q2', value: 91.6772 });
  });

  test('the CFTC', async () => {
    const commodities = await stored(traderPositions, '2026-06-10', 'disaggregated-select.json', 'tff-select.json');
    const gold = commodities.find(({ code }) => code === 'GC');
    expect(gold).toMatchObject({
      reportDate: '2026-06-02',
      managedMoney: { longPositions: 129367, shortPositions: 17188 },
    });
    expect(gold?.producerSwap).toBeUndefined();
    expect(await stored(traderPositions, '2026-09-19', 'tff-full-rows.json')).toMatchObject([
      { code: 'ES', reportDate: '2026-09-15', openInterest: 2446519, assetManagerLong: 1142075 },
    ]);
  });

  test('the calendars', async () => {
    expect(await stored(earningsCalendar, '2026-05-25', 'earnings-calendar-AAPL.json')).toEqual([
      {
        symbol: 'AAPL',
        date: '2026-07-29',
        hour: 'amc',
        epsEstimate: 1.9316,
        revenueEstimate: 110771401872,
        hasActuals: false,
      },
    ]);
    expect((await stored(usReleaseDates, '2025-01-20', 'release-dates-10-cpi.json'))[10]?.at(-1)).toBe('2025-01-15');
    const week = await stored(weekAhead, '2026-06-10', 'thisweek.json');
    expect([week.length, week.filter(({ impact }) => impact === 'high').length]).toEqual([75, 13]);
    expect(week[0]).toEqual({ event: 'OPEC-JMMC Meetings', at: Date.parse('2026-06-07T09:15:00Z'), impact: 'medium' });
  });

  test("the EIA's thousands of barrels become millions", async () => {
    expect(await stored(energyStocks, '2026-07-09', 'petroleum-weekly-stocks.json')).toMatchObject([
      { series: 'WCRSTUS1', date: '1982-08-20', value: 609.219, unit: 'million barrels' },
    ]);
  });

  test("the IMF's full units become billions", async () => {
    expect(await stored(imfOutlook, '2026-04-02', 'sdmx21-weo-one-observation.xml')).toEqual([
      { country: 'SK', field: 'realGdpLcuB', lastActualYear: 2024, values: [[2018, 94.669]] },
    ]);
  });

  test("Eurostat's confidential cells are no values", async () => {
    await expect(stored(industrialProduction.source, '2026-09-01', 'sts_inpr_m-confidential.json')).rejects.toThrow(
      'no values',
    );
  });

  test('the World Food Programme', async () => {
    const { NI } = await stored(foodPrices, '2024-12-01', 'wfp_food_prices_nic.cut.csv');
    expect(NI).toMatchObject({ month: '2024-11', knownItems: 20, items: { length: 20 } });
    expect(NI?.items.find(({ title }) => title.startsWith('Tomatoes'))).toMatchObject({ price: 0.75, currency: 'USD' });
  });
});
