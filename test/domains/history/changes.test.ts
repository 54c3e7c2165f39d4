import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { DataUnavailable } from '../../../src/core/dataset/status.ts';
import { getChanges } from '../../../src/domains/history/tools/get-changes.ts';
import { copyDatabases } from '../../../src/store/formats.ts';
import { statusOf } from '../../support/calls.ts';
import { emptyDataDir, tempPath } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';
import { archive, dayIso, gauges, opsOf, register, wire } from './support.ts';

test('a cursor gives each addition, revision and removal once', async () => {
  const { learn, call } = archive();
  await learn(register, 1, ['a', 'b']);
  const first = await call(getChanges);
  expect(first).toMatchObject({ changes: [{ backfill: true }, { backfill: true }], coverageStart: dayIso(1) });

  await learn(register, 2, [{ key: 'a', severity: 'high' }, 'c']);
  const second = await call(getChanges, { cursor: first.cursor });
  expect(opsOf(second)).toEqual(['revised a', 'added c', 'removed b']);
  expect(second.changes[0]).toEqual({ op: 'revised', changed: ['severity'], record: expect.any(Object) });
  expect(await call(getChanges, { cursor: second.cursor })).toMatchObject({ changes: [], hasMore: false });
});

test('since goes by the time learned, and a cursor also brings what is back-dated', async () => {
  const { learn, call } = archive();
  await learn(wire, 1, ['old']);
  await learn(wire, 5, ['new']);
  const { cursor } = await call(getChanges);
  await learn(gauges, 2, ['late']);
  expect(opsOf(await call(getChanges))).toEqual(['added new']);
  expect(opsOf(await call(getChanges, { since: dayIso(2) }))).toEqual(['added new', 'added late']);
  expect(opsOf(await call(getChanges, { cursor }))).toEqual(['added late']);
});

test('pages of any size and filter add up to the whole, in order', async () => {
  const { learn, call } = archive();
  const sources = [wire, gauges];
  const rows = Array.from({ length: 24 }, (_, at) => ({
    key: `r${at}`,
    countries: [['IR'], ['IR', 'OM'], [], ['OM'], ['CL']][at % 5] ?? [],
    source: sources[at % 2] ?? wire,
  }));
  for (const [at, { source, ...row }] of rows.entries()) await learn(source, at, [row]);

  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 30 }),
    fc.subarray(['IR', 'OM', 'CL']),
    fc.subarray(['news', 'hazards']),
    async (limit, countries, domains) => {
      const filters = { limit, countries, domains };
      let page = await call(getChanges, { ...filters, since: dayIso(0) });
      const read = opsOf(page);
      while (page.hasMore) {
        page = await call(getChanges, { ...filters, cursor: page.cursor });
        read.push(...opsOf(page));
      }
      const wanted = rows
        .filter((row) => countries.length === 0 || row.countries.some((code) => countries.includes(code)))
        .filter(({ source }) => domains.length === 0 || domains.includes(source.domain));
      expect(read).toEqual(wanted.map(({ key }) => `added ${key}`));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 30 });
});

test('as_of hides what was learned later, and its cursor leads on to that', async () => {
  const { learn, call } = archive();
  await learn(wire, 1, ['a']);
  await learn(wire, 3, ['b']);
  const then = await call(getChanges, { as_of: dayIso(2) });
  expect(opsOf(then)).toEqual(['added a']);
  expect(opsOf(await call(getChanges, { cursor: then.cursor }))).toEqual(['added b']);
  await expect(call(getChanges, { as_of: dayIso(0) })).rejects.toThrow(`begin at ${dayIso(1)}`);
});

test('a cursor that is malformed, foreign or from after a restore says how to resume', async () => {
  const { learn, call, dataDir } = archive();
  await learn(wire, 1, ['a']);
  const copy = tempPath();
  copyDatabases(dataDir.path, copy);
  const early = (await call(getChanges)).cursor;
  await learn(wire, 2, ['b']);
  const { cursor } = await call(getChanges);
  await expect(call(getChanges, { cursor: cursor.slice(0, -1) })).rejects.toThrow(/is not a cursor.*send since/);
  await expect(call(getChanges, { cursor, since: dayIso(1) })).rejects.toThrow('not both');
  await expect(archive().call(getChanges, { cursor })).rejects.toThrow(/another data folder.*send since/);

  const restored = archive(emptyDataDir(copy));
  await expect(restored.call(getChanges, { cursor })).rejects.toThrow(/restored.*send since/);
  await restored.learn(wire, 3, ['x', 'y']);
  await expect(restored.call(getChanges, { cursor })).rejects.toThrow(/restored.*send since/);
  expect(opsOf(await restored.call(getChanges, { cursor: early }))).toEqual(['added x', 'added y']);
});

test('no changes is not calm where a source is down, off or absent', async () => {
  const { learn, call } = archive();
  await expect(call(getChanges)).rejects.toBeInstanceOf(DataUnavailable);
  await learn(gauges, 1, ['a']);
  await learn(wire, 9, ['b']);
  const answer = await call(getChanges, { domains: ['hazards', 'sanctions', 'economy'] });
  expect(answer.changes).toEqual([]);
  expect(answer.dataStatus.datasets).toMatchObject([
    { id: 'ledger/hazards', state: 'stale', hint: `Recorded since ${dayIso(1)}. Stale: gauges.` },
    { id: 'ledger/sanctions', state: 'pending' },
    { id: 'ledger/economy', state: 'not_covered' },
  ]);

  const without = await call(getChanges, { since: dayIso(0) }, { choice: { disable: ['wire'] } });
  expect(opsOf(without)).toEqual(['added a']);
  expect(statusOf(without, 'ledger/news')?.state).toBe('unconfigured');
});

test('the route follows the demo', async () => {
  const server = await testServer();
  const path = '/api/memory/v1/get-changes?domains=hazards&countries=Iran';
  const { body } = await server.request(path);
  expect(JSON.stringify(body.changes)).toContain('Bandar Abbas');
  expect((await server.request(`${path}&cursor=${body.cursor}`)).body.changes).toEqual([]);
  expect((await server.request(`${path}&cursor=5`)).status).toBe(400);
});
