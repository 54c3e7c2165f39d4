import { expect, test } from 'bun:test';
import { bfsStations } from '../../../src/domains/hazards/datasets/radiation/bfs-stations.ts';
import { radnetMonitors, radnetStations } from '../../../src/domains/hazards/datasets/radiation/radnet-stations.ts';
import { safecastStations } from '../../../src/domains/hazards/datasets/radiation/safecast-stations.ts';
import { getRadiationData } from '../../../src/domains/hazards/tools/get-radiation-data.ts';
import { callDemo, callsOn, statusOf } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

test("a reading is judged against its station's median", async () => {
  const { observations } = (await callDemo(getRadiationData, { country: 'USA', anomalous_only: true })).data;
  // The week before was 38, 39, 40, 40, 40, 41, 42. Its deviation, 1.5, is below the floor of a tenth, 4.
  expect(observations).toMatchObject({
    epaCount: 2,
    elevatedCount: 1,
    observations: [{ value: 68, baselineValue: 40, delta: 28, zScore: 7, severity: 'RADIATION_SEVERITY_ELEVATED' }],
  });
});

test('a country without a station is not covered, and a station without a baseline is not normal', async () => {
  expect(statusOf(await callDemo(getRadiationData, { country: 'Iran' }), 'radiation-readings')?.state).toBe(
    'not_covered',
  );
  const { observations } = (await callDemo(getRadiationData, { country: 'JP' })).data;
  expect(observations.observations).toMatchObject([
    { reportedValue: 33, reportedUnit: 'CPM', value: 98.8, severity: 'RADIATION_SEVERITY_UNSPECIFIED' },
  ]);
});

test('baselines grow from our own runs, and neighbours corroborate a spike in the ledger', async () => {
  const dataDir = emptyDataDir();
  const latitudes = [50, 50.2, 53];
  const days = [
    [0.1, 0.1, 0.1],
    [0.1, null, 0.1],
    [0.1, 0.1, 0.1],
    [0.1, 0.1, 0.1],
    [0.1, 0.1, 0.1],
    [0.4, 0.16, 0.3],
  ];
  for (const [day, values] of days.entries()) {
    const at = `2026-09-${12 + day}T12:00:00Z`;
    const features = values.map((value, index) => ({
      geometry: { coordinates: [9, latitudes[index]] },
      properties: { id: `S${index}`, name: `Station ${index}`, site_status: 1, end_measure: at, value, unit: 'µSv/h' },
    }));
    await ingest(dataDir, bfsStations, [documentOf('latest.json', { features })], { at });
  }
  expect((await callsOn(dataDir)(getRadiationData)).data.observations.observations).toMatchObject([
    { id: 'bfs:S0', severity: 'RADIATION_SEVERITY_SPIKE', confidence: 'RADIATION_CONFIDENCE_HIGH' },
    { id: 'bfs:S2', severity: 'RADIATION_SEVERITY_SPIKE', corroborated: false },
    { id: 'bfs:S1', severity: 'RADIATION_SEVERITY_ELEVATED' },
  ]);
  expect(dataDir.data.ledger.after(0, 10).map(({ record }) => record)).toMatchObject([
    { severity: 'high', countries: ['DE'], location: { latitude: 50, longitude: 9 } },
    { severity: 'low' },
  ]);
});

const RADNET = `LOCATION_NAME,SAMPLE COLLECTION TIME,DOSE EQUIVALENT RATE (nSv/h),STATUS,
MA: BOSTON,09/03/2026 01:06:00,62.00,APPROVED,
MA: BOSTON,09/03/2026 02:06:00,,APPROVED,
MA: BOSTON,09/03/2026 03:06:00,900.00,REJECTED,
`;

test.each([
  ['as served', RADNET],
  ['with mixed line ends and no-break spaces', RADNET.replace('\n', '\r\n').replaceAll(': ', ':\u00a0')],
  [
    'saved by a spreadsheet',
    RADNET.replaceAll(',', ';')
      .replaceAll('.', ',')
      .replace(/09\/03\/2026 0(\d:06):00/g, '9/3/2026 $1'),
  ],
])('a RadNet file %s gives its last approved dose', async (_, text) => {
  expect(
    await ingest(emptyDataDir(), radnetStations, [documentOf('boston.csv', text)], { at: '2026-09-03T12:00Z' }),
  ).toMatchObject([{ value: 62, observedAt: Date.parse('2026-09-03T01:06Z') }]);
});

test('a monitor is added as people type it', () => {
  expect(radnetMonitors.fromWords(['co', 'Denver', '39,7', '-105'])).toEqual({
    name: 'CO: DENVER',
    latitude: 39.7,
    longitude: -105,
  });
  expect(() => radnetMonitors.fromWords(['Denver', '39.7', '-105'])).toThrow('state first');
  expect(() => radnetMonitors.fromWords(['CO Denver', '-105', '39.7'])).toThrow('a latitude and a longitude');
});

describeRecordings('real replies', () => {
  test('BfS', async () => {
    const stations = await ingest(
      emptyDataDir(),
      bfsStations,
      [recording('bfs-odl', 'odl-1h-latest.2026-09-29.json')],
      {
        at: '2026-09-29T18:00Z',
      },
    );
    expect(stations).toHaveLength(7);
    expect(stations[0]).toMatchObject({
      id: 'bfs:DEZ0992',
      locationName: 'Bollendorf',
      reportedValue: 0.12,
      value: 120,
    });
    expect(stations.toSorted((a, b) => b.value - a.value)[0]).toMatchObject({ locationName: 'Lutzerath', value: 150 });
  });

  test('Safecast', async () => {
    const stations = await ingest(
      emptyDataDir(),
      safecastStations,
      [recording('safecast', 'devices.2024-12-06.json')],
      {
        at: '2024-12-06T04:00Z',
      },
    );
    expect(stations.filter(({ observedAt }) => observedAt >= Date.parse('2024-12-05'))).toHaveLength(82);
    expect(stations.find(({ id }) => id.endsWith('note:dev:867648049068867'))).toMatchObject({
      countryCode: 'UA',
      reportedValue: 25.59375,
      value: 76.6,
    });
  });
});
