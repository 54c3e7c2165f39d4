import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { ships } from '../../../src/domains/maritime/datasets/ships.ts';
import { aisMessages, type Report } from '../../../src/domains/maritime/model/ais/message.ts';
import type { Picture } from '../../../src/domains/maritime/model/ais/picture.ts';
import { Tracker } from '../../../src/domains/maritime/model/ais/tracker.ts';
import { getVesselSnapshot } from '../../../src/domains/maritime/routes/maritime.ts';
import { collect } from '../../../src/engine/collect/collect.ts';
import { readText } from '../../../src/formats/documents.ts';
import { MINUTE, toIso } from '../../../src/lib/time/time.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { callsOn } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';
import { rows } from '../../support/rows.ts';
import { socketStandIn } from '../../support/socket-stand-in.ts';

const START = Date.parse('2026-06-10T09:00:00Z');

type Timed = [minute: number, frame: string];

function frame(minute: number, MMSI: number, Message: object): Timed {
  const time_utc = `${toIso(START + minute * MINUTE)
    .slice(0, 19)
    .replace('T', ' ')}.25 +0000 UTC`;
  return [minute, JSON.stringify({ MetaData: { MMSI, ShipName: `SHIP ${MMSI}   `, time_utc }, Message })];
}
const at = (minute: number, mmsi: number, Latitude: number, Longitude: number, Sog = 12): Timed =>
  frame(minute, mmsi, { PositionReport: { Latitude, Longitude, Sog, Cog: 360, TrueHeading: 511 } });
const typed = (minute: number, mmsi: number, Type: number): Timed => frame(minute, mmsi, { ShipStaticData: { Type } });
/** A ship at anchor in the Strait of Hormuz, which shows that the receiver there works. */
const witness = (from: number, to: number): Timed[] =>
  Array.from({ length: (to - from) / 5 + 1 }, (_, step) => at(from + step * 5, 9, 26.3, 56.3, 0));

const reportsIn = (frames: string[]): Report[] =>
  rows().read(
    { name: 'frames' },
    frames.map((text) => JSON.parse(text) as never),
    aisMessages,
  );

function hear(frames: Timed[], previous?: Picture): Picture {
  const tracker = new Tracker(previous);
  const inOrder = frames.toSorted(([a], [b]) => a - b).map(([, message]) => message);
  for (const report of reportsIn(inOrder)) tracker.hear(report);
  return tracker.snapshot().data;
}

const goneAndBack = [at(0, 1, 26.5, 56.5), at(70, 1, 26.4, 56.7)];

test('a dark ship is reported where it fell silent, for ten minutes', () => {
  expect(hear([...witness(0, 75), ...goneAndBack]).darkShips).toEqual([
    {
      mmsi: '1',
      name: 'SHIP 1',
      location: { latitude: 26.5, longitude: 56.5 },
      silentFrom: START,
      heardAgainAt: START + 70 * MINUTE,
      heardAgainIn: { latitude: 26.4, longitude: 56.7 },
    },
  ]);
  expect(hear([...witness(0, 85), ...goneAndBack]).darkShips).toEqual([]);
});

test('our own gap, a silent receiver, a moored ship and a short pause are not ships going dark', () => {
  const beforeTheGap = hear([...witness(0, 5), at(0, 1, 26.5, 56.5)]);
  expect(hear([...witness(70, 75), at(70, 1, 26.4, 56.7)], beforeTheGap).darkShips).toEqual([]);
  const elsewhere = Array.from({ length: 15 }, (_, step) => at(step * 5, 8, 52, 4));
  expect(hear([...witness(0, 20), ...elsewhere, ...witness(65, 75), ...goneAndBack]).darkShips).toEqual([]);
  expect(hear([...witness(0, 75), at(0, 1, 26.5, 56.5, 0), at(70, 1, 26.5, 56.5)]).darkShips).toEqual([]);
  expect(hear([...witness(0, 65), at(0, 1, 26.5, 56.5), at(60, 1, 26.4, 56.7)]).darkShips).toEqual([]);
});

test('a passage counts once, by its kind, across a reconnection, and for 24 hours', () => {
  const passage = [typed(0, 1, 84), at(0, 1, 26.5, 56), at(60, 1, 26.5, 56.3), at(120, 1, 26.5, 56.6)];
  const first = hear([...witness(0, 120), ...passage]);
  expect(first.crossings).toEqual([{ chokepoint: 'hormuz_strait', mmsi: 1, kind: 'tanker', at: START + 60 * MINUTE }]);

  const second = hear([at(140, 1, 26.5, 56.7), at(200, 1, 26.5, 57)], first);
  expect(second.crossings).toHaveLength(1);
  expect(second.chokepoints.hormuz_strait?.reception[0]).toEqual({ from: START, to: START + 120 * MINUTE });
  expect(hear([at(1700, 8, 52, 4)], second)).toMatchObject({ crossings: [], chokepoints: {} });
});

