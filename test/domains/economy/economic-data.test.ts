import { expect, test } from 'bun:test';
import { roubleRates } from '../../../src/domains/economy/datasets/bank-of-russia.ts';
import { ecbExchangeRates } from '../../../src/domains/economy/datasets/ecb.ts';
import { weekAhead } from '../../../src/domains/economy/datasets/release-schedules.ts';
import { usPumpPrices, usReleases } from '../../../src/domains/economy/datasets/us-series.ts';
import { economicRoutes } from '../../../src/domains/economy/routes/economic.ts';
import { getEconomicData } from '../../../src/domains/economy/tools/get-economic-data.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';

const labelled = async (label: string, args = {}, call = callDemo): Promise<Json> =>
  (await call(getEconomicData, { dataset: label, ...args })).data[label];
const fred = (id: string, ...rows: string[]) => documentOf(`${id}.csv`, [`observation_date,${id}`, ...rows].join('\n'));

test('pump prices are for a litre, with the week before remembered and a zero left out', async () => {
  const { countries, ...about } = await labelled('fuel-prices');
  const of = (code: string): Json => countries.find((country: Json) => country.code === code);
  // 1,836 euros for 1,000 litres after 1,800, at 1.163 dollars.
  expect(of('DE').gasoline).toMatchObject({ localPrice: 1.836, usdPrice: 2.1353, wowPct: 2 });
  // 3.407 dollars for 3.785 litres.
  expect(of('US').gasoline.usdPrice).toBe(0.9);
  expect(of('MT').diesel).toBeUndefined();
  expect(about).toMatchObject({ countryCount: 5, cheapestGasoline: 'US', mostExpensiveDiesel: 'NL' });
});

test('without an exchange rate, no country is called the cheapest', async () => {
  const prices = await labelled('fuel-prices', {}, callsOn(await demoDataDir(), { choice: { disable: ['ecb'] } }));
  expect([prices.countryCount, prices.cheapestGasoline]).toEqual([5, undefined]);
});

test('futures positions', async () => {
  const gold = (await labelled('cot')).instruments.find(({ code }: Json) => code === 'GC');
  // Long 150,000 and short 50,000 of 500,000; a week before, long 147,000.
  expect(gold.managedMoney).toMatchObject({ netPct: 50, oiSharePct: 20, wowNetDelta: 3000 });
  expect(gold.producerSwap).toMatchObject({ longPositions: 23_000 + 37_000, shortPositions: 60_000 + 140_000 });
  expect(gold.dealerLong).toBeUndefined();
});

test('the BIS series that is shown is named, and changes are by quarter and by year', async () => {
  expect((await labelled('dsr', { country: 'usa' })).entries).toMatchObject([
    { measure: 'households', dsrPct: 8.4, change: 0.1 },
  ]);
  expect((await labelled('property-residential', { country: 'CN' })).entries).toMatchObject([
    { indexValue: 94, qoqChange: -1.57, yoyChange: -6 },
  ]);
  expect((await labelled('property-commercial', { country: 'DE' })).entries).toMatchObject([
    { indexValue: 153, yoyChange: 2 },
  ]);
});

test('a country that a dataset lacks is not covered', async () => {
  const answer = await callDemo(getEconomicData, { dataset: ['dsr', 'china-macro'], country: 'Peru' });
  expect(answer.data).toMatchObject({ dsr: { entries: [] }, 'china-macro': null });
  expect([statusOf(answer, 'bis/debt-service')?.state, answer.stale]).toEqual(['not_covered', false]);
});

test('energy stocks, China and the key rate', async () => {
  expect((await labelled('energy-stocks')).stocks[0]).toMatchObject({
    value: 415.6,
    weeklyChange: -4.2,
    date: '2026-09-11',
  });
  expect((await labelled('china-macro')).indicators).toContainEqual(
    expect.objectContaining({ id: 'reserves', value: 3398, comparisonValue: 3350 }),
  );
  expect((await labelled('cbr-rates')).keyRate).toMatchObject({ rate: 13, change: -0.5, changedAt: '2026-09-14' });
});

test('roubles are for one unit, in Russian too, and may be dated tomorrow', async () => {
  const fixing = (date: string, value: string) => ({
    name: `${date}.xml`,
    bytes: Buffer.from(
      `<?xml version="1.0" encoding="windows-1251"?><ValCurs Date="${date}">${['JPY', 'KZT']
        .map(
          (code) =>
            `<Valute><NumCode>392</NumCode><CharCode>${code}</CharCode><Nominal>100</Nominal><Name>\xc8\xe5\xed</Name><Value>${value}</Value></Valute>`,
        )
        .join('')}</ValCurs>`,
      'latin1',
    ),
  });
  const files = [fixing('17.09.2026', '54,0000'), fixing('18.09.2026', '53,5000')];
  expect(await ingest(emptyDataDir(), roubleRates, files, { at: '2026-09-17T13:00:00Z' })).toMatchObject({
    effectiveDate: '2026-09-18',
    rates: { JPY: { rate: 0.535, change1d: -0.005, name: 'Иен' } },
  });
});

