import { expect, test } from 'bun:test';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import type { RecordDraft } from '../../../src/core/dataset/record.ts';
import { eonetEvents } from '../../../src/domains/hazards/datasets/eonet-events.ts';
import { gdacsAlerts } from '../../../src/domains/hazards/datasets/gdacs-alerts.ts';
import { nhcStorms } from '../../../src/domains/hazards/datasets/nhc-storms.ts';
import { bfsStations } from '../../../src/domains/hazards/datasets/radiation/bfs-stations.ts';
import { usgsEarthquakes } from '../../../src/domains/hazards/datasets/usgs-earthquakes.ts';
import { getNaturalDisasters } from '../../../src/domains/hazards/tools/get-natural-disasters.ts';
import { seedDocuments } from '../../../src/outbound/downloads/seeds.ts';
import { damageSeed } from '../../app/catalogue/damaged-seeds.ts';
import { callsOn } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { type Edit, editedSeeds, parseEdited, parseOf } from '../../support/parsed.ts';

const at = { at: '2026-09-17T12:00Z' };
const seedText = (source: Source): string => Buffer.from(seedDocuments(source, 3)[0]?.bytes ?? []).toString();

async function recordOf(source: Source, key: string, ...edits: Edit[]): Promise<RecordDraft | undefined> {
  return source.records?.((await parseEdited(source, ...edits)).data).find((record) => record.key === key);
}

/** The labels of the damages to a reply's only row that leave its record unlike `expected`. */
async function harmful(source: Source, reply: string, place: string, expected: object): Promise<string[]> {
  const { damages } = damageSeed(Buffer.from(reply), [place]);
  expect(damages.length).toBeGreaterThan(30);
  const labels: string[] = [];
  for (const { label, bytes } of damages) {
    const [record] = source.records?.((await parseOf(source, { name: 'reply', bytes })).data) ?? [];
    if (!record || !Bun.deepMatch(expected, record)) labels.push(label);
  }
  return labels;
}

test('a red alert keeps its id, place, date and level whichever one field is bad', async () => {
  const reply = seedText(gdacsAlerts).replace(/<item><title>(?!Red).*?<\/item>/g, '');
  const expected = {
    key: 'gdacs-FL9900002',
    severity: 'critical',
    occurredAt: Date.parse('2026-09-10'),
    location: { latitude: 24.9, longitude: 91.4 },
  };
  expect(await harmful(gdacsAlerts, reply, 'item', expected)).toEqual([]);
});

test('a major hurricane keeps its place, date and level whichever one field is bad', async () => {
  const expected = {
    severity: 'high',
    occurredAt: Date.parse('2026-09-17T09:00Z'),
    location: { latitude: 17.5, longitude: -64.2 },
  };
  const labels = await harmful(nhcStorms, seedText(nhcStorms), '/activeStorms', expected);
  // Those that are left replace the whole storm.
  expect(labels.filter((label) => !label.startsWith('/activeStorms/0 ='))).toEqual([]);
});

test('an alert whose level is nowhere readable says so, and is not mild', async () => {
  expect(await recordOf(gdacsAlerts, 'gdacs-FL9900002', [/(?<=[>/])Red\b/g, 'Purple'])).toMatchObject({
    severity: 'medium',
    summary: expect.stringContaining('Its alert level is not known.'),
  });
});

test("a storm without a wind speed takes another agency's", async () => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, nhcStorms, editedSeeds(nhcStorms, ['"110"', '"n/a"']), at);
  const stormIn = async (): Promise<object> =>
    (await callsOn(dataDir)(getNaturalDisasters, { dataset: 'other', min_magnitude: 64 })).data.events.events[0];
  expect(await stormIn()).toMatchObject({ stormName: 'Marisol' });
  expect(await stormIn()).not.toHaveProperty('stormCategory');
  await ingest(dataDir, eonetEvents, seedDocuments(eonetEvents, 3), at);
  expect(await stormIn()).toMatchObject({ stormName: 'Marisol', stormCategory: 3 });
});

test("a misdated point costs only itself of a storm's track", async () => {
  const point = (date: string, lon: number): object => ({ date, type: 'Point', coordinates: [lon, 15] });
  const geometry = [point('2026-09-16T00:00:00Z', 130), point('2099-01-01T00:00:00Z', 129)];
  const events = [{ id: 'E1', title: 'Typhoon Demo', categories: null, geometry }];
  const { data, note } = await parseOf(eonetEvents, documentOf('events.json', { events }));
  expect(data).toMatchObject([{ category: 'severeStorms', lon: 130, date: Date.parse('2026-09-16') }]);
  expect([eonetEvents.records?.(data)[0]?.severity, note]).toEqual(['high', expect.stringContaining('geometry')]);
});

const quakeFeed = (properties: object) =>
  documentOf('quakes.json', {
    metadata: { generated: Date.parse(at.at) },
    features: [
      { id: 'q1', properties: { time: Date.parse(at.at), ...properties }, geometry: { coordinates: [0, 0, 10] } },
    ],
  });

test.each([
  [{ mag: 'n/a', title: 'M 7.4 - Demo Trench' }, 'high', 'M7.4 earthquake'],
  [{ mag: null, title: 'M ? - Demo Trench' }, 'medium', 'earthquake of unknown magnitude'],
  [{ mag: 5.2, alert: 'RED' }, 'critical', 'M5.2 earthquake'],
  [{ mag: 5.2, alert: 4 }, 'medium', 'M5.2 earthquake'],
  [{ mag: 5.2, alert: 'pending' }, 'low', 'M5.2 earthquake'],
])('a quake with %j is %s', async (properties, severity, title) => {
  const { data } = await parseOf(usgsEarthquakes, quakeFeed(properties));
  expect(usgsEarthquakes.records?.(data)).toMatchObject([{ severity, title }]);
});

test('min_magnitude does not hide a quake of unknown magnitude', async () => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, usgsEarthquakes, [quakeFeed({ mag: null })], at);
  const answer = await callsOn(dataDir)(getNaturalDisasters, { dataset: 'earthquakes', min_magnitude: 7 });
  expect(answer.data.earthquakes.earthquakes).toMatchObject([{ id: 'q1' }]);
});

test('a dose rate in another unit costs its station, which is named', async () => {
  const { data, missing } = await parseEdited(bfsStations, ['µSv/h', 'mSv/h']);
  expect(data).toMatchObject([{ locationName: 'Freiburg' }]);
  expect(missing).toContain('DEZ9901 (its value is in "mSv/h"');
});
