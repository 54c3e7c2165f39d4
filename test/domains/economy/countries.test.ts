import { expect, test } from 'bun:test';
import { imfOutlook } from '../../../src/domains/economy/datasets/country-macro.ts';
import { foodPrices } from '../../../src/domains/economy/datasets/food-prices.ts';
import { getEuHousingCycle, getEuQuarterlyGovDebt } from '../../../src/domains/economy/tools/eu-series.ts';
import { getConsumerPrices } from '../../../src/domains/economy/tools/get-consumer-prices.ts';
import { getCountryMacro } from '../../../src/domains/economy/tools/get-country-macro.ts';
import { callDemo, callsOn, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

test('the current year is marked as a forecast, and units are as named', async () => {
  const { data } = await callDemo(getCountryMacro, { countries: ['Germany', 'ARE'] });
  expect(data.growth.countries.DE).toMatchObject({
    year: 2026,
    isForecast: true,
    realGdpLcuB: 3660,
    savingsInvestmentGap: 5.1,
  });
  expect(data.labor.countries.AE).toMatchObject({ populationMillions: 11.3, unemploymentPct: null });
  expect(data.external.countries.DE).toMatchObject({ currentAccountUsd: 266e9, exportsUsd: null });
  const { countries } = (await callDemo(getCountryMacro, { countries: ['DE', 'IR'], year: 2025 })).data.macro;
  expect([countries.DE.isForecast, countries.IR.isForecast]).toEqual([false, true]);
});

test('values of different years say so, and are not subtracted', async () => {
  const dataDir = emptyDataDir();
  const series = (id: string, year: number) =>
    `<Series COUNTRY="SYR" INDICATOR="${id}"><Obs TIME_PERIOD="${year}" OBS_VALUE="20"/></Series>`;
  const xml = `<message:StructureSpecificData><message:DataSet PUBLICATION_DATE="2026-04-14">${series('NID_NGDP', 2023)}${series('NGSD_NGDP', 2025)}</message:DataSet></message:StructureSpecificData>`;
  await ingest(dataDir, imfOutlook, [documentOf('weo.xml', xml)], { at: '2026-09-17' });
  const { data } = await callsOn(dataDir)(getCountryMacro);
  expect(data.growth.countries.SY).toMatchObject({
    year: 2025,
    olderYears: { investmentPct: 2023 },
    savingsInvestmentGap: null,
  });
  expect(data.labor.countries).toEqual({});
});

test('the World Bank stands in under --commercial', async () => {
  const { data } = await callsOn(await demoDataDir(), { choice: { commercial: true } })(getCountryMacro, {
    countries: 'DE',
  });
  expect(data.labor).toMatchObject({
    source: 'World Bank',
    countries: { DE: { year: 2025, isForecast: false, populationMillions: 82.32 } },
  });
});

test('a country without figures is not covered, and does not bring back the whole map', async () => {
  const macro = await callDemo(getCountryMacro, { countries: 'KP' });
  expect([macro.data.macro.countries, statusOf(macro, 'imf/outlook')?.state]).toEqual([{}, 'not_covered']);
  const housing = await callDemo(getEuHousingCycle, { countries: ['Greece', 'DE'] });
  expect(Object.keys(housing.data['house-prices'].countries)).toEqual(['DE']);
  expect(statusOf(housing, 'countries')).toMatchObject({ state: 'not_covered', hint: expect.stringContaining('EL') });
});

test('each EU country has its own newest period, and Greece answers to any name', async () => {
  const { countries } = (await callDemo(getEuQuarterlyGovDebt, { countries: ['GR', 'el', 'nl', 'eu27_2020'] })).data[
    'gov-debt-q'
  ];
  expect(Object.keys(countries)).toEqual(['EL', 'NL', 'EU27_2020']);
  expect(countries.EL).toMatchObject({ date: '2026-Q1', value: 146, priorValue: 148, series: { length: 8 } });
  expect([countries.NL.date, countries.EU27_2020.flag]).toEqual(['2025-Q4', 'p']);
});

const PRICES = [
  'date,market_id,category,commodity,commodity_id,unit,priceflag,pricetype,currency,price',
  '#date,#loc,#item+type,#item,#item+code,#item+unit,#flag,#item+price+type,#currency,#value',
  '2026-07-15,1,cereals,Rice,1,KG,actual,Retail,KES,100',
  '2026-08-15,1,cereals,Rice,1,KG,actual,Retail,KES,121',
  '2026-08-15,2,cereals,Rice,1,KG,actual,Retail,KES,301',
  '2026-07-15,1,cereals,Maize,2,KG,actual,Retail,KES,50',
  '2026-08-15,1,cereals,Maize,2,KG,actual,Retail,KES,50',
  '2026-07-15,1,oils,Oil,3,L,actual,Retail,KES,200',
  '2026-08-15,1,oils,Oil,3,L,actual,Wholesale,KES,90',
  '2026-08-15,1,non-food,Fuel,4,L,actual,Retail,KES,180',
  '2026-09-15,1,cereals,Rice,1,KG,forecast,Retail,KES,500',
].join('\n');

test.each([
  ['as published', PRICES],
  [
    'saved again',
    `Kenya;;;;;;;;;\r\n${PRICES.replaceAll(',', ';')
      .replaceAll('\n', '\r\n\r\n')
      .replace(/(\d{4})-(\d\d)-15/g, '15/$2/$1')
      .replace('date', 'Date')}`,
  ],
])('food prices compare like with like, %s', async (_, text) => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, foodPrices, [documentOf('wfp_food_prices_ken.csv', text)], { at: '2026-09-17' });
  const { overview, movers } = (await callsOn(dataDir)(getConsumerPrices, { country_code: 'ke' })).data;
  // The square root of 1.21 × 1.00. The dear market that joined is no rise, and oil has no retail price in August.
  expect(overview).toMatchObject({ month: '2026-08', momPct: 10, coveragePct: 66.7, currencyCode: 'KES' });
  expect(overview.essentialsIndex).toBeUndefined();
  expect(movers).toMatchObject({ risers: [{ title: 'Rice, KG', changePct: 21, currentPrice: 211 }], fallers: [] });
});

