import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import { buildCatalogue } from '../../../src/core/catalogue.ts';
import type { Tool } from '../../../src/core/operation/operation.ts';
import { getChanges } from '../../../src/domains/history/tools/get-changes.ts';
import { getIntelTimeline } from '../../../src/domains/history/tools/get-intel-timeline.ts';
import { searchIntelHistory } from '../../../src/domains/history/tools/search-intel-history.ts';
import { prepareDemo } from '../../../src/engine/collect/demo.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { callsOn } from '../../support/calls.ts';
import { runProgram } from '../../support/commands.ts';
import { emptyDataDir, pruneAsServed } from '../../support/folders.ts';
import {
  archive,
  dayIso,
  dayTime,
  gauges,
  keysOf,
  opsOf,
  recordSource,
  register,
  smallCatalogue,
  wire,
} from './support.ts';

const MINUTES = 1 / 1440;
const countOf = ({ data }: DataDir, table: string): unknown =>
  data.database.query(`SELECT count(*) FROM ${table}`).values()[0]?.[0];

function readAt(
  dataDir: DataDir,
  source: typeof wire,
  day: number,
): { keys: string[] | undefined; hint: string | undefined } {
  const reader = new Reader(dataDir.data, {
    choice: { enable: [], disable: [], commercial: false, keys: {} },
    offline: true,
  });
  const { reading, located } = reader.read(source, { now: dayTime(999), asOf: dayTime(day) });
  return {
    keys: reading.ok ? (reading.data as { key: string }[]).map(({ key }) => key) : undefined,
    hint: located.status.hint,
  };
}

test('keeps every version for two days, one an hour for a week, then one a day; of sanctions lists, all', async () => {
  const { learn, dataDir } = archive();
  const days = [1, 1.25, 1.5, 15, 15 + 45 * MINUTES, 15.25, 19, 19 + 45 * MINUTES, 20];
  for (const [at, day] of days.entries()) for (const source of [wire, register]) await learn(source, day, [`v${at}`]);
  expect(await pruneAsServed(dataDir, smallCatalogue)).toEqual({ entries: 0, versions: 3 });

  expect(days.flatMap((day) => readAt(dataDir, wire, day).keys)).toEqual([
    'v0',
    'v0',
    'v0',
    'v3',
    'v3',
    'v5',
    'v6',
    'v7',
    'v8',
  ]);
  expect(readAt(dataDir, wire, 1.3).hint).toContain(`The version of ${dayIso(1.25)} has been thinned away`);
  expect(readAt(dataDir, wire, 1.1).hint).toBeUndefined();
  expect(days.flatMap((day) => readAt(dataDir, register, day).keys)).toEqual(days.map((_, at) => `v${at}`));
  expect(await pruneAsServed(dataDir, smallCatalogue)).toEqual({ entries: 0, versions: 0 });
});

test("counts back from each dataset's newest version, and obeys a provider's own limit", async () => {
  const { learn, dataDir } = archive();
  const brief = recordSource('brief', 'news', { provider: { ...wire.provider, keepDays: 2 } });
  await learn(gauges, 1, ['idle']);
  for (const day of [1, 5, 190]) for (const source of [wire, brief]) await learn(source, day, [`d${day}`]);
  await pruneAsServed(
    dataDir,
    buildCatalogue([{ name: 'news', datasets: [wire, gauges, brief], tools: [], routes: [] }]),
  );
  expect(readAt(dataDir, gauges, 2).keys).toEqual(['idle']);
  expect([2, 10].map((day) => readAt(dataDir, wire, day).keys)).toEqual([undefined, ['d5']]);
  expect(readAt(dataDir, brief, 189).keys).toBeUndefined();
  expect(dataDir.data.ledger.after(0, 9).map(({ record }) => record.id)).toEqual([
    'gauges:idle',
    'wire:d190',
    'brief:d190',
  ]);
});

test('keeps every version of a sanctions list for ten years', async () => {
  const { learn, dataDir } = archive();
  for (const day of [1, 2, 400, 3000, 3700]) await learn(register, day, [`d${day}`]);
  await pruneAsServed(dataDir, smallCatalogue);
  expect([1, 2, 400, 3000].map((day) => readAt(dataDir, register, day).keys?.[0])).toEqual([
    undefined,
    'd2',
    'd400',
    'd3000',
  ]);
});

test('as_of in pruned time says that it was pruned, and before the first version that there was none', async () => {
  const { learn, call, dataDir } = archive();
  await learn(gauges, 100, ['young']);
  for (const day of [1, 5, 190]) await learn(wire, day, [`d${day}`]);
  await pruneAsServed(dataDir, smallCatalogue);
  expect(readAt(dataDir, wire, 2).hint).toContain('has been pruned');
  expect(readAt(dataDir, gauges, 2).hint).not.toContain('pruned');
  await expect(call(getIntelTimeline, { domain: 'news', as_of: dayIso(2) })).rejects.toThrow('has been pruned');
  const { dataStatus } = await call(getIntelTimeline, { domain: 'news', as_of: dayIso(5) });
  expect(dataStatus.datasets).toMatchObject([{ state: 'partial', hint: expect.stringContaining('has been pruned') }]);
});

