import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import type { Provider } from '../../../src/core/dataset/provider.ts';
import { collect } from '../../../src/engine/collect/collect.ts';
import { plannedRun } from '../../../src/engine/collect/schedule.ts';
import { DAY, HOUR, MINUTE } from '../../../src/lib/time/time.ts';
import { ProviderClient } from '../../../src/outbound/downloads/provider-client.ts';
import type { Routing } from '../../../src/outbound/downloads/routing.ts';
import { exampleProvider, exampleSource, rowsNamed } from '../../support/example-source.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { hang, type StandIn, standIn } from '../../support/stand-in.ts';

const NOW = Date.parse('2026-03-01T12:00:00Z');
const request = { name: 'rows.json', url: 'https://api.example/rows.json?page=1' };
const redirectTo = (location: string): Response => new Response(null, { status: 302, headers: { location } });

function clientOf(provider: StandIn, routing?: Partial<Routing>, patienceMs?: number): ProviderClient {
  return new ProviderClient(
    emptyDataDir().state,
    { offline: false, mirror: provider.url, ...routing },
    Date.now,
    patienceMs,
  );
}

test('a mirror gets the host, path and query, and we say who we are', async () => {
  const provider = standIn(() => new Response('ok'));
  await clientOf(provider).send(exampleProvider, request);
  expect(provider.requests[0]?.url).toBe(`${provider.url}/api.example/rows.json?page=1`);
  expect(provider.requests[0]?.headers.get('user-agent')).toStartWith('worldmonitor/');
});

test('offline, nothing is sent', async () => {
  const provider = standIn(() => new Response('ok'));
  await expect(clientOf(provider, { offline: true }).send(exampleProvider, request)).rejects.toThrow('--offline');
  expect(provider.requests).toEqual([]);
});

test('two processes on one folder share the pace', async () => {
  const provider = standIn(() => new Response('ok'));
  const dataDir = emptyDataDir();
  const providerClients = [dataDir, emptyDataDir(dataDir.path)].map(
    ({ state }) => new ProviderClient(state, { offline: false, mirror: provider.url }, Date.now),
  );
  const began = Date.now();
  await Promise.all(
    [...providerClients, ...providerClients].map((providerClient) =>
      providerClient.send({ ...exampleProvider, pace: { gapMs: 60 } }, request),
    ),
  );
  expect(Date.now() - began).toBeGreaterThanOrEqual(175);
});

test("a daily cap holds, and the operator's own replaces it", async () => {
  const provider = standIn(() => new Response('ok'));
  const capped = { ...exampleProvider, pace: { gapMs: 0, perDay: 2 } };
  for (const [dailyCaps, allowed] of [
    [{}, 2],
    [{ example: 3 }, 3],
    [{ example: 0 }, 0],
  ] as const) {
    const providerClient = clientOf(provider, { dailyCaps });
    const results = await Promise.allSettled([1, 2, 3, 4].map(() => providerClient.send(capped, request)));
    expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(allowed);
  }
});

test('a waiting caller is refused rather than queued for long', async () => {
  const providerClient = clientOf(
    standIn(() => new Response('ok')),
    {},
    1000,
  );
  const slow = { ...exampleProvider, pace: { gapMs: MINUTE } };
  await providerClient.send(slow, request);
  await expect(providerClient.send(slow, request)).rejects.toThrow('Too many requests are waiting');
});

test('the deadline covers the body too', async () => {
  const trickle = (): Response => new Response(new ReadableStream({ start: (stream) => stream.enqueue('[') }));
  for (const respond of [hang, trickle]) {
    const sent = clientOf(standIn(respond)).send(exampleProvider, { ...request, timeoutMs: 50 });
    await expect(sent).rejects.toThrow('did not answer within');
  }
});

test('the size cap applies after decompression', async () => {
  const zipped = Bun.gzipSync(new Uint8Array(2_000_000));
  const providerClient = clientOf(standIn(() => new Response(zipped, { headers: { 'content-encoding': 'gzip' } })));
  await expect(providerClient.send(exampleProvider, { ...request, maxBytes: 100_000 })).rejects.toThrow(
    'larger than the limit of 100,000',
  );
  expect((await providerClient.send(exampleProvider, request)).bytes).toHaveLength(2_000_000);
});

test('a redirect reaches only declared hosts, and does not carry our headers to another', async () => {
  const provider = standIn(({ url }) =>
    url.includes('api.example') ? redirectTo('https://cdn.example/a') : new Response('ok'),
  );
  const providerClient = clientOf(provider);
  await providerClient.send(exampleProvider, { ...request, headers: { authorization: 'secret' } });
  expect(provider.requests.map(({ headers }) => headers.get('authorization'))).toEqual(['secret', null]);

  for (const location of ['https://elsewhere.example/', 'http://cdn.example/', 'https://cdn.example:8443/']) {
    provider.respond = () => redirectTo(location);
    await expect(providerClient.send(exampleProvider, request)).rejects.toThrow('is not an address');
  }
  provider.respond = () => redirectTo('/again');
  await expect(providerClient.send(exampleProvider, request)).rejects.toThrow('redirects');
});

