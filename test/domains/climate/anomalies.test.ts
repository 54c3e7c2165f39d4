import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import type { Download } from '../../../src/core/dataset/dataset.ts';
import { zoneWeather } from '../../../src/domains/climate/datasets/zone-weather.ts';
import { anomalyOf } from '../../../src/domains/climate/model/anomalies/anomaly.ts';
import { calendarDay, normalsOf } from '../../../src/domains/climate/model/anomalies/normals.ts';
import { listClimateAnomalies } from '../../../src/domains/climate/routes/climate.ts';
import { runSource } from '../../../src/engine/collect/run.ts';
import { HOUR } from '../../../src/lib/time/time.ts';
import { DEMO_NOW, seedDownloads } from '../../../src/outbound/downloads/seeds.ts';
import { callDemo, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir } from '../../support/folders.ts';

const day = (time: number, temperature_2m_mean: number, precipitation_sum: number) => ({
  time,
  temperature_2m_mean,
  precipitation_sum,
});
const newYears = (count: number) =>
  Array.from({ length: count }, (_, at) => [
    day(Date.UTC(1991 + at, 0, 3), 2, 1),
    day(Date.UTC(1991 + at, 11, 30), 4, 0),
  ]).flat();

test('a normal spans the new year, and needs 24 years', () => {
  const first = calendarDay(Date.UTC(2026, 0, 1));
  expect(normalsOf(newYears(24))[first]).toEqual([3, 0.5]);
  expect(normalsOf(newYears(23))[first]).toBeNull();
});

test.each([
  [5.9, 6.4, 'NORMAL', 'UNSPECIFIED'],
  [0, 0.5, 'MODERATE', 'COLD'],
  [8, 0.5, 'EXTREME', 'WARM'],
  [6, 12.5, 'EXTREME', 'MIXED'],
])('%p °C and %p mm against 3 and 0.5 is %s', (celsius, mm, severity, type) => {
  const anomaly = anomalyOf(
    { name: 'Test', latitude: 50, longitude: 10 },
    [day(Date.UTC(2026, 0, 1), celsius, mm)],
    normalsOf(newYears(30)),
  );
  expect(anomaly).toMatchObject({ severity: `ANOMALY_SEVERITY_${severity}`, type: `ANOMALY_TYPE_${type}` });
});

test('the last seven days with values are compared, and reach the ledger', async () => {
  // Iberia averages 28.4 °C and no rain against 23 and 0.8; Bangladesh 27 °C and 31 mm against 28 and 12.
  expect((await callDemo(listClimateAnomalies, { min_severity: 'ANOMALY_SEVERITY_MODERATE' })).anomalies).toMatchObject(
    [
      { zone: 'Iberia', tempDelta: 5.4, precipDelta: -0.8, period: '2026-09-06 to 2026-09-12', countryCode: 'PT' },
      { zone: 'Bangladesh', tempDelta: -1, precipDelta: 19, type: 'ANOMALY_TYPE_WET' },
    ],
  );
  const records = (await demoDataDir()).data.ledger.after(0, 100_000).map(({ record }) => record);
  expect(records.find(({ id }) => id.endsWith('wet:Bangladesh'))).toMatchObject({
    countries: ['BD'],
    location: { longitude: 91 },
  });
});

test('zones that wait for their normals are named', async () => {
  const answer = await callDemo(listClimateAnomalies, { as_of: '2026-09-15T12:00Z' });
  expect([answer.anomalies.length, statusOf(answer, 'climate-normals')?.state]).toEqual([1, 'not_covered']);
});

test.each([
  ['are asked for once each, three hours apart', false, [0, 3, 6]],
  ['that cannot be read are not asked for any faster', true, [0, 3, 6, 9]],
])('normals %s', async (_, isBroken, hours) => {
  const dataDir = emptyDataDir();
  dataDir.dedicateTo('demo');
  const seeds = seedDownloads(zoneWeather, 3);
  const asked: number[] = [];
  for (let hour = 0; hour < 12; hour++) {
    const download: Download = async (request) => {
      if (!request.url.includes('start_date=1991')) return seeds(request);
      asked.push(hour);
      return isBroken ? documentOf(request.name, '<html>') : seeds(request);
    };
    const run = {
      catalogue,
      source: zoneWeather,
      origin: 'demo',
      force: false,
      input: { download, keys: {} },
    } as const;
    expect(await runSource(dataDir.data, { ...run, fetchedAt: DEMO_NOW + hour * HOUR })).not.toHaveProperty('error');
  }
  expect(asked).toEqual(hours);
});
