import { expect, test } from 'bun:test';
import { Type } from '@sinclair/typebox';
import type { ServerWebSocket } from 'bun';
import pino from 'pino';
import { buildCatalogue } from '../../../src/core/catalogue.ts';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import type { Provider } from '../../../src/core/dataset/provider.ts';
import type { Stream } from '../../../src/core/dataset/stream.ts';
import { collect } from '../../../src/engine/collect/collect.ts';
import type { CollectOptions } from '../../../src/engine/collect/options.ts';
import { plannedRun } from '../../../src/engine/collect/schedule.ts';
import { Scheduler } from '../../../src/engine/collect/scheduler.ts';
import { defineStream } from '../../../src/formats/message-lines.ts';
import { HOUR, MINUTE } from '../../../src/lib/time/time.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { until } from '../../support/commands.ts';
import { documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';
import { socketStandIn } from '../../support/socket-stand-in.ts';

const NOW = Date.parse('2026-03-01T12:00:00Z');
const provider: Provider = {
  id: 'ticker',
  name: 'Ticker',
  hosts: ['ticker.example'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: '',
  attribution: '',
  redistributable: true,
  key: { variables: ['TICKER_KEY'], required: true },
  pace: { gapMs: 0 },
};

function ticker(changes: Partial<Stream<number[], number>> = {}): Source<number[]> {
  return defineStream({
    id: 'ticker',
    provider,
    domain: 'markets',
    schema: Type.Array(Type.Integer()),
    every: 10,
    maxFetchAge: HOUR,
    health: { minRows: 1, maxShrink: 1 },
    countRows: (ticks) => ticks.length,
    stream: {
      url: 'wss://ticker.example/v1',
      subscription: (keys) => `key ${keys.TICKER_KEY}`,
      maxSilence: MINUTE,
      warmUp: 20,
      refusalIn: (message) => (typeof message === 'string' && message.startsWith('no') ? message : undefined),
      messages: {
        from: Type.Union([Type.Number(), Type.Literal('ping')]),
        read: (message: number | 'ping') => (message === 'ping' ? undefined : message),
      },
      listen(previous = []) {
        const ticks = [...previous];
        return { hear: (tick) => ticks.push(tick), snapshot: () => ({ data: [...ticks], observedAt: undefined }) };
      },
      ...changes,
    },
  });
}

function optionsFor(mirror: string, changes: Partial<CollectOptions> = {}): CollectOptions {
  const keys = { TICKER_KEY: 'secret-key' };
  return { catalogue: buildCatalogue([]), routing: { offline: false, mirror }, keys, clock: () => NOW, ...changes };
}

function stored({ data: { snapshots } }: DataDir): unknown {
  return snapshots.dataAt({ id: 'ticker', schema: Type.Unknown() });
}

test('subscribes through the mirror, and reads text and binary frames', async () => {
  const server = socketStandIn((socket) => socket.cork(() => [socket.send('1'), socket.send(Buffer.from('2'))]));
  const dataDir = emptyDataDir();
  expect(await collect(dataDir, ticker(), optionsFor(server.url))).toMatchObject({ status: 'published', rows: 2 });
  expect(stored(dataDir)).toEqual([1, 2]);
  expect(server.subscriptions).toEqual([{ path: '/ticker.example/v1', message: 'key secret-key' }]);
});

test('keeps publishing until the socket closes, and then keeps the last snapshot', async () => {
  const dataDir = emptyDataDir();
  const server = socketStandIn(async (socket) => {
    for (const ticks of [[1], [1, 2], [1, 2, 3]]) {
      socket.send(String(ticks.length));
      await until(() => Bun.deepEquals(stored(dataDir), ticks));
    }
    socket.close(1011, 'bye');
  });
  const outcome = await collect(dataDir, ticker(), optionsFor(server.url, { isScheduled: true, clock: Date.now }));
  expect(outcome).toMatchObject({ status: 'failed', error: 'Ticker closed the connection (1011 bye).' });
  expect(stored(dataDir)).toEqual([1, 2, 3]);
});

test('an open socket that brings no data is a failure', async () => {
  const server = socketStandIn((socket) => socket.send('"ping"'));
  const dataDir = emptyDataDir();
  const outcome = await collect(dataDir, ticker({ maxSilence: 60 }), optionsFor(server.url));
  expect(outcome).toMatchObject({ status: 'failed', error: 'Ticker sent no data for 1 s.' });
  expect(stored(dataDir)).toBeUndefined();
});

test('a refusal is stored without the key, and each one doubles the wait', async () => {
  const server = socketStandIn((socket) => socket.send('"no such key: secret-key"'));
  const [dataDir, source] = [emptyDataDir(), ticker()];
  for (const minutes of [1, 2, 4]) {
    await collect(dataDir, source, optionsFor(server.url));
    expect(plannedRun(dataDir.data, source, NOW).at).toBe(NOW + minutes * MINUTE);
  }
  expect(dataDir.data.sourceFailures.of('ticker')?.error).toBe('no such key: [TICKER_KEY]');
});

test('a snapshot that acceptance rejects ends the connection', async () => {
  const server = socketStandIn((socket) => socket.send('1.5'));
  const outcome = await collect(emptyDataDir(), ticker(), optionsFor(server.url, { isScheduled: true }));
  expect(outcome).toMatchObject({ status: 'rejected', error: expect.stringContaining('Expected integer') });
});

test('does not connect offline, or for a host that the provider does not declare', async () => {
  const server = socketStandIn((socket) => socket.send('1'));
  const offline = optionsFor(server.url, { routing: { offline: true, mirror: server.url } });
  expect(await collect(emptyDataDir(), ticker(), offline)).toMatchObject({
    error: expect.stringContaining('--offline'),
  });
  expect(await collect(emptyDataDir(), ticker({ url: 'wss://other.example/' }), optionsFor(server.url))).toMatchObject({
    error: 'wss://other.example is not an address that Ticker is known to use.',
  });
  expect(server.subscriptions).toEqual([]);
});

test('the scheduler reconnects after the backoff, and a stream holds up no other source', async () => {
  const sockets: ServerWebSocket<string>[] = [];
  const server = socketStandIn((socket) => sockets.push(socket));
  const dataDir = emptyDataDir();
  const fetched = ['a', 'b', 'c'].map(
    (id): Source => ({ ...ticker(), id, provider: { ...provider, id }, stream: undefined }),
  );
  const started: string[] = [];
  let now = NOW;
  const clock = (): number => now;
  const scheduler = new Scheduler({
    store: dataDir.data,
    sources: () => [ticker(), ...fetched],
    clock,
    log: pino({ level: 'silent' }),
    run(source, { signal }) {
      started.push(source.id);
      if (source.stream) return collect(dataDir, source, optionsFor(server.url, { isScheduled: true, clock }));
      return new Promise((_, reject) => signal.addEventListener('abort', reject));
    },
  });
  scheduler.tick();
  expect(started).toEqual(['ticker', 'a', 'b', 'c']);
  await until(() => sockets.length === 1);
  sockets[0]?.close();
  await until(() => Boolean(dataDir.data.sourceFailures.of('ticker')?.error));

  now += MINUTE - 1;
  scheduler.tick();
  expect(started).toHaveLength(4);
  now += 1;
  scheduler.tick();
  await until(() => sockets.length === 2);
  sockets[1]?.close();
  await scheduler.stop();
});

test('a file of messages is played to the same listener', async () => {
  const at = { at: '2026-03-01' };
  expect(await ingest(emptyDataDir(), ticker(), [documentOf('a.jsonl', '1\r\n"ping"\n\n2\n')], at)).toEqual([1, 2]);
  const outcomeOf = (text: string) => tryIngest(emptyDataDir(), ticker(), [documentOf('a.jsonl', text)], at);
  expect(await outcomeOf('1\n"no such key"')).toMatchObject({ error: 'no such key' });
  expect(await outcomeOf('1\n{"a\n2\n')).toMatchObject({
    rows: 2,
    skipped: { rows: ['row 2 of a.jsonl (it is not JSON)'] },
  });
  expect(await outcomeOf('1\n2\n{"a')).toMatchObject({ error: 'a.jsonl: it is cut off in its last line.' });
  expect(await outcomeOf('1\n{}\n{}\n{}\n')).toMatchObject({
    error: expect.stringContaining('3 of its 4 rows are bad'),
  });
});

test('an odd message costs only itself, and marks only the next snapshot', async () => {
  const dataDir = emptyDataDir();
  const gaps: unknown[] = [];
  const server = socketStandIn(async (socket) => {
    for (const [messages, ticks] of [
      [
        ['1', '<odd>', '2'],
        [1, 2],
      ],
      [['3'], [1, 2, 3]],
    ] as const) {
      socket.cork(() => messages.map((message) => socket.send(message)));
      await until(() => Bun.deepEquals(stored(dataDir), ticks));
      gaps.push(dataDir.data.snapshots.versionAt('ticker')?.missing);
    }
    socket.close();
  });
  await collect(dataDir, { ...ticker(), every: 500 }, optionsFor(server.url, { isScheduled: true, clock: Date.now }));
  expect(gaps).toEqual(['Left out 1 bad row: row 2 of Ticker (it is not JSON).', null]);
});

test.each([
  ['wholly', ['{}', '{}', '{}']],
  ['in part', ['1', '{}', '{}', '{}']],
])('a stream that has left its format %s fails, and says so', async (_, messages) => {
  const server = socketStandIn((socket) => socket.cork(() => messages.map((message) => socket.send(message))));
  const dataDir = emptyDataDir();
  expect(await collect(dataDir, ticker({ maxSilence: 300 }), optionsFor(server.url))).toMatchObject({
    status: 'failed',
    error: expect.stringContaining(`3 of its ${messages.length} rows are bad`),
  });
  expect(stored(dataDir)).toBeUndefined();
});
