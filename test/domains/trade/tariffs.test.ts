import { expect, test } from 'bun:test';
import { foodPriceIndex } from '../../../src/domains/trade/datasets/prices-and-debt/food-price-index.ts';
import { getTariffTrends } from '../../../src/domains/trade/tools/get-tariff-trends.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const dataOf = async (args: object): Promise<Json> => (await callDemo(getTariffTrends, args)).data;

test('the effective rate is duties over goods imports, and the yearly rates need no key', async () => {
  const keyless = callsOn(await demoDataDir(), { choice: { disable: ['wto'] } });
  const { all } = (await keyless(getTariffTrends, { dataset: 'tariffs', limit: 1 })).data;
  // 340 of 3,400 billion.
  expect(all.effectiveTariffRate).toMatchObject({ tariffRate: 10, observationPeriod: '2026-Q2' });
  expect(all.datapoints).toMatchObject([{ year: 2025, tariffRate: 3.6, indicatorCode: 'TM.TAX.MRCH.SM.FN.ZS' }]);
});

test('a tariff line is found by prefix, statistical number or words, with the duties that it cites', async () => {
  const numbersFor = async (hts: string) => (await dataOf({ hts })).hts.lines.map((line: Json) => line.hts);
  expect(await numbersFor('2709')).toEqual(['2709.00.10.00', '2709.00.20']);
  expect(await numbersFor('2709002010')).toEqual(['2709.00.20']);
  expect((await dataOf({ hts: 'lithium batteries vehicle' })).hts).toMatchObject({
    lines: [
      {
        hts: '8507.60.10.00',
        heading: 'Electric storage batteries',
        description: 'Lithium-ion: For vehicles',
        general: '3%',
        column2: '40%',
      },
    ],
    citedDuties: [{ hts: '9903.99.01' }],
  });
});

test('without a query, the lines that changed are listed', async () => {
  expect((await dataOf({ dataset: 'hts' })).hts.lines.map(({ hts, change }: Json) => [hts, change])).toEqual([
    ['2709.00.10.00', { seenOn: '2026-09-17', formerGeneral: '5¢/bbl' }],
    ['9903.99.02', { seenOn: '2026-09-17' }],
  ]);
});

test("debt is the ratio times GDP, and grows to the IMF's projection", async () => {
  const { entries } = (await dataOf({ dataset: 'national-debt' }))['national-debt'];
  // 120% of 30,000 billion, then 125% of 31,000: 2,750 billion more in 365 days.
  expect(entries[0]).toMatchObject({
    iso3: 'USA',
    debtUsd: 36e12,
    annualGrowth: 7.64,
    perDayRate: 7_534_246_575,
    estimated: false,
  });
  expect(entries[0].federalDebt).toEqual({ date: '2026-09-16', debtUsd: 39.73e12 });
  expect(entries[1]).toMatchObject({ iso3: 'CHN', estimated: true });
});

test('a country narrows Big Mac prices and debt, and one without a price is not covered', async () => {
  const { bigmac } = await dataOf({ country: 'CHE' });
  expect(bigmac).toMatchObject({ countries: [{ usdPrice: 9, fxRate: 1.25, valuationPct: 50 }], cheapestCountry: 'IN' });
  const german = await callDemo(getTariffTrends, { country: 'Germany' });
  expect(german.data['national-debt'].entries).toMatchObject([{ iso3: 'DEU' }]);
  expect(statusOf(german, 'big-mac-index')?.state).toBe('not_covered');
});

test('food prices change against the month and the year before', async () => {
  // 126 against 125.5 and 120.
  expect((await dataOf({ dataset: 'fao-ffpi' }))['fao-ffpi']).toMatchObject({
    currentFfpi: 126,
    momPct: 0.4,
    yoyPct: 5,
  });
});

test('the food price file reads the same after a European spreadsheet', async () => {
  const saved = 'Title\r\nDATE;Food Price Index;Meat;Dairy;Cereals;Oils;Sugar\r\nAug-26;126,5;1;2;3;4;5\r\n';
  const points = await ingest(emptyDataDir(), foodPriceIndex, [documentOf('fao.csv', saved)], {
    at: '2026-09-17T12:00Z',
  });
  expect(points).toEqual([{ date: '2026-08', ffpi: 126.5, meat: 1, dairy: 2, cereals: 3, oils: 4, sugar: 5 }]);
});