test('a country that stopped reporting is stale, though its publisher is not', async () => {
  const dataDir = emptyDataDir();
  const files = [
    documentOf('wfp_food_prices_ken.csv', PRICES),
    documentOf('wfp_food_prices_yem.csv', PRICES.replaceAll('2026', '2024')),
  ];
  await ingest(dataDir, foodPrices, files, { at: '2026-09-17' });
  const call = callsOn(dataDir, { choice: { disable: ['imf'] } });
  const staleIn = async (country_code: string): Promise<boolean> =>
    (await call(getConsumerPrices, { country_code })).stale;
  expect([await staleIn('KE'), await staleIn('YE')]).toEqual([false, true]);
});

test('the price index covers other countries, and retailers are not covered', async () => {
  const answer = await callDemo(getConsumerPrices, { country_code: 'AE' });
  expect(answer).toMatchObject({
    country_code: 'ae',
    data: { overview: { basis: 'price-index', essentialsIndex: 103.6, allItemsYoyPct: 2.4 }, retailerSpread: null },
  });
  expect(statusOf(answer, 'retailer-prices')?.state).toBe('not_covered');
});

test('a missing, unknown or uncovered country is a soft error', async () => {
  for (const args of [{}, { country_code: 'zz' }])
    expect(Object.keys(await callDemo(getConsumerPrices, args))).toEqual(['error', 'dataStatus']);
  const answer = await callDemo(getConsumerPrices, { country_code: 'KP' });
  expect([answer.data, statusOf(answer, foodPrices.id)?.state]).toEqual([undefined, 'not_covered']);
});