test("one publisher's 429 does not stop the others, and a publisher redirects only within its site", async () => {
  const feeds: Provider = { ...exampleProvider, hosts: [], manyPublishers: true };
  const provider = standIn(({ url }) => {
    if (url.includes('busy.example')) return new Response('', { status: 429 });
    if (url.endsWith('/moved')) return redirectTo('https://rss.daily.example/feed');
    return url.endsWith('/sold') ? redirectTo('https://notdaily.example/feed') : new Response('ok');
  });
  const providerClient = clientOf(provider);
  const send = (url: string) => providerClient.send(feeds, { name: 'feed', url });
  await expect(send('https://busy.example/')).rejects.toThrow('429');
  await expect(send('https://busy.example/')).rejects.toThrow('asked us to wait');
  expect((await send('https://www.daily.example/moved')).status).toBe(200);
  await expect(send('https://www.daily.example/sold')).rejects.toThrow('is not an address');
});

function collector(provider: StandIn, source = exampleSource(), keys = {}) {
  const dataDir = emptyDataDir();
  const routing = { offline: false, mirror: provider.url };
  // The folder is opened anew each time, as after a restart.
  const runAt = (now: number) =>
    collect(emptyDataDir(dataDir.path), source, { catalogue, routing, keys, clock: () => now });
  return { dataDir, source, runAt };
}

test('Retry-After outlasts a restart, in seconds or as a date, up to a day', async () => {
  for (const [header, wait, name = 'retry-after'] of [
    ['7200', 2 * HOUR],
    ['7200', 2 * HOUR, 'x-rate-limit-retry-after-seconds'],
    [new Date(NOW + 3 * HOUR).toUTCString(), 3 * HOUR],
    ['99999999', DAY],
  ] as const) {
    const provider = standIn(() => new Response('', { status: 503, headers: { [name]: header } }));
    const { dataDir, source, runAt } = collector(provider);
    await runAt(NOW);
    expect(plannedRun(dataDir.data, source, NOW).at).toBe(NOW + wait);
    await runAt(NOW + wait - MINUTE);
    expect(provider.requests).toHaveLength(1);
    await runAt(NOW + wait);
    expect(provider.requests).toHaveLength(2);
  }
});

test('backoff doubles up to an hour, and a good run ends it', async () => {
  const provider = standIn(() => new Response('', { status: 500 }));
  const { dataDir, source, runAt } = collector(provider);
  const waits: number[] = [];
  for (let failures = 0; failures < 8; failures++) {
    await runAt(NOW);
    waits.push((plannedRun(dataDir.data, source, NOW).at - NOW) / MINUTE);
  }
  expect(waits).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);
  provider.respond = () => Response.json({ rows: rowsNamed('a') });
  await runAt(NOW);
  expect(dataDir.data.sourceFailures.of(source.id)).toBeUndefined();
});

test('a 304 renews the fetch time, and a rejected reply leaves no validators', async () => {
  const provider = standIn(() => Response.json({ rows: rowsNamed('a') }, { headers: { etag: '"good"' } }));
  const { dataDir, source, runAt } = collector(provider);
  await runAt(NOW);
  provider.respond = () => new Response(null, { status: 304 });
  expect(await runAt(NOW + 1)).toMatchObject({ status: 'unchanged', rows: 1 });
  expect(dataDir.data.snapshots.versionAt(source.id)?.fetchedAt).toBe(NOW + 1);
  provider.respond = () => Response.json({ rows: [] }, { headers: { etag: '"bad"' } });
  expect(await runAt(NOW + 2)).toMatchObject({ status: 'rejected' });
  await runAt(NOW + 3);
  const validators = provider.requests.map(({ headers }) => headers.get('if-none-match'));
  expect(validators).toEqual([null, '"good"', '"good"', null]);
});

test('a key appears in no error, even when the provider repeats it', async () => {
  const key = 'sEcr3t/key';
  const source = exampleSource({
    provider: { ...exampleProvider, key: { variables: ['EXAMPLE_KEY'], required: true } },
    fetch: async ({ download, keys }) => [
      await download({
        name: 'rows.json',
        url: `https://api.example/?key=${encodeURIComponent(keys.EXAMPLE_KEY ?? '')}`,
      }),
    ],
    parse([document]) {
      throw new Error(`The provider says: ${Buffer.from(document?.bytes ?? []).toString()}`);
    },
  });
  const { dataDir, runAt } = collector(
    standIn(({ url }) => new Response(`bad key ${key} in ${url}`)),
    source,
    { EXAMPLE_KEY: key },
  );
  const shown = JSON.stringify([await runAt(NOW), dataDir.data.sourceFailures.of(source.id)]);
  expect(shown).toContain('[EXAMPLE_KEY]');
  expect(shown).not.toContain('sEcr3t');
});
