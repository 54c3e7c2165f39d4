import { expect, test } from 'bun:test';
import { Type } from '@sinclair/typebox';
import { buildCatalogue } from '../../../src/core/catalogue.ts';
import { defineTool } from '../../../src/core/operation/operation.ts';
import { HOUR, toIso } from '../../../src/lib/time/time.ts';
import { DataDir } from '../../../src/store/data-dir.ts';
import { addAccount, resultOf } from '../../support/accounts.ts';
import type { Json } from '../../support/calls.ts';
import { exampleSource, rowsNamed } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { type Sending, testServer } from '../../support/server.ts';

const START = Date.parse('2026-03-01T00:00:00Z');
const source = exampleSource();

/** A server whose clock stands still, and a second connection to its folder, as another process would have. */
async function start() {
  const world = { now: START, runs: 0 };
  const tool = defineTool({
    name: 'get_rows',
    toolset: 'meta',
    title: '',
    description: '',
    access: 'free-account',
    input: {
      signed: Type.Optional(Type.Boolean()),
      least: Type.Optional(Type.Number()),
      only: Type.Optional(Type.String()),
    },
    output: Type.Object({ ids: Type.Array(Type.String()), for: Type.Optional(Type.String()) }),
    reads: [source],
    run({ signed, only }, context) {
      world.runs++;
      const reading = context.read(source);
      const ids = reading.ok ? reading.data.map(({ id }) => id) : [];
      return { ids: ids.filter((id) => !only || id === only), for: signed ? context.caller.id : undefined };
    },
  });
  const catalogue = buildCatalogue([{ name: 'research', datasets: [source], tools: [tool], routes: [] }]);
  const server = await testServer({ dataDir: emptyDataDir(), app: { catalogue, clock: () => world.now } });
  const other = new DataDir(server.dataDir.path);
  const publish = (id: string): Promise<unknown> =>
    ingest(other, source, [documentOf('rows.json', { rows: rowsNamed(id) })], { at: toIso(++world.now) });
  await publish('a');
  const call = async (args = {}, sending?: Sending): Promise<Json> =>
    resultOf(await server.call('get_rows', args, sending));
  const callWritten = async (args: string): Promise<Json> =>
    resultOf(
      await server.post(
        `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_rows","arguments":${args}}}`,
      ),
    );
  return { world, server, other, publish, call, callWritten, [Symbol.dispose]: () => other[Symbol.dispose]() };
}

test('a repeated call is computed once, and charged each time', async () => {
  using running = await start();
  const { world, server, call } = running;
  const account = await addAccount(server, 'free');
  const answers = await Promise.all(Array.from({ length: 7 }, () => call({}, account)));
  expect(answers.filter(({ ids }) => ids)).toHaveLength(5);
  const { runs } = world;
  await call();
  expect(world.runs).toBe(runs);
});

test('wrong arguments are refused although right ones like them were just answered', async () => {
  using running = await start();
  const { call, callWritten } = running;
  for (const [right, wrong] of [
    [{ least: null }, '{"least":1e999}'],
    [{ least: 1 }, '{"least":1,"most":2}'],
  ] as const) {
    expect([(await call(right)).ids, (await call(right)).ids]).toEqual([['a'], ['a']]);
    expect((await callWritten(wrong)).code).toBe(-32602);
  }
});

test('arguments that JSON writes alike do not share an answer', async () => {
  using running = await start();
  const { world, callWritten } = running;
  const found: string[][] = [];
  for (const only of ['1e999', 'null', '1e999', 'null']) found.push((await callWritten(`{"only":${only}}`)).ids);
  expect(found).toEqual([[], ['a'], [], ['a']]);
  expect(world.runs).toBe(2);
});

test('a kept answer ends with a publish by another process', async () => {
  using running = await start();
  const { publish, call } = running;
  expect([(await call()).ids, (await call()).ids]).toEqual([['a'], ['a']]);
  await publish('b');
  expect((await call()).ids).toEqual(['b']);
});

test('a kept answer ends by the millisecond that its data goes stale, and when the clock is set back', async () => {
  using running = await start();
  const { world, call } = running;
  const lastFresh = world.now + 3 * HOUR;
  const states: string[] = [];
  for (const offset of [-200, -200, -100, 1, 1, 5000, 5000, -100]) {
    world.now = lastFresh + offset;
    states.push((await call()).dataStatus.datasets[0].state);
  }
  expect(states).toEqual(['ok', 'ok', 'ok', 'stale', 'stale', 'stale', 'stale', 'ok']);
});

test('an answer that depends on its caller is never given to another', async () => {
  using running = await start();
  const { server, call } = running;
  for (const account of [await addAccount(server, 'pro'), await addAccount(server, 'pro')])
    expect((await call({ signed: true }, account)).for).toBe(`user:${account.user.id}`);
});

test("another process's change to a limit or a key applies to the very next request", async () => {
  using running = await start();
  const { server, other, call } = running;
  const account = await addAccount(server, 'pro');
  expect((await call({}, account)).ids).toEqual(['a']);
  await other.state.planLimits.set({ plan: 'pro', period: 'daily', calls: 1 });
  expect((await call({}, account)).code).toBe(-32029);
  const [key] = await other.state.keys.liveOf(account.user.id);
  await other.state.keys.revoke(key?.id ?? '', START);
  expect((await call({}, account)).code).toBe(-32001);
});

test('a revocation applies to a request that comes in the same turn as the one before it', async () => {
  using running = await start();
  const { server, other } = running;
  const { user, as: key } = await addAccount(server, 'pro');
  const [{ id } = { id: '' }] = await other.state.keys.liveOf(user.id);
  const identify = (): Promise<unknown> => server.access.authenticator.identify({ key, address: 'local' });
  expect(await identify()).toMatchObject({ plan: 'pro' });
  await other.state.keys.revoke(id, START);
  await expect(identify()).rejects.toThrow('revoked');
});
