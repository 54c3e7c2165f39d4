import { expect, test } from 'bun:test';
import { dayAheadPrices } from '../../../src/domains/energy/datasets/day-ahead-prices.ts';
import { emberPrices } from '../../../src/domains/energy/datasets/ember-prices.ts';
import { gasStorage } from '../../../src/domains/energy/datasets/gas-storage.ts';
import { generationMix } from '../../../src/domains/energy/datasets/generation-mix.ts';
import { getEnergyIntelligence } from '../../../src/domains/energy/tools/get-energy-intelligence.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';

const TODAY = { at: '2026-09-17T12:00Z' };

test('thousands of barrels become millions', async () => {
  const { data } = await callDemo(getEnergyIntelligence, { dataset: 'eia-petroleum' });
  expect(Object.keys(data)).toEqual(['eia-petroleum']);
  expect(data['eia-petroleum']).toMatchObject({
    production: { current: 13.655, previous: 13.62, date: '2026-09-11', unit: 'million barrels a day' },
    inventory: { current: 415.6, previous: 419.8, unit: 'million barrels' },
  });
});

test('with no keys there are oil and power prices, and the keys are named', async () => {
  const choice = { keys: {}, disable: ['eia', 'entsoe'] };
  const { data } = await callsOn(await demoDataDir(), { choice })(getEnergyIntelligence);
  expect(Object.keys(data['eia-petroleum'])).toEqual(['wti', 'brent']);
  expect(data.index.regions.map(({ region }: Json) => region)).toEqual(['IT', 'PL', 'DE', 'SE']);

  const dataDir = emptyDataDir();
  await ingest(
    dataDir,
    emberPrices,
    [documentOf('p.csv', 'ISO3 Code,Date,Price (EUR/MWhe)\nDEU,2026-09-16,80')],
    TODAY,
  );
  const answer = await callsOn(dataDir, { choice: { keys: {} } })(getEnergyIntelligence, {
    dataset: ['electricity', 'gas-storage'],
  });
  expect([answer.stale, answer.data._countries]).toEqual([false, null]);
  expect(statusOf(answer, 'gie-agsi')?.hint).toContain('GIE_API_KEY');
});

test("a zone's mean counts the points that were left out, and replaces Ember's price", async () => {
  const { data } = await callDemo(getEnergyIntelligence, { dataset: 'electricity' });
  // 48 quarter hours at 84, then 48 at 125.
  expect(data.index.regions.filter(({ countryCode }: Json) => countryCode === 'DE')).toEqual([
    { region: 'DE', countryCode: 'DE', source: 'entso-e', date: '2026-09-17', priceMwhEur: 104.5 },
  ]);
});

test("Ember's prices read alike with other line ends, separators and dates", async () => {
  const clean = 'ISO3 Code,Date,Price (EUR/MWhe)\nDEU,2026-08-31,70\nDEU,2026-09-01,-3.5\nDEU,2026-09-02,\n';
  const dayFirst = clean.replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3/$2/$1');
  for (const text of [clean, clean.replaceAll('\n', '\r'), clean.replaceAll(',', ';'), dayFirst]) {
    expect(await ingest(emptyDataDir(), emberPrices, [documentOf('p.csv', text)], TODAY)).toEqual([
      { countryCode: 'DE', date: '2026-09-01', priceMwhEur: -3.5 },
    ]);
  }
  const unclear = documentOf('p.csv', dayFirst.replace('31/08', '03/08'));
  expect(await tryIngest(emptyDataDir(), emberPrices, [unclear], TODAY)).toMatchObject({
    rows: 0,
    skipped: { count: 2, rows: expect.arrayContaining([expect.stringContaining('reads only one way')]) },
  });
});