test('zones need two vessels in 30 minutes, and "not available" is no value', () => {
  const picture = hear([
    ...[at(0, 1, 52.5, 4.5), at(40, 2, 52.2, 4.2), at(40, 3, 52.4, 4.6, 102.3), typed(40, 3, 35)],
    ...[at(40, 4, 10, 10), at(40, 5, 91, 181), at(40, 6, 0, 0)],
  ]);
  expect(picture.vessels).toBe(3);
  expect(picture.zones).toEqual([{ cell: '52,4', location: { latitude: 52.3, longitude: 4.4 }, count: 2 }]);
  expect(picture.militaryVessels).toEqual([
    { mmsi: '3', name: 'SHIP 3', lat: 52.4, lon: 4.6, shipType: 35, timestamp: START + 40 * MINUTE },
  ]);
});

test('a message from the future or without a time costs only itself, and traffic is still compared with the day before', async () => {
  const dataDir = emptyDataDir();
  const file = (frames: Timed[]) => [documentOf('a.jsonl', frames.map(([, text]) => text).join('\n'))];
  const day = (start: number): Timed[] => [...witness(start, start + 70), at(start + 70, 1, 26.5, 56.5)];
  await ingest(dataDir, ships, file(day(0)), { at: toIso(START + 70 * MINUTE) });

  const undated: Timed = [0, at(0, 2, 26.5, 56.5)[1].replace('2026-06-10 09', '0001-01-01 00')];
  const now = toIso(START + 1515 * MINUTE);
  const frames = [undated, at(99_999, 3, 26.5, 56.5), ...day(1440), at(1510, 4, 26.5, 56.6)];
  expect(await tryIngest(dataDir, ships, file(frames), { at: now })).toMatchObject({ rows: 3, skipped: { count: 2 } });
  const { snapshot } = await callsOn(dataDir, { now })(getVesselSnapshot);
  expect(snapshot.densityZones).toMatchObject([{ vessels: 3, deltaPct: 50 }]);
});

function listenTo(dataDir: DataDir, mirror: string): ReturnType<typeof collect> {
  const hurried = { ...ships, stream: { ...ships.stream, warmUp: 200, maxSilence: 1000 } } as Source;
  const clock = (): number => Date.parse('2026-06-10T10:15:00Z');
  return collect(dataDir, hurried, {
    catalogue,
    routing: { offline: false, mirror },
    keys: { AISSTREAM_API_KEY: 'secret-key' },
    clock,
  });
}

test('a refused key and a silent stream are failures, and store nothing', async () => {
  const refusing = socketStandIn((socket) => socket.send('{"error":"Api Key Is Not Valid"}'));
  expect(await listenTo(emptyDataDir(), refusing.url)).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('AISSTREAM_API_KEY'),
  });

  const dataDir = emptyDataDir();
  const silent = socketStandIn((socket) => socket.send('{"MessageType":"SubscriptionConfirmation"}'));
  expect(await listenTo(dataDir, silent.url)).toMatchObject({ status: 'failed' });
  expect(dataDir.data.snapshots.versionAt(ships.id)).toBeUndefined();
});

describeRecordings('real messages', () => {
  const frames = (): string[] => readText(recording('aisstream', 'messages.jsonl')).trim().split('\n');

  test('are read with their values', () => {
    const reports = reportsIn(frames());
    expect([
      reports.length,
      reports.filter((one) => one?.fix).length,
      reports.filter((one) => one?.shipType !== undefined).length,
    ]).toEqual([60, 53, 7]);
    expect(reports.filter((one) => one?.fix && one.fix.heading === undefined)).toHaveLength(29);
    expect(reports[0]).toMatchObject({ mmsi: 244810900, name: 'KOSTRA 2', at: Date.parse('2026-06-10T10:12:15Z') });
  });

  test('become a snapshot through a WebSocket, as text or binary frames', async () => {
    const server = socketStandIn((socket) =>
      frames().map((line, index) => socket.send(index % 2 ? line : Buffer.from(line))),
    );
    const dataDir = emptyDataDir();
    expect(await listenTo(dataDir, server.url)).toMatchObject({ status: 'published' });
    expect(JSON.parse(server.subscriptions[0]?.message ?? '')).toMatchObject({ APIKey: 'secret-key' });
    expect(dataDir.data.snapshots.dataAt(ships)).toMatchObject({
      messages: 60,
      vessels: 53,
      darkShips: [],
    });
  });
});
