import { expect, test } from 'bun:test';
import {
  type NavigationWarning,
  navigationWarnings,
} from '../../../src/domains/maritime/datasets/navigation-warnings.ts';
import { portActivity } from '../../../src/domains/maritime/datasets/port-activity.ts';
import { getCountryPortActivity, getVesselSnapshot } from '../../../src/domains/maritime/routes/maritime.ts';
import { getMaritimeActivity } from '../../../src/domains/maritime/tools/get-maritime-activity.ts';
import { DAY } from '../../../src/lib/time/time.ts';
import { fetcherOf } from '../../../src/outbound/downloads/fetcher.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { rows } from '../../support/rows.ts';

test('a coast has its own zones, dark ships and warnings', async () => {
  const answer = await callDemo(getMaritimeActivity, { country_code: 'Oman' });
  expect(answer.disruptions[0]).toMatchObject({
    type: 'AIS_DISRUPTION_TYPE_GAP_SPIKE',
    dark_ships: 4,
    location: { latitude: 26.45, longitude: 56.6 },
  });
  // 8 tankers wait off Fujairah, where 6 did the day before.
  expect(answer.density_zones).toContainEqual(expect.objectContaining({ ships_per_day: 384, delta_pct: 33.33 }));
  expect(answer.navigation_warnings.map(({ is_incident }: Json) => is_incident)).toEqual([true, true, false]);
  const dutch = await callDemo(getMaritimeActivity, { country_code: 'NL' });
  expect([dutch.total_disruptions, dutch.navigation_warnings]).toEqual([0, []]);
});

test('without AIS, or with old AIS, ports answer and disruptions are unknown, not none', async () => {
  const dataDir = await demoDataDir();
  for (const circumstances of [{ choice: { disable: ['aisstream'] } }, { now: '2026-09-17T14:00:00Z' }]) {
    const answer = await callsOn(dataDir, circumstances)(getMaritimeActivity, { country_code: 'AE' });
    expect(answer.note).toContain('PortWatch');
    expect(answer).not.toHaveProperty('total_disruptions');
    expect(answer.density_zones.map(({ name }: Json) => name)).toEqual([
      'Strait of Hormuz',
      'Port of Jebel Ali',
      'Port of Fujairah',
    ]);
  }
});

test('a landlocked country is not covered, and an unknown one is a soft error', async () => {
  expect(statusOf(await callDemo(getMaritimeActivity, { country_code: 'MN' }), 'sea-traffic')?.state).toBe(
    'not_covered',
  );
  expect(await callDemo(getMaritimeActivity, { country_code: 'CH' })).toMatchObject({
    note: expect.stringContaining('Switzerland has no sea coast'),
    density_zones: [],
  });
  expect(await callDemo(getCountryPortActivity, { country_code: 'MN' })).toMatchObject({ available: false, ports: [] });
  expect(await callDemo(getMaritimeActivity, { country_code: 'ZZ' })).toEqual({
    dataStatus: { origin: 'demo', datasets: [] },
    error: expect.stringContaining('not a country'),
  });
});

test('the snapshot lists vessels only when asked, and intensity spans 0.2 to 1', async () => {
  const { snapshot } = await callDemo(getVesselSnapshot, { include_candidates: true });
  expect([snapshot.candidateReports.length, snapshot.tankerReports]).toEqual([2, undefined]);
  expect([snapshot.densityZones[0].intensity, snapshot.densityZones.at(-1).intensity]).toEqual([1, 0.2]);
});

test('port activity follows short pages, and sums 30 days against the 30 before', async () => {
  const days = Array.from({ length: 60 }, (_, day) => {
    const tankers = day < 53 ? 10 : 2;
    return {
      attributes: {
        date: day * DAY,
        portid: 'port1',
        portname: 'A',
        portcalls: 20,
        portcalls_tanker: tankers,
        import_tanker: 100,
        export_tanker: null,
      },
    };
  });
  const fetcher = fetcherOf(
    async ({ name, url }) => {
      const query = new URL(url).searchParams;
      expect(query.get('where')).toStartWith("ISO3='BRA' AND date >= timestamp");
      const offset = Number(query.get('resultOffset'));
      return documentOf(name, { features: days.slice(offset, offset + 25), exceededTransferLimit: offset + 25 < 60 });
    },
    {},
    [],
  );
  const [query, now] = [{ country: 'BR' }, 60 * DAY];
  const [port] = portActivity.parse(await portActivity.fetch(query, { now, ...fetcher }), query, {
    now,
    rows: rows(),
  }).data;
  // 23 × 10 + 7 × 2 = 244, against 300.
  expect(port).toMatchObject({
    calls30d: 600,
    tankerCalls30d: 244,
    trendDeltaPct: -18.67,
    anomalySignal: true,
    importTankerDwt: 3000,
    exportTankerDwt: undefined,
  });
  expect(() => portActivity.parse([documentOf('BR-1.json', { features: [] })], query, { now, rows: rows() })).toThrow(
    'no days',
  );
});

test('a series of warnings that does not arrive is kept, until its own expiry', async () => {
  const reply = (...texts: string[]) => [
    documentOf(
      'area.xml',
      `<smaps>${texts.map((text) => `<smapsActiveEntity><msgText>${text}</msgText></smapsActiveEntity>`).join('')}</smaps>`,
    ),
  ];
  const dataDir = emptyDataDir();
  const pacific = [
    '010000Z SEP 26\nHYDROPAC 1/26(62).\nM/V ATTACKED IN 12-30.0S 043-15.0W.',
    '010000Z SEP 26\nHYDROPAC 2/26.\nANTI-PIRACY EXERCISES. CANCEL THIS MSG 020100Z SEP 26.',
  ];
  expect(await ingest(dataDir, navigationWarnings, reply(...pacific), { at: '2026-09-01T01:00Z' })).toMatchObject([
    { isIncident: true, positions: [{ latitude: -12.5, longitude: -43.25 }] },
    { isIncident: false },
  ]);
  const later = await ingest(dataDir, navigationWarnings, reply('030000Z SEP 26\nNAVAREA XII 7/26(21).\nBUOY.'), {
    at: '2026-09-03T01:00Z',
  });
  expect(later.map(({ id }) => id)).toEqual(['NAVAREA XII 7/26', 'HYDROPAC 1/26']);
});

