import { expect, spyOn, test } from 'bun:test';
import { randomBytes } from 'node:crypto';
import { catalogue } from '../../../src/app/catalogue.ts';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { type Document, soleDocument } from '../../../src/core/dataset/document.ts';
import type { Provider } from '../../../src/core/dataset/provider.ts';
import { collect } from '../../../src/engine/collect/collect.ts';
import { demoKeys } from '../../../src/engine/collect/demo.ts';
import { forgetExpiredReplies, keptRepliesOf, reparse } from '../../../src/engine/collect/reparse.ts';
import { runSource } from '../../../src/engine/collect/run.ts';
import { plannedRun } from '../../../src/engine/collect/schedule.ts';
import { readText } from '../../../src/formats/documents.ts';
import { streamTableRows } from '../../../src/formats/table.ts';
import { DAY, HOUR, toIso } from '../../../src/lib/time/time.ts';
import { redactUrl } from '../../../src/outbound/downloads/redact.ts';
import { START_BYTES } from '../../../src/outbound/downloads/reply-copy.ts';
import { RunDownloads } from '../../../src/outbound/downloads/run-downloads.ts';
import { demoTime, seedDownloads } from '../../../src/outbound/downloads/seeds.ts';
import { bearerHeader } from '../../../src/providers/client-credentials.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { bodyOf } from '../../../src/store/sources/kept-replies.ts';
import { exampleProvider, exampleSource, type Rows, rowsNamed } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { hang, type StandIn, standIn } from '../../support/stand-in.ts';

const NOW = Date.parse('2026-03-01T12:00:00Z');
const KEY = 'sEcr3t/key+1';
const request = { name: 'rows.json', url: 'https://api.example/rows.json' };

function setUp(respond: StandIn['respond'], changes: Partial<Source<Rows>> = {}, own: Partial<Provider> = {}) {
  const [dataDir, provider] = [emptyDataDir(), standIn(respond)];
  const source = exampleSource({ provider: { ...exampleProvider, ...own }, ...changes });
  const store = dataDir.data;
  const options = { catalogue, routing: { offline: false, mirror: provider.url }, keys: { EXAMPLE_KEY: KEY } };
  return {
    dataDir,
    provider,
    source,
    store,
    runAt: (now: number) => collect(dataDir, source, { ...options, clock: () => now }),
    reparseAt: (now: number, force = false) => reparse(store, source, { catalogue, now, force }),
    body(name = request.name): string | undefined {
      const reply = store.keptReplies.get(source.id, name);
      return reply && bodyOf(reply).toString();
    },
  };
}

test('a rejected reply is kept through a silence, and its reparse is as old as it is', async () => {
  const { provider, source, store, runAt, reparseAt } = setUp(() => Response.json({ rows: rowsNamed('a') }), {
    health: { minRows: 2, maxShrink: 1 },
    fetch: async ({ download }) => [await download({ ...request, timeoutMs: 300 })],
  });
  expect(await runAt(NOW)).toMatchObject({ status: 'rejected' });
  provider.respond = hang;
  await runAt(NOW + HOUR);
  const now = NOW + DAY;
  expect(await reparseAt(now)).toMatchObject({ status: 'rejected' });
  expect(await reparseAt(now, true)).toMatchObject({ status: 'published', rows: 1 });
  expect(provider.requests).toHaveLength(2);

  const reader = new Reader(store, {
    choice: { enable: [], disable: [], commercial: false, keys: {} },
    offline: false,
  });
  expect(reader.locate(source, { now }).status).toMatchObject({ state: 'stale', fetchedAt: toIso(NOW) });
  expect(reader.read(source, { now, asOf: NOW + HOUR }).reading.ok).toBe(false);
  expect(store.ledger.head(source.id, 'example:a')?.record.learnedAt).toBe(now);
  expect(plannedRun(store, source, now).at).toBeLessThanOrEqual(now);
});

test('a reparse never replaces newer data', async () => {
  const { dataDir, source, runAt, reparseAt } = setUp(() => Response.json({ rows: rowsNamed('a') }));
  await runAt(NOW);
  await ingest(dataDir, source, [documentOf('new.json', { rows: rowsNamed('b') })], { at: toIso(NOW + HOUR) });
  await expect(reparseAt(NOW + DAY)).rejects.toThrow('newer data has been stored since');
});