test("a euro state gets the ECB's meetings and its own releases, not its neighbour's", async () => {
  const eventsOf = async (country: string): Promise<string[]> =>
    (await labelled('econ-calendar', { country })).events.map(({ event }: Json) => event);
  expect(await eventsOf('DE')).toEqual(['German PPI m/m', 'ECB Rate Decision']);
  expect(await eventsOf('FR')).toEqual(['ECB Rate Decision']);
});

test('a holiday is on the day of its own country', async () => {
  const [dataDir, now] = [emptyDataDir(), '2026-09-20T23:30:00Z'];
  const holiday = { title: 'Bank Holiday', country: 'JPY', date: '2026-09-20T19:00:00-04:00', impact: 'Holiday' };
  await ingest(dataDir, weekAhead, [documentOf('week.json', [{ ...holiday, forecast: '', previous: '' }])], {
    at: now,
  });
  expect((await labelled('econ-calendar', { country: 'JP' }, callsOn(dataDir, { now }))).events).toEqual([
    { event: 'Bank Holiday', country: 'JP', date: '2026-09-21', impact: 'holiday', source: 'Forex Factory' },
  ]);
});

test("a rule's date moves off a Sunday", async () => {
  const keyless = callsOn(emptyDataDir());
  expect((await labelled('china-release-calendar', {}, keyless)).events[0]).toMatchObject({
    releaseDate: '2026-09-21',
    status: 'estimated',
  });
});

test('a print is a change on the month before, and there is none across a missing month', async () => {
  const dataDir = emptyDataDir();
  const files = [
    fred('PAYEMS', '2026-06-01,1000', '2026-07-01,1095', '2026-08-01,1080'),
    fred('CPIAUCSL', '2026-06-01,100', '2026-07-01,', '2026-08-01,101'),
  ];
  await ingest(dataDir, usReleases, files, { at: '2026-09-17T11:00:00Z' });
  expect((await labelled('econ-calendar', {}, callsOn(dataDir))).recentPrints).toMatchObject([
    { series: 'PAYEMS', actual: '-15', previous: '95' },
  ]);
});

test('Easter is no outage, but a series frozen behind a good reply is', async () => {
  const dataDir = emptyDataDir();
  const file = documentOf('EXR.csv', 'FREQ,CURRENCY,CURRENCY_DENOM,TIME_PERIOD,OBS_VALUE\nD,USD,EUR,2026-04-02,1.1');
  const isStaleAt = async (now: string): Promise<boolean> => {
    await ingest(dataDir, ecbExchangeRates, [file], { at: now });
    return (await callsOn(dataDir, { now })(getEconomicData, { dataset: 'ecb-fx-rates' })).stale;
  };
  expect([await isStaleAt('2026-04-07T12:00:00Z'), await isStaleAt('2026-04-09T12:00:00Z')]).toEqual([false, true]);
});

test('one frozen series among live ones is named, and so is a row whose date reads two ways', async () => {
  const [dataDir, at] = [emptyDataDir(), { at: '2026-09-17T11:00:00Z' }];
  await ingest(dataDir, usPumpPrices, [fred('GASREGW', '2026-09-14,3.4'), fred('GASDESW', '2026-06-01,4')], at);
  const answer = await callsOn(dataDir)(getEconomicData, { dataset: 'fuel-prices' });
  expect(statusOf(answer, usPumpPrices.id)).toMatchObject({
    state: 'partial',
    hint: expect.stringContaining('GASDESW has no value after 2026-06-01'),
  });
  const files = [fred('GASREGW', '2026-09-14,3.5'), fred('GASDESW', '03/04/2026,4')];
  expect(await tryIngest(dataDir, usPumpPrices, files, at)).toMatchObject({
    skipped: { rows: [expect.stringContaining('GASDESW 03/04/2026')] },
  });
});

test("a calendar's dates are inclusive, and must be in order", async () => {
  const route = economicRoutes.find(({ name }) => name === 'get-economic-calendar') as Json;
  expect((await callDemo(route, { fromDate: '2026-10-28', toDate: '2026-10-28' })).events).toMatchObject([
    { event: 'FOMC Rate Decision' },
  ]);
  await expect(callDemo(route, { fromDate: '2026-10-28', toDate: '2026-10-01' })).rejects.toThrow('before fromDate');
});

test("the ECB's file may come back from a spreadsheet, but not with text for a currency", async () => {
  const file = (row: string) => [documentOf('EXR.csv', `FREQ;CURRENCY;CURRENCY_DENOM;TIME_PERIOD;OBS_VALUE\n${row}`)];
  const [dataDir, at] = [emptyDataDir(), { at: '2026-09-17' }];
  expect(await ingest(dataDir, ecbExchangeRates, file('D;USD;EUR;14.09.2026;1.1'), at)).toEqual({
    USD: [{ date: '2026-09-14', rate: 1.1 }],
  });
  const mixed = file('D;USD;EUR;15.09.2026;1.2\nD;USD;EUR;03/04/2026;1.1\nD;<b>;EUR;2026-09-15;1.1');
  expect(await ingest(dataDir, ecbExchangeRates, mixed, at)).toEqual({ USD: [{ date: '2026-09-15', rate: 1.2 }] });
});
