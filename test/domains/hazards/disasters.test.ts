import { expect, test } from 'bun:test';
import { eonetEvents } from '../../../src/domains/hazards/datasets/eonet-events.ts';
import { firmsFires } from '../../../src/domains/hazards/datasets/firms-fires.ts';
import { gdacsAlerts } from '../../../src/domains/hazards/datasets/gdacs-alerts.ts';
import { nhcStorms } from '../../../src/domains/hazards/datasets/nhc-storms.ts';
import { getNaturalDisasters } from '../../../src/domains/hazards/tools/get-natural-disasters.ts';
import { seedDocuments } from '../../../src/outbound/downloads/seeds.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { parseOf } from '../../support/parsed.ts';

const at = { at: '2026-09-17T12:00Z' };

test('a storm that three agencies report is one event, and a planned burn is none', async () => {
  const { events } = (await callDemo(getNaturalDisasters, { dataset: 'other' })).data.events;
  expect(events.filter(({ stormName }: Json) => stormName)).toMatchObject([
    {
      title: 'Hurricane Marisol',
      windKt: 110,
      stormCategory: 3,
      alertLevel: 'orange',
      canonicalAliases: { length: 3 },
    },
  ]);
  expect(JSON.stringify(events)).not.toContain('Prescribed');
});

test('two storms of one name in different oceans stay two', async () => {
  const dataDir = emptyDataDir();
  const storm = {
    id: 'ep992026',
    name: 'Marisol',
    classification: 'TS',
    latitudeNumeric: 15,
    longitudeNumeric: -130,
    lastUpdate: at.at,
  };
  await ingest(dataDir, nhcStorms, [documentOf('storms.json', { activeStorms: [storm] })], at);
  await ingest(dataDir, gdacsAlerts, seedDocuments(gdacsAlerts, 3), at);
  const { events } = (await callsOn(dataDir)(getNaturalDisasters, { dataset: 'other' })).data.events;
  expect(events.filter(({ stormName }: Json) => stormName)).toHaveLength(2);
});

test('filters run before the limit, and only what was asked for is read', async () => {
  const answer = await callDemo(getNaturalDisasters, { dataset: 'earthquakes', min_magnitude: 6, limit: 1 });
  expect(answer.data).toMatchObject({ earthquakes: { earthquakes: [{ magnitude: 6.1, countryCode: 'IR' }] } });
  expect([statusOf(answer, 'earthquakes')?.matched, statusOf(answer, 'nasa-firms')]).toEqual([2, undefined]);
});

const HEADER = 'latitude,longitude,bright_ti4,acq_date,acq_time,satellite,confidence,frp,daynight';
const CLEAN = `${HEADER}\n45.05,34.1,330.5,2026-09-17,0603,N20,nominal,12.5,D\n`;
const firesIn = (bytes: Uint8Array) => ingest(emptyDataDir(), firmsFires, [{ name: 'fires.csv', bytes }], at);

test.each([
  ['semicolons and decimal commas', Buffer.from(CLEAN.replaceAll(',', ';').replaceAll('.', ','))],
  ['a title, capitals and empty rows', Buffer.from(`Fires\n\n${CLEAN.toUpperCase()}\n,,,\n`)],
  [
    'spaces in the header, and a one-letter confidence',
    Buffer.from(CLEAN.replaceAll('_', ' ').replace('nominal', 'n')),
  ],
  ['tabs in UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['a day-first date and no leading zero', Buffer.from(CLEAN.replace('2026-09-17,0603', '17/09/2026,603'))],
])('a FIRMS file with %s reads like a clean one', async (_, bytes) => {
  const clean = await firesIn(Buffer.from(CLEAN));
  expect(clean.detections).toMatchObject([
    { frp: 12.5, detectedAt: Date.parse('2026-09-17T06:03Z'), countryCode: 'UA' },
  ]);
  expect(await firesIn(bytes)).toEqual(clean);
});

test('a confidence or a time of day that FIRMS does not use costs that field, and is not guessed', async () => {
  const { detections } = await firesIn(Buffer.from(CLEAN.replace('nominal,12.5,D', 'NULL,12.5,dusk')));
  expect(detections).toMatchObject([{ confidence: 'FIRE_CONFIDENCE_UNSPECIFIED', frp: 12.5 }]);
  expect(detections[0]).not.toHaveProperty('dayNight');
});

test('a file of ambiguous dates is refused by name', async () => {
  const row = CLEAN.replace(`${HEADER}\n`, '').replace('2026-09-17', '03/04/2026');
  await expect(firesIn(Buffer.from(`${HEADER}\n${row.repeat(3)}`))).rejects.toThrow('"03/04/2026" for acq_date');
});

test("when one satellite's file is missing, its detections are carried over and the dataset is partial", async () => {
  const dataDir = emptyDataDir();
  const both = await ingest(dataDir, firmsFires, seedDocuments(firmsFires, 3), at);
  const one = await ingest(dataDir, firmsFires, seedDocuments(firmsFires, 3).slice(0, 1), { at: '2026-09-17T13:00Z' });
  expect(one.total).toBe(both.total);
  const answer = await callsOn(dataDir, { now: '2026-09-17T13:00Z' })(getNaturalDisasters, { dataset: 'wildfires' });
  expect(statusOf(answer, 'nasa-firms')).toMatchObject({ state: 'partial', hint: expect.stringContaining('NOAA-21') });
});

test("EONET's copies of GDACS's alerts are left out, and do not make it partial", async () => {
  const event = (id: string, source: string, type: string, coordinates: unknown[]): object => ({
    id,
    title: id,
    categories: [{ id: 'floods', title: 'Floods' }],
    sources: [{ id: source }],
    geometry: [{ date: '2026-09-01T00:00:00Z', type, coordinates }],
  });
  const events = [
    event('own', 'DEMO', 'Point', [10, 50]),
    event('copied point', 'GDACS', 'Point', [10, 50]),
    event('copied outline', 'GDACS', 'Polygon', [[[50, 10]]]),
  ];
  const parsed = await parseOf(eonetEvents, documentOf('events.json', { events }));
  expect(parsed).toMatchObject({ data: [{ id: 'own' }], missing: undefined });
});
