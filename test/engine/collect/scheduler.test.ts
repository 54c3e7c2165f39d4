import { expect, test } from 'bun:test';
import { once } from 'node:events';
import { catalogue } from '../../../src/app/catalogue.ts';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { collect } from '../../../src/engine/collect/collect.ts';
import { makeDue, plannedRun } from '../../../src/engine/collect/schedule.ts';
import { Scheduler, type SchedulerOptions } from '../../../src/engine/collect/scheduler.ts';
import { runInWorker } from '../../../src/engine/collect/worker-process.ts';
import { nextTurn } from '../../../src/lib/time/pacing.ts';
import { HOUR, MINUTE, SECOND } from '../../../src/lib/time/time.ts';
import { until } from '../../support/commands.ts';
import { exampleProvider, exampleSource, rowsNamed } from '../../support/example-source.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { standIn } from '../../support/stand-in.ts';

const NOW = Date.parse('2026-03-01T12:00:00Z');
const ignore = (): void => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** A new scheduler each time, as after a restart. */
async function tickAt(
  now: number,
  options: Pick<SchedulerOptions, 'store' | 'run'> & { sources: Source[] },
): Promise<void> {
  const scheduler = new Scheduler({ ...options, sources: () => options.sources, clock: () => now, log });
  scheduler.tick();
  await scheduler.idle();
}

test('a source runs when it is due, and a restart does not bring that forward', async () => {
  const provider = standIn(() => Response.json({ rows: rowsNamed('a') }));
  const dataDir = emptyDataDir();
  const counts: number[] = [];
  for (const now of [NOW, NOW + 59 * MINUTE, NOW + HOUR]) {
    const routing = { offline: false, mirror: provider.url };
    const run: SchedulerOptions['run'] = (source) =>
      collect(dataDir, source, { catalogue, routing, keys: {}, clock: () => now });
    await tickAt(now, { store: dataDir.data, sources: [exampleSource()], run });
    counts.push(provider.requests.length);
  }
  expect(counts).toEqual([1, 1, 2]);
});

test('at most three sources run at once, and one for each provider', async () => {
  const sources = [...'aabcde'].map((id, at) =>
    exampleSource({ id: `${id}/${at}`, provider: { ...exampleProvider, id } }),
  );
  const running: string[] = [];
  const seen: string[][] = [];
  await tickAt(NOW, {
    store: emptyDataDir().data,
    sources,
    async run({ provider }) {
      running.push(provider.id);
      seen.push([...running]);
      await nextTurn();
      running.splice(running.indexOf(provider.id), 1);
      return { status: 'unchanged', rows: 1, ledgerEntries: 0 };
    },
  });
  expect(seen).toHaveLength(6);
  expect(Math.max(...seen.map(({ length }) => length))).toBe(3);
  expect(seen.filter((ids) => new Set(ids).size < ids.length)).toEqual([]);
});

test('a heavy source runs alone, and other work is told to give way meanwhile', async () => {
  const sources = [...'ABc'].map((id) =>
    exampleSource({ id, provider: { ...exampleProvider, id }, isLarge: id === 'A', runsModel: id === 'B' }),
  );
  const events: string[] = [];
  const scheduler = new Scheduler({
    store: emptyDataDir().data,
    sources: () => sources,
    clock: () => NOW,
    log,
    makeRoom: () => events.push('room'),
    async run({ id }, { turnToParse }) {
      await turnToParse();
      events.push(`${id} starts`);
      await nextTurn();
      events.push(`${id} ends`);
      return { status: 'unchanged', rows: 1, ledgerEntries: 0 };
    },
  });
  scheduler.untilCrowded.addEventListener('abort', () => events.push('give way'));
  scheduler.tick();
  expect(scheduler.untilCrowded.aborted).toBe(true);
  await scheduler.idle();
  expect(events.join(', ')).toBe('give way, room, A starts, A ends, room, B starts, B ends, c starts, c ends');
  expect(scheduler.untilCrowded.aborted).toBe(false);
});

test('other work gives way to three runs at once, but not for ever', async () => {
  const sources = [...'abc'].map((id) => exampleSource({ id, provider: { ...exampleProvider, id } }));
  const ending = Promise.withResolvers<void>();
  let now = NOW;
  const scheduler = new Scheduler({
    store: emptyDataDir().data,
    sources: () => sources,
    clock: () => now,
    log,
    run: () => ending.promise.then(() => ({ status: 'unchanged', rows: 1, ledgerEntries: 0 })),
  });
  const isCrowdedAfter = (minutes: number): boolean => {
    now = NOW + minutes * MINUTE;
    scheduler.tick();
    return scheduler.untilCrowded.aborted;
  };
  expect([0, 9, 10].map(isCrowdedAfter)).toEqual([true, true, false]);
  ending.resolve();
  await scheduler.stop();
});