test("the start of an error's page is kept, compressed or endless", async () => {
  const page = `<h1>Blocked</h1>${'x'.repeat(1_000_000)}`;
  const { provider, runAt, reparseAt, body } = setUp(
    () => new Response(Bun.gzipSync(page), { status: 403, headers: { 'content-encoding': 'gzip' } }),
  );
  await runAt(NOW);
  expect(body()).toBe(page.slice(0, START_BYTES));
  await expect(reparseAt(NOW)).rejects.toThrow('failed before it had the replies');
  const endless = new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from('Down')) });
  provider.respond = () => new Response(endless, { status: 503 });
  const { timeout } = AbortSignal;
  using _sooner = spyOn(AbortSignal, 'timeout').mockImplementation((ms) => timeout.call(AbortSignal, ms / 10));
  expect(await runAt(NOW + 1)).toMatchObject({ error: expect.stringContaining('HTTP 503') });
  expect(body()).toBe('Down');
});

test('a reply past the cap is collected whole, kept cut, and not parsed again', async () => {
  const bytes = randomBytes(65 * 1024 * 1024);
  const { store, runAt, reparseAt } = setUp(() => new Response(bytes, { headers: { etag: '"1"' } }), {
    fetch: async ({ download }) => [await download({ ...request, maxBytes: 1e8 })],
    parse: (documents) => ({ data: rowsNamed(String(soleDocument(documents).bytes.length)), observedAt: undefined }),
  });
  await runAt(NOW);
  expect(store.ledger.head('example', `example:${bytes.length}`)).toBeDefined();
  expect(store.keptReplies.get('example', request.name)?.compressed.length).toBeLessThan(2 * START_BYTES);
  await expect(reparseAt(NOW)).rejects.toThrow('holds only its start');
});

test.each([200, 401])('no key and no token is kept, although an HTTP %d repeats them', async (status) => {
  const { store, runAt, body } = setUp(
    ({ url, headers }) =>
      url.endsWith('/token')
        ? Response.json({ access_token: 'issued-t0ken', refresh_token: 'refresh-t0ken' })
        : new Response(`${KEY} ${url} ${KEY.replace('/', '\\/')} ${headers.get('authorization')}`, { status }),
    {
      async fetch({ download, keys }) {
        const headers = await bearerHeader(download, 'https://api.example/token', {});
        return [
          await download({
            ...request,
            url: `${request.url}?${new URLSearchParams({ k: keys.EXAMPLE_KEY ?? '' })}`,
            headers,
          }),
        ];
      },
      parse(documents) {
        throw new Error(readText(soleDocument(documents)));
      },
    },
    { key: { variables: ['EXAMPLE_KEY'], required: true } },
  );
  const outcome = await runAt(NOW);
  expect(body()).toMatch(/^\[EXAMPLE_KEY\] .*k=\[EXAMPLE_KEY\] \[EXAMPLE_KEY\] Bearer \[authorization\]$/);
  const kept = JSON.stringify([outcome, store.keptReplies.list('example'), body('token.json')]);
  expect(kept).not.toMatch(/sEcr3t|t0ken/);
});

test('a key in a URL is told from an ordinary parameter', () => {
  const ordinary = 'sortKey=issued2&authority=Izmir35&token=ethereum&keyword=berth14';
  expect(redactUrl(`https://port.example/?${ordinary}&api_key=a1b2c3d4`)).toBe(
    `https://port.example/?${ordinary}&api_key=[api_key]`,
  );
});

test("a provider's limit on keeping its data holds for its replies", async () => {
  const { source, store, runAt, body } = setUp(() => Response.json({ rows: rowsNamed('a') }), {}, { keepDays: 2 });
  await runAt(NOW);
  forgetExpiredReplies(store, [source], NOW + DAY);
  expect(body()).toContain('rows');
  expect(keptRepliesOf(store, source, NOW + 3 * DAY)).toEqual([]);
  forgetExpiredReplies(store, [source], NOW + 3 * DAY);
  expect(body()).toBeUndefined();
});

