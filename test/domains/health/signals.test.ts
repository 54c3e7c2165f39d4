import { expect, test } from 'bun:test';
import { whoOutbreaks } from '../../../src/domains/health/datasets/outbreaks/who-outbreaks.ts';
import { airQualityIndex } from '../../../src/domains/health/model/air/aqi.ts';
import { listAirQualityAlerts } from '../../../src/domains/health/routes/health.ts';
import { getHealthSignals } from '../../../src/domains/health/tools/get-health-signals.ts';
import { callDemo, callsOn, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

test.each([
  [0, 0, 'good'],
  [9.09, 50, 'good'],
  [9.1, 51, 'moderate'],
  [35.5, 101, 'sensitive'],
  // 151 + 49 × (90 − 55.5) / 69.9 = 175.2
  [90, 175, 'unhealthy'],
  [225.4, 300, 'very_unhealthy'],
  [900, 500, 'hazardous'],
] as const)('%p µg/m³ is index %p', (pm25, aqi, risk_level) => {
  expect(airQualityIndex(pm25)).toEqual({ aqi, risk_level });
});

test.each([
  ['Sudan virus disease – Uganda', 'Sudan virus disease', ['UG']],
  ['Sudan virus disease in Uganda', 'Sudan virus disease', ['UG']],
  ['Avian Influenza A(H5N1)- Cambodia', 'Avian Influenza A(H5N1)', ['KH']],
  ['COVID-19 - Global situation', 'COVID-19', []],
  ['Crimean-Congo haemorrhagic fever, Georgia', 'Crimean-Congo haemorrhagic fever', ['GE']],
  ['Measles - Papua New Guinea, Guinea-Bissau and Trinidad and Tobago', 'Measles', ['PG', 'GW', 'TT']],
  ['Marburg virus disease - United Republic of Tanzania', 'Marburg virus disease', ['TZ']],
  ['Dengue - Viet Nam and Lao People’s Democratic Republic', 'Dengue', ['VN', 'LA']],
])('%s', async (Title, disease, countryCodes) => {
  const reply = { value: [{ Title, ItemDefaultUrl: '/x', PublicationDateAndTime: '2026-09-01T00:00:00Z' }] };
  const read = await ingest(emptyDataDir(), whoOutbreaks, [documentOf('news.json', reply)], {
    at: '2026-09-17T12:00Z',
  });
  expect(read).toMatchObject([{ disease, countryCodes }]);
});

test('a country narrows both lists, and finds a notice that names several', async () => {
  const { data } = await callDemo(getHealthSignals, { country: 'Bangladesh' });
  expect(data['disease-outbreaks'].outbreaks).toMatchObject([
    { disease: 'Cholera', sourceName: 'WHO' },
    { disease: 'Cholera', alertLevel: 'alert' },
    { disease: 'Dengue', countryCode: 'BD', countryCodes: ['BD', 'CO', 'VN'] },
  ]);
  expect(data['air-quality'].stations).toMatchObject([{ city: 'Dhaka', pm25: 24.5, kind: 'model' }]);
});

test("the model's later hours are a forecast, and are not used", async () => {
  const { data } = await callDemo(getHealthSignals, { country: 'BD', as_of: '2026-09-15T12:00Z' });
  expect(data['air-quality'].stations).toMatchObject([{ pm25: 22.5, measured_at: Date.parse('2026-09-15T12:00Z') }]);
});

test('a country without a station is not covered', async () => {
  expect(statusOf(await callDemo(getHealthSignals, { country: 'TD' }), 'air-quality')?.state).toBe('not_covered');
});

test('the route spells its fields in camelCase, and works without a key', async () => {
  expect((await callDemo(listAirQualityAlerts, { min_aqi: 200 })).alerts).toMatchObject([
    { city: 'Delhi', countryCode: 'IN', riskLevel: 'very_unhealthy', kind: 'monitor' },
  ]);
  const keyless = callsOn(await demoDataDir(), { choice: { disable: ['openaq'] } });
  expect((await keyless(listAirQualityAlerts)).alerts).toHaveLength(4);
});

test('outbreaks and bad air reach the ledger with a place', async () => {
  const records = (await demoDataDir()).data.ledger.after(0, 100_000).map(({ record }) => record);
  expect(records.find(({ id }) => id === 'who-don:2026-DEMO3')?.countries).toEqual(['BD']);
  expect(records.filter(({ category }) => category === 'air-quality')).toMatchObject([
    { location: { latitude: 28.65 } },
  ]);
});
