import { describe, expect, test } from 'bun:test';
import { join } from 'node:path';
import { Type } from '@sinclair/typebox';
import { catalogue } from '../../../src/app/catalogue.ts';
import { checkPruning } from '../../../src/app/diagnosis/server-checks.ts';
import { defineDerived } from '../../../src/core/dataset/dataset.ts';
import { defineJournal } from '../../../src/core/dataset/journal.ts';
import type { LanguageModel } from '../../../src/core/ports/language-model.ts';
import { composeJournals } from '../../../src/engine/collect/journals.ts';
import { prune } from '../../../src/engine/collect/prune.ts';
import { runSource } from '../../../src/engine/collect/run.ts';
import { plannedRun } from '../../../src/engine/collect/schedule.ts';
import { DAY, HOUR, MINUTE, toIso } from '../../../src/lib/time/time.ts';
import { ProviderClient } from '../../../src/outbound/downloads/provider-client.ts';
import { exportBundle } from '../../../src/store/bundles/export.ts';
import { newSigningKey } from '../../../src/store/bundles/format.ts';
import { importBundle } from '../../../src/store/bundles/import.ts';
import { verifyBundle } from '../../../src/store/bundles/reading.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { timeline } from '../../../src/store/ledger/timeline.ts';
import { trustedTime } from '../../../src/store/snapshots/clock-jumps.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { exampleProvider, exampleSource } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, tempPath } from '../../support/folders.ts';
import { standIn } from '../../support/stand-in.ts';

// The clock is right, then far ahead, then right again.
const BEFORE = Date.parse('2026-03-01T12:00:00Z');
const AHEAD = BEFORE + 30 * DAY;
const AFTER = BEFORE + 10 * MINUTE;

const source = exampleSource({
  records: (rows) =>
    rows.map(({ id, title }) => ({ key: id, category: 'row', title, countries: ['CL'], severity: 'info' })),
});
const noting = { inputs: { source }, schema: Type.Unknown(), blank: [] as number[] };
const advanced = defineJournal({ id: 'advanced', ...noting, advance: (_, { previous, now }) => [...previous, now] });
const composed = defineJournal({
  id: 'composed',
  ...noting,
  compose: async (_, { previous, now }) => [...previous, now],
});
const found = defineDerived({
  id: 'found',
  inputs: { source },
  derive: (readings) => (readings.source.ok ? readings.source.data : []),
  findings: { domain: 'analysis', publisher: 'Us', records: (rows) => source.records?.(rows) ?? [] },
});
const small = { ...catalogue, datasets: [source, advanced, composed, found] };
const readerOf = ({ data }: DataDir): Reader =>
  new Reader(data, { choice: { enable: [], disable: [], commercial: false, keys: {} }, offline: false });

async function fetchAt(
  dataDir: DataDir,
  fetchedAt: number,
  titles: Record<string, string>,
  issued?: string,
): Promise<void> {
  const rows = Object.entries(titles).map(([id, title]) => ({ id, title }));
  const input = { download: async () => documentOf('rows.json', { rows, issued }), keys: {} };
  const run = { catalogue: small, source, origin: 'live', fetchedAt, force: false, input } as const;
  expect(await runSource(dataDir.data, run)).not.toHaveProperty('error');
}

async function wentAhead(): Promise<DataDir> {
  const dataDir = emptyDataDir();
  await fetchAt(dataDir, BEFORE, { a: 'a1' });
  await fetchAt(dataDir, AHEAD, { a: 'a2', b: 'b1' });
  return dataDir;
}

const scopeOf = (domain: 'research' | 'analysis' = 'research', asOf?: number) => ({
  domains: [domain],
  barred: [],
  asOf,
});

function titlesSince({ data }: DataDir, since: number, scope = scopeOf()): string[] {
  return data.changes.page(scope, { start: { since }, limit: 9 }).entries.map(({ record }) => record.title);
}

test('a version from the future is stale, and its source is due at once', async () => {
  const dataDir = await wentAhead();
  expect(readerOf(dataDir).locate(source, { now: AFTER }).status.state).toBe('stale');
  expect(plannedRun(dataDir.data, source, AFTER).at).toBeLessThanOrEqual(AFTER);
});