test('the declared charset holds for a 200, a 304 and a reparse', async () => {
  const headers = { 'content-type': 'application/json; Charset="ISO-8859-9"', etag: '"1"' };
  const latin = Buffer.from(JSON.stringify({ rows: rowsNamed('Türkiye') }), 'latin1');
  const { provider, source, store, runAt, reparseAt } = setUp(() => new Response(latin, { headers }));
  await runAt(NOW);
  provider.respond = () => new Response(null, { status: 304 });
  expect([await runAt(NOW + 1), await reparseAt(NOW + 2)]).toMatchObject([
    { status: 'unchanged' },
    { status: 'unchanged' },
  ]);
  expect(store.snapshots.dataAt(source)).toEqual(rowsNamed('Türkiye'));
});

test.each(catalogue.sources.filter(({ fetch }) => fetch).map((source) => [source.id, source] as const))(
  '%s can be parsed again from its kept replies, which hold no token',
  async (_, source) => {
    const dataDir = emptyDataDir();
    dataDir.dedicateTo('demo');
    const store = dataDir.data;
    const [fetchedAt, keys, seeds] = [demoTime(1), demoKeys([source.provider]), seedDownloads(source, 1)];
    const downloads = new RunDownloads(
      {
        addressOf: (_provider, { url }) => url,
        send: async (_provider, asked) => ({ status: 200, headers: new Headers(), bytes: (await seeds(asked)).bytes }),
      },
      store,
      source,
      { keys, startedAt: fetchedAt },
    );
    const alone = { ...catalogue, datasets: [source] };
    const input = {
      download: downloads.download,
      keys,
      onFetched: async (documents) => downloads.keep(documents),
    } satisfies Parameters<typeof runSource>[1]['input'];
    expect(
      await runSource(store, { catalogue: alone, source, origin: 'live', fetchedAt, force: true, input }),
    ).toMatchObject({ status: 'published' });
    const first = store.snapshots.dataAt(source);
    store.eraseCollectedData();
    expect(await reparse(store, source, { catalogue: alone, now: fetchedAt + HOUR, force: true })).toMatchObject({
      status: 'published',
    });
    expect(store.snapshots.dataAt(source)).toEqual(first);
    for (const { name, address } of store.keptReplies.list(source.id)) {
      const reply = store.keptReplies.get(source.id, name);
      expect(`${address} ${reply && bodyOf(reply)}`).not.toMatch(/"access_token"|demo-key/);
    }
  },
);

test('large replies are parsed whole and in any order, and are kept for a reparse', async () => {
  const padded = (name: string): string => JSON.stringify({ rows: rowsNamed(name) }) + ' '.repeat(17_000_000);
  const read: string[] = [];
  const { runAt, reparseAt } = setUp(({ url }) => new Response(padded(url.slice(-1))), {
    fetch: ({ download }) =>
      Promise.all([...'ab'].map((name) => download({ name, url: `https://api.example/${name}` }))),
    parse(documents) {
      for (const document of [...documents, ...documents.toReversed()])
        read.push(readText(document) === padded(document.name) ? document.name : 'damaged');
      return { data: rowsNamed('a'), observedAt: undefined };
    },
  });
  expect(await runAt(NOW)).toMatchObject({ status: 'published' });
  expect(await reparseAt(NOW + HOUR)).toMatchObject({ status: 'unchanged' });
  expect(read.join('')).toBe('abbaabba');
});

test.each([
  ['utf-8', '\r\n', { status: 'published' }],
  ['utf-16le', '\r\n', { status: 'published' }],
  ['utf-8', '\r\nx', { status: 'failed', error: 'table.csv: it is cut off in its last row.' }],
] as const)('a large table in %s that ends with %j is read in slices', async (encoding, ending, outcome) => {
  const titles = ['Côte', '港', 'Ærø'];
  const lines = titles.flatMap((title) => [...Array(6000).fill(`,${'é'.repeat(500)}`), `${title},${title}`]);
  const body = Buffer.from(`\ufeffid,title\r\n${lines.join('\r\n')}${ending}`, encoding);
  let read: string[] = [];
  const { runAt } = setUp(() => new Response(body), {
    fetch: async ({ download }) => [await download({ name: 'table.csv', url: 'https://api.example/table' })],
    async parse([document], { rows }) {
      expect(document?.slices).toBeFunction();
      read = await streamTableRows(document as Document, rows, {
        columns: ['id', 'title'],
        read: ({ id, title }) => (id || title !== 'é'.repeat(500) ? title : undefined),
      });
      return { data: rowsNamed('a'), observedAt: undefined };
    },
  });
  expect(await runAt(NOW)).toMatchObject(outcome);
  if (outcome.status === 'published') expect(read).toEqual(titles);
});
