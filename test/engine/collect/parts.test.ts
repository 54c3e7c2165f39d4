import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import { inTurn } from '../../../src/core/dataset/parts.ts';
import { collect } from '../../../src/engine/collect/collect.ts';
import { makeDue, plannedRun } from '../../../src/engine/collect/schedule.ts';
import { readText } from '../../../src/formats/documents.ts';
import { DAY, HOUR, MINUTE, toIso } from '../../../src/lib/time/time.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { exampleProvider, exampleSource, rowsNamed } from '../../support/example-source.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { hang, standIn } from '../../support/stand-in.ts';

const NOW = Date.parse('2026-03-01T12:00:00Z');
const choice = { enable: [], disable: [], commercial: false, keys: {} };

/** A daily source with one request for each of `parts`, which are `<host>/<name>`. */
function setUp(parts: readonly string[], manyPublishers = false) {
  const source = exampleSource({
    provider: { ...exampleProvider, manyPublishers },
    every: DAY,
    fetch: ({ tryDownload }) =>
      inTurn(parts, (part) => tryDownload({ name: part.split('/')[1] ?? '', url: `https://${part}`, timeoutMs: 300 })),
    parse: (documents) => ({
      data: rowsNamed(...documents.map(readText)),
      observedAt: undefined,
      missing: documents.length < parts.length ? 'Parts are missing.' : undefined,
    }),
  });
  const faults = new Map<string, number | 'hangs'>();
  const nameOf = ({ url }: Request): string => url.slice(-1);
  const provider = standIn((request) => {
    const fault = faults.get(nameOf(request));
    return fault === 'hangs' ? hang(request) : new Response(nameOf(request), { status: fault });
  });
  const dataDir = emptyDataDir();
  const routing = { offline: false, mirror: provider.url };
  return {
    source,
    store: dataDir.data,
    faults,
    /** Gives the parts that were asked for. */
    async runAt(now: number): Promise<string> {
      await collect(dataDir, source, { catalogue, routing, keys: {}, clock: () => now, isScheduled: true });
      return provider.requests.splice(0).map(nameOf).join('');
    },
    readAt: (now: number, asOf?: number) =>
      new Reader(dataDir.data, { choice, offline: false }).read(source, { now, asOf }),
  };
}

const atApi = (names: string): string[] => [...names].map((name) => `api.example/${name}`);

test('a retry asks only for what is missing, is as old as its oldest part, and leaves the schedule alone', async () => {
  const { source, store, faults, runAt, readAt } = setUp(atApi('abc'));
  faults.set('b', 503);
  expect(await runAt(NOW)).toBe('abc');
  expect(plannedRun(store, source, NOW)).toMatchObject({ kind: 'missing', at: NOW + 5 * MINUTE });
  expect(await runAt(NOW + 5 * MINUTE)).toBe('b');
  expect(store.snapshots.versionAt(source.id)?.fetchedAt).toBe(NOW);
  expect(plannedRun(store, source, NOW + 5 * MINUTE)).toMatchObject({ kind: 'missing', at: NOW + 15 * MINUTE });

  faults.clear();
  const later = NOW + 2 * HOUR;
  expect(await runAt(later)).toBe('b');
  const { located, reading } = readAt(later);
  expect(located.status).toMatchObject({ state: 'ok', fetchedAt: toIso(NOW) });
  expect(reading).toMatchObject({ data: rowsNamed('a', 'b', 'c'), fetchedAt: NOW });
  expect(readAt(later, NOW + HOUR).reading).toMatchObject({ state: 'partial', data: rowsNamed('a', 'c') });
  expect(readAt(NOW + 3.5 * HOUR).reading.state).toBe('stale');
  expect(plannedRun(store, source, later)).toMatchObject({ kind: 'whole', at: NOW + DAY });
  expect(await runAt(NOW + DAY)).toBe('abc');
});

test('a part that is gone waits an hour, and a run that is asked for is whole', async () => {
  const { source, store, faults, runAt } = setUp(atApi('ab'));
  faults.set('b', 404);
  await runAt(NOW);
  expect(plannedRun(store, source, NOW).at).toBe(NOW + HOUR);
  makeDue(store, source, NOW + MINUTE);
  expect(await runAt(NOW + MINUTE)).toBe('ab');
});

test('a run that is partial although every download worked is not retried', async () => {
  const dataDir = emptyDataDir();
  const source = exampleSource({ every: DAY });
  const { url: mirror } = standIn(() => Response.json({ rows: rowsNamed('a'), missing: 'Left out 1 bad row.' }));
  await collect(dataDir, source, { catalogue, routing: { offline: false, mirror }, keys: {}, clock: () => NOW });
  expect(plannedRun(dataDir.data, source, NOW).at).toBe(NOW + DAY);
});

test('two timeouts in a row end a run, and two parts that always hang do not hide the rest', async () => {
  const { faults, runAt, readAt } = setUp(atApi('abcdef'));
  for (const name of 'acd') faults.set(name, 'hangs');
  expect(await runAt(NOW)).toBe('abcd');
  expect(await runAt(NOW + 5 * MINUTE)).toBe('aef');
  expect(readAt(NOW + 5 * MINUTE).reading).toMatchObject({ state: 'partial', data: rowsNamed('b', 'e', 'f') });
});

test('among many publishers, only the host that hangs is given up', async () => {
  const { faults, runAt } = setUp(['x.example/a', 'y.example/b', 'x.example/c', 'x.example/d', 'z.example/e'], true);
  for (const name of 'abcd') faults.set(name, 'hangs');
  expect(await runAt(NOW)).toBe('abce');
});