test.each([
  ['light', 'heavy', 3 * SECOND],
  ['heavy', 'light', MINUTE],
  ['heavy', 'news', MINUTE],
])('a %s run that keeps its turn holds up a %s one only for a while', async (first, second, patience) => {
  const news = { domain: 'news', every: 15 * MINUTE, runsModel: true } as const;
  const sourceOf = (id: string) =>
    exampleSource({ id, provider: { ...exampleProvider, id }, isLarge: id === 'heavy', ...(id === 'news' && news) });
  const [sources, parsing, ending] = [[sourceOf(first)], [] as string[], Promise.withResolvers<void>()];
  let now = NOW;
  const scheduler = new Scheduler({
    store: emptyDataDir().data,
    sources: () => sources,
    clock: () => now,
    log,
    async run({ id }, { turnToParse }) {
      await turnToParse();
      parsing.push(id);
      await ending.promise;
      return { status: 'unchanged', rows: 1, ledgerEntries: 0 };
    },
  });
  async function parsingAfter(ms: number): Promise<string[]> {
    now = NOW + ms;
    scheduler.tick();
    await nextTurn();
    return parsing;
  }
  await parsingAfter(0);
  sources.push(sourceOf(second));
  expect(await parsingAfter(patience - 1)).toEqual([first]);
  expect(await parsingAfter(patience)).toEqual([first, second]);
  ending.resolve();
  await scheduler.stop();
});

test.each([
  ['crashes', 'process.exit(3)', 30_000, 'exit code 3'],
  ['hangs', 'for (;;);', 200, 'was stopped after'],
])('a worker that %s is reported and backed off', async (_, script, deadlineMs, message) => {
  const dataDir = emptyDataDir();
  const job = {
    dataDirPath: dataDir.path,
    source: { id: 'example', domain: 'news' } as const,
    routing: { offline: true },
  };
  await tickAt(NOW, {
    store: dataDir.data,
    sources: [exampleSource()],
    run: (_source, { signal }) => runInWorker(job, { signal, deadlineMs, command: [process.execPath, '-e', script] }),
  });
  expect(dataDir.data.sourceFailures.of('example')).toMatchObject({
    retryAt: NOW + MINUTE,
    error: expect.stringContaining(message),
  });
});

test('a worker that dies before reading its job is reported by its exit code', async () => {
  // More than a pipe holds, so that the write is still waiting when the worker ends.
  const job = {
    dataDirPath: 'x'.repeat(1_000_000),
    source: { id: 'example', domain: 'news' } as const,
    routing: { offline: true },
  };
  const options = { signal: new AbortController().signal, command: [process.execPath, '-e', 'process.exit(3)'] };
  await expect(runInWorker(job, options)).rejects.toThrow('exit code 3');
});

test('a run that is asked for during a run follows it at once', async () => {
  const dataDir = emptyDataDir();
  const source = exampleSource();
  const provider = standIn(() => {
    if (provider.requests.length === 1) makeDue(dataDir.data, source, NOW);
    return Response.json({ rows: rowsNamed('a') });
  });
  const options = { catalogue, routing: { offline: false, mirror: provider.url }, keys: {}, clock: () => NOW };
  await tickAt(NOW, { store: dataDir.data, sources: [source], run: () => collect(dataDir, source, options) });
  expect(provider.requests).toHaveLength(2);
  expect(plannedRun(dataDir.data, source, NOW).at).toBe(NOW + HOUR);
});

test('a stream that is asked to run connects again, and the run of a removed source ends', async () => {
  const store = emptyDataDir().data;
  const stream = exampleSource({ id: 'stream', stream: {} as never });
  let sources = [stream, exampleSource()];
  const events: string[] = [];
  const scheduler = new Scheduler({
    store,
    sources: () => sources,
    clock: () => NOW,
    log,
    async run({ id }, { signal }) {
      events.push(`${id} starts`);
      await once(signal, 'abort');
      events.push(`${id} ends`);
      throw new Error('Killed.');
    },
  });
  scheduler.tick();
  sources = [stream];
  makeDue(store, stream, NOW);
  scheduler.tick();
  await until(() => events.length === 5);
  expect(events.slice(2).sort()).toEqual(['example ends', 'stream ends', 'stream starts']);
  await scheduler.stop();
  expect(store.sourceFailures.of('stream')).toBeUndefined();
});
