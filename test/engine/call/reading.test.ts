import { Database } from 'bun:sqlite';
import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { Type } from '@sinclair/typebox';
import { buildCatalogue } from '../../../src/core/catalogue.ts';
import { type Dataset, defineDerived, earlier, type Source } from '../../../src/core/dataset/dataset.ts';
import { orNull, rowsOf } from '../../../src/core/dataset/reading.ts';
import { defineSnapshotTool, type Tool } from '../../../src/core/operation/operation.ts';
import { ALL_STORED } from '../../../src/engine/collect/findings.ts';
import { runSource } from '../../../src/engine/collect/run.ts';
import { HOUR } from '../../../src/lib/time/time.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { callsOn, statusOf } from '../../support/calls.ts';
import { exampleProvider, exampleSource, rowsNamed } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const at = (hour: number): string => `2026-03-01T${hour}:00:00.000Z`;
const first = exampleSource({ maxContentAge: 6 * HOUR });
const second = exampleSource({ id: 'other', provider: { ...exampleProvider, id: 'other', terms: 'opt-in' } });
const merged = defineDerived({
  id: 'merged',
  inputs: { first, second },
  derive: (inputs) => [...rowsOf(inputs.first), ...rowsOf(inputs.second)].map(({ id }) => id),
  findings: {
    domain: 'analysis',
    publisher: 'Us',
    records: (ids) => [{ key: ids.join('+'), category: 'pair', title: 'A pair', countries: [], severity: 'low' }],
  },
});

function toolOn(dataset: Dataset, gap?: string): Tool {
  return defineSnapshotTool({
    name: 'read',
    toolset: 'meta',
    title: 'Read',
    description: '',
    access: 'free',
    input: {},
    labels: { value: Type.Any() },
    reads: [dataset],
    run(_, context) {
      const value = orNull(context.read(dataset), (data) => data);
      if (gap) context.notCovered(dataset, gap);
      return { value };
    },
  });
}

const store = (dataDir: DataDir, source: Source, hour: number, ids: string, issued?: string) =>
  ingest(dataDir, source, [documentOf('rows.json', { rows: rowsNamed(...ids), issued })], { at: at(hour) });

test('a missing input makes the answer stale, but one that the operator left off does not', async () => {
  const dataDir = emptyDataDir();
  await store(dataDir, first, 12, 'a');
  const pending = await callsOn(dataDir, { now: at(13) })(toolOn(merged));
  expect([pending.data.value, pending.stale, statusOf(pending, 'merged')?.state]).toEqual([['a'], true, 'partial']);

  const off = await callsOn(dataDir, { now: at(13), choice: { enable: [] } })(toolOn(merged));
  expect([off.stale, off.dataStatus.origin]).toEqual([false, 'import']);
  expect(statusOf(off, 'other')).toMatchObject({
    state: 'unconfigured',
    hint: expect.stringContaining('--enable other'),
  });
});

test('the oldest input dates the whole, and old content is stale however new the fetch', async () => {
  const dataDir = emptyDataDir();
  await store(dataDir, second, 19, 'b');
  await store(dataDir, first, 20, 'a', at(13));
  const answer = await callsOn(dataDir, { now: at(20) })(toolOn(merged));
  expect([answer.cached_at, answer.stale, statusOf(answer, 'other')?.state]).toEqual([at(19), true, 'ok']);
  expect(statusOf(answer, 'example')?.hint).toContain('published nothing since');
});

test('as_of gives what was known then, and refuses a time before the first version', async () => {
  const dataDir = emptyDataDir();
  await store(dataDir, first, 10, 'a');
  await store(dataDir, first, 20, 'b');
  const call = callsOn(dataDir, { now: at(20) });
  const then = await call(toolOn(first), { as_of: at(11) });
  expect([then.data.value, then.stale, then.dataStatus.asOf]).toEqual([rowsNamed('a'), false, at(11)]);
  expect((await call(toolOn(first), { as_of: at(19) })).stale).toBe(true);
  await expect(call(toolOn(first), { as_of: '2026-03-01T09:59Z' })).rejects.toThrow(`is from ${at(10)}`);
});