test('after the next run, what was learned meanwhile is in the past, and cursors still hold', async () => {
  const dataDir = await wentAhead();
  const { data } = dataDir;
  const cursor = data.changes.cursorAt(data.ledger.lastSeq());
  await fetchAt(dataDir, AFTER, { a: 'a2', b: 'b1' });
  await fetchAt(dataDir, AFTER + HOUR, { a: 'a2', b: 'b1', c: 'c1' });

  for (const domain of ['research', 'analysis'] as const) {
    expect(titlesSince(dataDir, BEFORE + 1, scopeOf(domain))).toEqual(['a2', 'b1', 'c1']);
    expect(titlesSince(dataDir, AFTER, scopeOf(domain))).toEqual(['c1']);
  }
  const since = (from: string) => data.changes.page(scopeOf(), { start: { cursor: from }, limit: 9 }).entries;
  const cursorThen = data.changes.page(scopeOf('research', AFTER), { start: { since: 0 }, limit: 9 }).cursor;
  for (const from of [cursor, cursorThen]) expect(since(from)).toMatchObject([{ record: { title: 'c1' } }]);
  for (const country of [undefined, 'CL']) {
    const { entries } = timeline(data, scopeOf('research', AFTER), { country, to: AFTER, limit: 9 });
    expect(entries.map(({ record }) => record.title)).toEqual(['b1', 'a2']);
  }
  expect(data.ledger.learnedBetween(source.id, BEFORE, AFTER)).toHaveLength(2);
});

const pruneAt = ({ data }: DataDir, now: number): ReturnType<typeof prune> =>
  prune(data, small, now, { keepDays: 8, keepSanctionsDays: 8 });

/** A fetch a day, each with a row of its own. `providerTime` is the date in the reply. */
async function collectDaily(
  dataDir: DataDir,
  from: number,
  days: number,
  providerTime = (time: number) => time,
): Promise<void> {
  for (let time = from; time < from + days * DAY; time += DAY) {
    await fetchAt(dataDir, time, { [time]: 'row' }, toIso(providerTime(time)));
    await pruneAt(dataDir, time);
  }
}

describe('pruning after a jump of a year', () => {
  const [start, jumped] = [BEFORE - 6 * DAY, BEFORE + 365 * DAY];
  const isWhole = ({ data }: DataDir): boolean =>
    data.snapshots.firstVersion(source.id)?.fetchedAt === start && data.ledger.after(0, 1)[0]?.seq === 1;

  test('deletes nothing for as long as the providers disagree, and goes on once the clock is right', async () => {
    const dataDir = emptyDataDir();
    await collectDaily(dataDir, start, 7);
    await collectDaily(dataDir, jumped, 12, () => BEFORE);
    expect(isWhole(dataDir)).toBeTrue();
    expect(checkPruning(dataDir, jumped + 12 * DAY)).toMatchObject({
      verdict: 'warning',
      text: expect.stringContaining('paused'),
    });

    await collectDaily(dataDir, AFTER, 1);
    expect([isWhole(dataDir), checkPruning(dataDir, AFTER).verdict]).toEqual([true, 'ok']);
    await collectDaily(dataDir, AFTER + DAY, 4);
    expect(isWhole(dataDir)).toBeFalse();
  });

  test('resumes a week after a long stop, which the providers confirm', async () => {
    const dataDir = emptyDataDir();
    await collectDaily(dataDir, start, 7);
    await collectDaily(dataDir, jumped, 7);
    expect(isWhole(dataDir)).toBeTrue();
    await collectDaily(dataDir, jumped + 7 * DAY, 2);
    expect(dataDir.data.snapshots.firstVersion(source.id)?.fetchedAt).toBe(jumped);
  });

  test('trusts only the time before the jump, even before anything is written', async () => {
    const dataDir = emptyDataDir();
    await collectDaily(dataDir, start, 7);
    expect(trustedTime(dataDir.data, jumped)).toBe(BEFORE);
  });
});