test('attacks, dark ships and falling transits reach the ledger with a place', async () => {
  const records = (await demoDataDir()).data.ledger.after(0, 100_000).map(({ record }) => record);
  for (const category of ['maritime-incident', 'dark-ships', 'chokepoint-anomaly']) {
    const found = records.filter((record) => record.category === category);
    expect(found.length).toBeGreaterThan(0);
    expect(found.filter(({ countries, location }) => !location || !countries.includes('IR'))).toEqual([]);
  }
});

async function warningOf(text: string): Promise<NavigationWarning | undefined> {
  const xml = `<smaps><smapsActiveEntity><msgText>010000Z SEP 26 HYDROPAC 1/26. ${text}</msgText></smapsActiveEntity></smaps>`;
  const at = '2026-09-01T01:00Z';
  return (await ingest(emptyDataDir(), navigationWarnings, [documentOf('area.xml', xml)], { at }))[0];
}

test.each([
  ['M/V ATTACKED IN 12-30.0N 043-15.0E. VESSELS ARE ADVISED TO EXERCISE CAUTION.', true],
  ['DRIFTING MINE IN 44-10.0N 029-30.0E. EXERCISE EXTREME CAUTION.', true],
  ['MINE ADRIFT IN 44-10.0N 029-30.0E.', true],
  ['MINES REPORTED NEAR 44-10.0N 029-30.0E.', true],
  ['MINE COUNTERMEASURE OPERATIONS IN 44-10.0N 029-30.0E.', false],
  ['CREWMAN WITH HEART ATTACK IN 12-30.0N 043-15.0E.', false],
  ['S/V STRUCK BY LIGHTNING IN 12-30.0N 043-15.0E.', false],
  ['ANTI-PIRACY EXERCISE IN 12-30.0N 043-15.0E. EXERCISE CAUTION.', false],
])('whether "%s" is an incident: %p', async (text, isIncident) => {
  expect(await warningOf(text)).toMatchObject({ isIncident });
});

test.each([
  ['12-30N 043-15E', 12.5, 43.25],
  ['012-30.00N 043-15.00W', 12.5, -43.25],
  ['12-30-36S 043-15-18E', -12.51, 43.255],
  ['12-30-36N 043-15.00E', 12.51, 43.25],
])('the position %s', async (text, latitude, longitude) => {
  expect((await warningOf(`BUOY IN ${text}.`))?.positions).toEqual([{ latitude, longitude }]);
});

test.each(['MSG', 'MESSAGE', 'WARNING'])('"cancel this %s" gives the end of a warning', async (word) => {
  const warning = await warningOf(`BUOY. CANCEL THIS ${word} 020100Z SEP 26.`);
  expect(warning?.expiresAt).toBe(Date.parse('2026-09-02T01:00Z'));
});

test('a warning stands without a readable time, but one of an earlier year is no news', async () => {
  const texts = [
    '010100Z Sep 26 HYDROLANT 901/26. BUOY ADRIFT.',
    '0101000Z SEP 26 HYDROLANT 902/26. VESSEL ATTACKED.',
    '010100Z SEP 62 HYDROLANT 903/26. LIGHT UNLIT.',
    'MSGID/GENADMIN/EXAMPLE// RMKS/ HYDROLANT 90/22(55). DRIFTING MINES.',
    'HYDROLANT 904/26. 1. HYDROLANT WARNINGS IN FORCE AS OF 011400Z SEP.',
  ];
  const entities = texts.map(
    (text) => `<smapsActiveEntity><category>null</category><msgText>${text}</msgText></smapsActiveEntity>`,
  );
  const [dataDir, file] = [emptyDataDir(), documentOf('a.xml', `<smaps>${entities.join('')}</smaps>`)];
  const warnings = await ingest(dataDir, navigationWarnings, [file], { at: '2026-09-02' });
  expect(warnings.map(({ id, category, issuedAt }) => [id, category, issuedAt])).toEqual([
    ['HYDROLANT 901/26', '', Date.parse('2026-09-01T01:00Z')],
    ['HYDROLANT 902/26', '', undefined],
    ['HYDROLANT 903/26', '', undefined],
    ['HYDROLANT 90/22', '', undefined],
  ]);
  expect(navigationWarnings.records?.(warnings).map(({ key }) => key)).not.toContain('HYDROLANT-90-22');
  expect(navigationWarnings.records?.(warnings)).toHaveLength(3);
});

test.each([
  ['MARINE CASUALTY', 'M/V EXAMPLE SUFFERED A SECURITY INCIDENT.'],
  ['PIRACY EVENT', 'BARGE BOARDED.'],
  ['OBJECT', 'OBJECT ADRIFT, POSSIBLY A MINE.'],
])('a warning of the category %s is an incident: %s', async (category, text) => {
  const entity = `<category>${category}</category><msgText>010100Z SEP 26 HYDROPAC 901/261. ${text}</msgText>`;
  const file = documentOf('a.xml', `<smaps><smapsActiveEntity>${entity}</smapsActiveEntity></smaps>`);
  expect(await ingest(emptyDataDir(), navigationWarnings, [file], { at: '2026-09-02' })).toMatchObject([
    { id: 'HYDROPAC 901/26', isIncident: true },
  ]);
});