test('a mix is of one month, and a fuel without a row is null', async () => {
  const text = [
    'Area,ISO 3 code,Date,Electricity source,Generation (TWh),Share of generation (%)',
    'Germany,DEU,2026-05-01,Fossil,14,40',
    'Germany,DEU,2026-05-01,Coal,7,20',
    'Germany,DEU,2026-06-01,Fossil,12,30',
    'Germany,DEU,2026-06-01,"Hydro, Bioenergy and Other Renewables",4,10',
    'Germany,DEU,2026-06-01,Demand,41,',
    'Germany,DEU,2026-07-01,Demand,42,',
    'Europe,,2026-07-01,Fossil,100,35',
  ].join('\n');
  expect(await ingest(emptyDataDir(), generationMix, [documentOf('mix.csv', text)], TODAY)).toEqual({
    DE: {
      dataMonth: '2026-06',
      fossilShare: 30,
      renewShare: null,
      nuclearShare: null,
      coalShare: null,
      gasShare: null,
      demandTwh: 41,
    },
  });
});

test('a gas day without data is passed over, and an empty reply is a fault', async () => {
  const data = [
    { code: 'FR', gasDayStart: '2026-09-16', status: 'N', full: '0' },
    { code: 'FR', gasDayStart: '2026-09-15', status: 'E', full: '100.4', trend: '-' },
  ];
  expect(await ingest(emptyDataDir(), gasStorage, [documentOf('fr.json', { data })], TODAY)).toEqual({
    FR: { date: '2026-09-15', fillPct: 100.4, isEstimate: true },
  });
  await expect(ingest(emptyDataDir(), gasStorage, [documentOf('eu.json', { data: [] })], TODAY)).rejects.toThrow(
    'no values',
  );
});

test('a country that a dataset lacks is not covered', async () => {
  const answer = await callDemo(getEnergyIntelligence, { country: 'Pakistan' });
  expect(Object.keys(answer.data._all)).toEqual(['PK']);
  expect(answer.data['fossil-electricity-share'].countries).toEqual({ PK: { year: 2025, value: 48 } });
  expect([answer.data._countries, statusOf(answer, 'gie-agsi')?.state]).toEqual([[], 'not_covered']);
  expect(Object.keys(answer.data['fuel-shortages'].shortages)).toEqual(['news-pk-diesel']);
});

test('a limit keeps the newest years', async () => {
  const { data } = await callDemo(getEnergyIntelligence, { dataset: 'renewable', limit: 1 });
  expect(data['worldbank-renewable']).toMatchObject({ globalYear: 2025, historicalData: [{ year: 2025, value: 33 }] });
});

test('limit cuts gas storage as it cuts the list of its countries, and keeps the EU', async () => {
  const { data } = await callDemo(getEnergyIntelligence, { dataset: ['gas-storage'], limit: 2 });
  expect(data._countries).toEqual(['AT', 'BE']);
  expect(Object.keys(data['gas-storage'])).toEqual(['EU', 'AT', 'BE']);
});

test('a day with a bad price gives way to the one before, and is not filled in', async () => {
  const series = (start: string, end: string, noon: string): string =>
    `<TimeSeries><in_Domain.mRID codingScheme="A01">10YFR-RTE------C</in_Domain.mRID>
    <currency_Unit.name>EUR</currency_Unit.name><curveType>A03</curveType>
    <Period><timeInterval><start>${start}T22:00Z</start><end>${end}T22:00Z</end></timeInterval><resolution>PT60M</resolution>
    <Point><position>1</position><price.amount>40</price.amount></Point>
    <Point><position>13</position><price.amount>${noon}</price.amount></Point></Period></TimeSeries>`;
  const days = series('2026-09-15', '2026-09-16', '60') + series('2026-09-16', '2026-09-17', 'n/a');
  const file = documentOf('FR.xml', `<Publication_MarketDocument>${days}</Publication_MarketDocument>`);
  expect(await ingest(emptyDataDir(), dayAheadPrices, [file], TODAY)).toEqual({
    FR: { date: '2026-09-16', priceMwhEur: 50 },
  });
});