test('a file that was ingested while the clock was ahead does not hide a later one', async () => {
  const dataDir = emptyDataDir();
  for (const [time, title] of [
    [BEFORE, 'a1'],
    [AHEAD, 'a2'],
    [AFTER, 'a3'],
  ] as const) {
    const input = { documents: [documentOf('rows.json', { rows: [{ id: 'a', title }] })] };
    await runSource(dataDir.data, {
      catalogue: small,
      source,
      origin: 'import',
      fetchedAt: time,
      ingestedAt: time,
      force: false,
      input,
    });
  }
  expect(readerOf(dataDir).read(source, { now: AFTER }).reading).toMatchObject({
    state: 'ok',
    data: [{ title: 'a3' }],
  });
  const learned = dataDir.data.ledger.learnedBetween(source.id, 0, AFTER - 1);
  expect(learned).toMatchObject([{ title: 'a2', learnedAt: AFTER - 1 }]);
});

test("a clock that is behind the provider's dates changes none of those stored", async () => {
  const dataDir = emptyDataDir();
  await fetchAt(dataDir, AHEAD, { a: 'a1' }, toIso(AHEAD));
  await fetchAt(dataDir, BEFORE, { a: 'a1' });
  expect(dataDir.data.snapshots.versionAt(source.id)?.fetchedAt).toBe(AHEAD);
});

test('journals go on from their last version before the jump', async () => {
  const dataDir = emptyDataDir();
  const reader = readerOf(dataDir);
  for (const now of [BEFORE, AHEAD, AFTER]) {
    await fetchAt(dataDir, now, { a: 'a1' });
    await composeJournals(small, { store: dataDir.data, reader, model: {} as LanguageModel, now });
  }
  reader.refresh();
  for (const journal of [advanced, composed]) {
    expect(reader.read(journal, { now: AFTER }).reading).toMatchObject({ data: [BEFORE, AFTER] });
  }
});

async function deliver(outside: DataDir, inside: DataDir, now: number, since?: string): Promise<string> {
  const file = join(tempPath(), 'bundle');
  await exportBundle(outside.data, file, { datasets: [source.id], since, signingKey: newSigningKey(), now });
  return (await importBundle(inside.data, await verifyBundle(file, 1e9), now)).cursor;
}

test('a receiver of bundles recovers too', async () => {
  const [outside, inside] = [await wentAhead(), emptyDataDir()];
  const cursor = await deliver(outside, inside, AFTER - MINUTE);
  await fetchAt(outside, AFTER, { a: 'a3', b: 'b1' });
  const next = await deliver(outside, inside, AFTER, cursor);
  expect(readerOf(inside).read(source, { now: AFTER }).reading).toMatchObject({ state: 'ok', fetchedAt: AFTER });
  expect(titlesSince(inside, AFTER)).toEqual(['a3']);

  await fetchAt(outside, AHEAD - DAY, { a: 'a3', b: 'b2' });
  await deliver(outside, inside, AHEAD + DAY, next);
  expect(titlesSince(inside, AFTER)).toEqual(['a3', 'b2']);
});

test.each([
  ['at once', AFTER],
  ['after the wrong date has passed', AHEAD + DAY],
])("a bundle from a sender that has recovered, delivered %s, gives the sender's history", async (_, now) => {
  const [outside, inside] = [await wentAhead(), emptyDataDir()];
  await fetchAt(outside, AFTER, { a: 'a3', b: 'b1' });
  await deliver(outside, inside, now);
  expect(titlesSince(inside, 0, scopeOf('research', AFTER))).toEqual(['a1', 'a2', 'b1', 'a3']);
  expect(titlesSince(inside, AFTER)).toEqual(['a3']);
});

test('a pause that a provider asked for does not last until the wrong date', async () => {
  const provider = standIn(() => new Response('', { status: 429 }));
  const { state } = emptyDataDir();
  const sendAt = (now: number) =>
    new ProviderClient(state, { offline: false, mirror: provider.url }, () => now).send(exampleProvider, {
      name: 'rows.json',
      url: 'https://api.example/rows.json',
    });
  await expect(sendAt(AHEAD)).rejects.toThrow('429');
  provider.respond = () => new Response('ok');
  expect((await sendAt(AFTER)).status).toBe(200);
  provider.respond = () => new Response('', { status: 429 });
  await expect(sendAt(AFTER + MINUTE)).rejects.toThrow('429');
  await expect(sendAt(AFTER + MINUTE + 1)).rejects.toThrow('asked us to wait');
});