test('what another process publishes is in the next answer', async () => {
  const dataDir = emptyDataDir();
  const call = callsOn(dataDir, { now: at(12) });
  await store(dataDir, first, 10, 'a');
  expect((await call(toolOn(merged))).data.value).toEqual(['a']);
  await store(emptyDataDir(dataDir.path), first, 11, 'b');
  expect((await call(toolOn(merged))).data.value).toEqual(['b']);
});

test('a damaged snapshot is reported, and the other inputs still answer', async () => {
  const dataDir = emptyDataDir();
  await store(dataDir, first, 12, 'a');
  await store(dataDir, second, 12, 'b');
  using database = new Database(join(dataDir.path, 'data.db'));
  database.run("UPDATE snapshots SET zstd_json = x'00' WHERE dataset = 'example'");
  const answer = await callsOn(dataDir, { now: at(12) })(toolOn(merged));
  expect([answer.data.value, answer.stale, statusOf(answer, 'example')?.state]).toEqual([['b'], true, 'failed']);
});

test('a derived dataset can read the past and the ledger, and neither spoils its status', async () => {
  const trend = defineDerived({
    id: 'trend',
    inputs: { now: first, before: earlier(first, 2 * HOUR) },
    derive: ({ now, before }, { recordsOf }) => ({
      now: rowsOf(now).length,
      before: orNull(before, ({ length }) => length),
      recent: recordsOf(first, HOUR).map(({ title }) => title),
    }),
  });
  const dataDir = emptyDataDir();
  await store(dataDir, first, 10, 'a');
  await store(dataDir, first, 12, 'abc');
  const call = callsOn(dataDir, { now: at(12) });
  expect((await call(toolOn(trend))).data.value).toEqual({ now: 3, before: 1, recent: ['b', 'c'] });
  const early = await call(toolOn(trend), { as_of: at(11) });
  expect([early.data.value, early.stale]).toEqual([{ now: 1, before: null, recent: ['a'] }, false]);
});

test('only sound data can show that something is not covered', async () => {
  const dataDir = emptyDataDir();
  await store(dataDir, first, 10, 'a');
  const stateAt = async (hour: number) =>
    statusOf(await callsOn(dataDir, { now: at(hour) })(toolOn(first, 'No Tuvalu.')), 'example');
  expect(await stateAt(11)).toMatchObject({ state: 'not_covered', hint: 'No Tuvalu.' });
  expect(await stateAt(20)).toMatchObject({ state: 'stale' });
});

test("a derived dataset's findings reach the ledger once", async () => {
  const catalogue = buildCatalogue([{ name: 'analysis', datasets: [first, second, merged], tools: [], routes: [] }]);
  const { data } = emptyDataDir();
  for (const [source, hour, id] of [
    [first, 10, 'a'],
    [second, 11, 'b'],
    [second, 12, 'b'],
  ] as const) {
    const input = { documents: [documentOf('rows.json', { rows: rowsNamed(id) })] };
    await runSource(data, {
      catalogue,
      source,
      origin: 'import',
      fetchedAt: Date.parse(at(hour)),
      force: false,
      input,
    });
  }
  expect(data.ledger.after(0, 9).map(({ record }) => record.id)).toEqual([
    'example:a',
    'merged:a',
    'other:b',
    'merged:a+b',
  ]);
});

test("a clock that stands still, as the demo's does, does not keep every as_of in memory", () => {
  const reader = new Reader(emptyDataDir().data, ALL_STORED);
  const now = Date.parse(at(12));
  const locate = (asOf: number): object => reader.locate(first, { now, asOf });
  const earliest = locate(0);
  expect(locate(0)).toBe(earliest);
  for (let asOf = 1; asOf <= 5000; asOf++) locate(asOf);
  expect(locate(0)).not.toBe(earliest);
});