test('an old record that its source still lists is kept, and is not announced again', async () => {
  const { learn, call, dataDir } = archive();
  for (const source of [wire, register]) {
    await learn(source, 1, ['lasting', 'passing', { key: 'revised', title: 'Before', countries: ['CL'] }]);
    await learn(source, 2, ['lasting', { key: 'revised', title: 'Before', countries: ['CL'] }]);
    await learn(source, 200, ['lasting', { key: 'revised', title: 'After', countries: ['CL'] }]);
  }
  expect((await pruneAsServed(dataDir, smallCatalogue)).entries).toBe(1);
  const then = await call(getIntelTimeline, { domain: 'news', as_of: dayIso(100) });
  expect(then).toMatchObject({ records: [{ title: 'Before' }, { title: 'lasting' }], coverageStart: dayIso(20) });

  const { cursor } = await call(getChanges);
  for (const source of [wire, register]) await learn(source, 201, ['lasting', 'new']);
  expect(opsOf(await call(getChanges, { cursor }))).toEqual(['added new', 'added new', 'removed revised']);
});

test('a cursor is refused once changes after it are pruned, and since resumes', async () => {
  const { learn, call, dataDir } = archive();
  await learn(wire, 1, ['lasting']);
  await learn(gauges, 1, ['other']);
  const behind = (await call(getChanges)).cursor;
  await learn(wire, 2, [
    'lasting',
    ...Array.from({ length: 450 }, (_, at) => ({ key: `lost${at}`, countries: ['CL'] })),
  ]);
  const abreast = (await call(getChanges, { since: dayIso(3) })).cursor;
  await learn(wire, 50, ['lasting', 'new']);
  await pruneAsServed(dataDir, smallCatalogue, 30);

  await expect(call(getChanges, { cursor: behind })).rejects.toThrow(/older than what is kept.*send since/);
  expect(opsOf(await call(getChanges, { cursor: behind, domains: 'hazards' }))).toEqual([]);
  expect(opsOf(await call(getChanges, { cursor: abreast }))).toEqual(['added new']);
  const resumed = await call(getChanges, { since: dayIso(0), limit: 1 });
  expect(opsOf(await call(getChanges, { cursor: resumed.cursor }))).toEqual(['added other', 'added new']);
  expect(['ledger_heads', 'ledger_words', 'ledger_countries'].map((table) => countOf(dataDir, table))).toEqual([
    3, 3, 0,
  ]);
});

test('retract hides every version of a record, and collecting does not bring it back', async () => {
  const { learn, call, dataDir } = archive();
  await learn(wire, 1, [{ key: 'urn:x', title: 'False rumour' }, 'true']);
  await learn(wire, 2, [{ key: 'urn:x', title: 'False rumour spreads' }]);
  expect(await runProgram(dataDir.path, ['retract', 'wire:urn:x'])).toMatchObject({
    code: 0,
    stdout: 'Retracted wire:urn:x: False rumour spreads',
  });
  await learn(wire, 3, [{ key: 'urn:x', title: 'False rumour again' }]);
  await learn(wire, 4, [{ key: 'renamed', formerKeys: ['urn:x'] }]);

  expect(opsOf(await call(getChanges, { since: dayIso(0) }))).toEqual(['added true']);
  expect(keysOf((await call(searchIntelHistory, { query: 'rumour', as_of: dayIso(1) })).records)).toEqual([]);
  expect((await runProgram(dataDir.path, ['retract', 'wire:urn:x'])).stdout).toContain('already');
  expect(await runProgram(dataDir.path, ['retract', 'urn:x'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no record'),
  });
});

test.each([
  ['news-feeds', 'get_news_intelligence', 'Sudan army and rebels agree truce after talks', 'agree truce after talks'],
  ['usgs-earthquakes', 'get_natural_disasters', 'Ovalle', 'Ovalle'],
])('a record of %s that is retracted leaves %s too', async (dataset, toolName, query, text) => {
  const dataDir = emptyDataDir();
  await prepareDemo(dataDir, { ...catalogue, sources: catalogue.sources.filter(({ id }) => id === dataset) });
  const call = callsOn(dataDir);
  const shown = async (): Promise<string> => JSON.stringify(await call(catalogue.tools.get(toolName) as Tool));
  expect(await shown()).toContain(text);
  const { records } = await call(searchIntelHistory, { query });
  for (const { id, title } of records) if (title.includes(text)) dataDir.data.write(() => dataDir.data.retract(id, 0));
  expect(await shown()).not.toContain(text);
});
