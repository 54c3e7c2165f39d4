import { expect, test } from 'bun:test';
import { Type } from '@sinclair/typebox';
import { catalogue } from '../../../src/app/catalogue.ts';
import { defineDerived, type Source, soleInput } from '../../../src/core/dataset/dataset.ts';
import { defineJournal } from '../../../src/core/dataset/journal.ts';
import type { RecordDraft } from '../../../src/core/dataset/record.ts';
import { runSource } from '../../../src/engine/collect/run.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { exampleSource, type Rows, rowsNamed } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const timeOf = (hour: number): string => `2026-03-01T${hour}:00Z`;
const reply = (rows: object[]) => [documentOf('rows.json', { rows })];
const readerOf = ({ data }: DataDir): Reader =>
  new Reader(data, { choice: { enable: [], disable: [], commercial: false, keys: {} }, offline: true });
const readAt = (dataDir: DataDir, source: Source, hour: number) =>
  readerOf(dataDir).read(source, { now: Date.parse(timeOf(23)), asOf: Date.parse(timeOf(hour)) });

const released = exampleSource({ records: undefined });
const renamed: Source = { ...released, schema: Type.Array(Type.Object({ id: Type.String(), name: Type.String() })) };
const upgraded: Source = { ...renamed, upgrades: [(rows: Rows) => rows.map(({ id, title }) => ({ id, name: title }))] };

async function releasedDataDir(): Promise<DataDir> {
  const dataDir = emptyDataDir();
  await ingest(dataDir, released, reply(rowsNamed('a')), { at: timeOf(10) });
  return dataDir;
}

test('what an earlier release stored is upgraded for readers and for the next run', async () => {
  const dataDir = await releasedDataDir();
  const carrying: Source = { ...upgraded, parse: (_, { previous }) => ({ data: previous, observedAt: undefined }) };
  await ingest(dataDir, carrying, reply([]), { at: timeOf(11) });
  for (const hour of [10, 11])
    expect(readAt(dataDir, upgraded, hour).reading).toMatchObject({ state: 'ok', data: [{ name: 'a' }] });
});

test('what cannot be read is failed, and never empty', async () => {
  const dataDir = await releasedDataDir();
  expect(readAt(dataDir, renamed, 10).located.status).toMatchObject({
    state: 'failed',
    hint: expect.stringContaining('/0/name'),
  });
  await ingest(dataDir, upgraded, reply([{ id: 'a', name: 'a' }]), { at: timeOf(11) });
  expect(readAt(dataDir, released, 11).located.status).toMatchObject({
    state: 'failed',
    hint: expect.stringContaining('newer release'),
  });
});

test('a journal that cannot be read is failed, and not blank', async () => {
  const dataDir = emptyDataDir();
  const declared = { id: 'notes', inputs: { released }, blank: [] as unknown[], advance: () => ['note'] };
  const datasets = [released, defineJournal({ ...declared, schema: Type.Array(Type.String()) })];
  const now = Date.parse(timeOf(10));
  const input = { documents: reply(rowsNamed('a')) };
  await runSource(dataDir.data, {
    catalogue: { ...catalogue, datasets },
    source: released,
    origin: 'import',
    fetchedAt: now,
    force: true,
    input,
  });
  const changed = defineJournal({ ...declared, schema: Type.Array(Type.Number()) });
  expect(readerOf(dataDir).read(changed, { now }).reading).toEqual({ ok: false, state: 'failed' });
});

test("our own rewording is no revision, and a provider's change after it names only its own field", async () => {
  const dataDir = emptyDataDir();
  async function publish(hour: number, rows: Rows, wording: Pick<RecordDraft, 'severity' | 'summary'>): Promise<void> {
    const records = (all: Rows): RecordDraft[] =>
      all.map(({ id, title }) => ({ key: id, category: 'row', title, countries: [], ...wording }));
    const source = exampleSource({ records });
    const findings = { domain: 'analysis', publisher: 'Us', records } as const;
    const found = defineDerived({
      id: 'found',
      inputs: { source },
      derive: (inputs) => soleInput(inputs.source).data,
      findings,
    });
    const known = { ...catalogue, datasets: [source, found] };
    const fetchedAt = Date.parse(timeOf(hour));
    await runSource(dataDir.data, {
      catalogue: known,
      source,
      origin: 'import',
      fetchedAt,
      force: true,
      input: { documents: reply(rows) },
    });
  }
  const [before, after] = [
    { severity: 'low', summary: 'Old words' },
    { severity: 'high', summary: 'New words' },
  ] as const;
  await publish(10, rowsNamed('a', 'b', 'c'), before);
  await publish(11, rowsNamed('a', 'b'), before);
  await publish(12, [...rowsNamed('a', 'c'), { id: 'b', title: 'changed' }], after);
  const revisions = dataDir.data.ledger.after(0, 100).filter(({ op }) => op === 'revised');
  expect(revisions.map(({ record, changed }) => [record.id, changed])).toEqual([
    ['example:b', ['title']],
    ['found:b', ['title']],
  ]);
});
