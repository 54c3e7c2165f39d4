import { expect, test } from 'bun:test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { catalogue } from '../../../src/app/catalogue.ts';
import { MAGIC, SEAL_BYTES } from '../../../src/store/bundles/format.ts';
import type { Json } from '../../support/calls.ts';
import { runProgram, startProgram, until } from '../../support/commands.ts';
import { tempPath } from '../../support/folders.ts';
import { NOTICES, notice } from '../../support/notices.ts';
import { standIn } from '../../support/stand-in.ts';

const env = { PORT_KEY: 'p0rt-secret' };
const KEYED = { ...NOTICES, headers: { 'X-Key': '$PORT_KEY' } };
const ALL_OTHERS = ['--disable', catalogue.providers.map(({ id }) => id).join()];
const recent = (ref: string, changes = {}): object => notice(ref, { issued: Date.now() - 60_000, ...changes });

function fileOf(content: object): string {
  const path = join(tempPath(), 'file.json');
  writeFileSync(path, JSON.stringify(content));
  return path;
}

function commandsOn(data = tempPath()) {
  const attempt = (...args: string[]) => runProgram(data, args, { env });
  async function run(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await attempt(...args);
    if (code !== 0) throw new Error(stderr);
    return stdout;
  }
  const json = async (...args: string[]): Promise<Json> => JSON.parse(await run(...args));
  const changes = async (): Promise<string[]> =>
    (await json('call', 'get_changes', '--domains', 'maritime')).changes.map(({ record }: Json) => record.id);
  return { data, attempt, run, json, changes };
}

test('a moved address is seen, mended, listed and put back', async () => {
  const { attempt, run, json } = commandsOn();
  const mirror = standIn(() => new Response('<html>We have moved</html>'));
  const collect = () => attempt('collect', 'usgs-earthquakes', '--mirror', mirror.url);
  const set = (...flags: string[]) => attempt('sources', 'set', 'usgs-earthquakes', ...flags);
  await collect();
  expect(await attempt('sources', 'reply', 'usgs-earthquakes')).toMatchObject({
    stdout: '<html>We have moved</html>',
    stderr: expect.stringMatching(/from https:\/\/earthquake\.usgs\.gov\/.*HTTP 200/),
  });
  expect((await set('--url-prefix', 'https://usgs.gov/=https://quakes.example/')).stderr).toContain(
    'earthquake.usgs.gov',
  );
  await set('--url-prefix', 'https://earthquake.usgs.gov=https://quakes.example/v2');
  await collect();
  expect(await json('sources', 'list', 'moved', '--json')).toMatchObject([
    {
      id: 'usgs-earthquakes',
      state: 'failed',
      urlPrefixes: ['https://earthquake.usgs.gov/=https://quakes.example/v2/'],
    },
  ]);
  await set('--reset');
  await collect();
  const [first, ...later] = mirror.requests.map(({ url }) => url);
  expect(later).toEqual([first?.replace('earthquake.usgs.gov', 'quakes.example/v2') ?? '', first ?? '']);
  expect(await run('audit')).toContain('address changed');
});

test('a lookup follows its prefix', async () => {
  const { attempt, run } = commandsOn();
  const mirror = standIn(() => new Response(null, { status: 503 }));
  await run('sources', 'set', 'sec-edgar', '--url-prefix', 'https://efts.sec.gov/=https://search.example/');
  const args = ['--view', 'filings-search', '--query', 'tanker', '--contact', 'ops@example.org'];
  await attempt('call', 'get_company_intelligence', ...args, '--mirror', mirror.url);
  expect(mirror.requests.map(({ url }) => new URL(url).pathname)).toEqual([
    expect.stringMatching(/^\/search\.example\//),
  ]);
});

test('a running server takes up an added source, which flows into every tool, and lets it go', async () => {
  const { data, run } = commandsOn();
  const items = [recent('n1')];
  const mirror = standIn(() => Response.json({ items }));
  const key = await run('keys', 'create', '--operator');
  await run('plans', 'set', 'operator', '--per-minute', 'unlimited');
  const server = await startProgram(data, ['serve', '--mirror', mirror.url, '--model', 'none', ...ALL_OTHERS], { env });
  async function call(name: string, args: object): Promise<Json> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } });
    const response = await fetch(`${server.url}/mcp`, { method: 'POST', headers: { 'x-api-key': key }, body });
    const { result } = (await response.json()) as Json;
    return result && JSON.parse(result.content[0].text);
  }
  const listed = async (): Promise<Json[]> =>
    (await call('get_sources', { view: 'providers', query: 'port-notices' })).providers;

  await run('sources', 'add', fileOf(KEYED));
  const nearby = await until(() => call('get_nearby', { place: 'Izmir' }));
  expect(nearby.records).toMatchObject([{ id: 'port-notices:n1', countries: ['TR'], severity: 'high' }]);
  expect(mirror.requests[0]?.headers.get('x-key')).toBe(env.PORT_KEY);
  expect(await listed()).toMatchObject([{ status: 'ok', host: '' }]);
  expect(JSON.stringify(await call('search_intel_history', { query: 'crane berth' }))).toContain('Berth n1');

  const { watch } = await call('create_watch', { name: 'Ports', countries: ['TR'] });
  items.push(recent('n2'));
  await run('sources', 'set', 'port-notices', '--url-prefix', 'https://port.example/=https://harbour.example/');
  const hit = await until(async () => (await call('get_changes', { watch: watch.id })).changes[0]);
  expect(hit.record.id).toBe('port-notices:n2');
  expect(mirror.requests.at(-1)?.url).toContain('/harbour.example/');

  await run('sources', 'remove', 'port-notices');
  expect(await listed()).toEqual([]);
  expect(await server.stop()).toBe(0);
});

test('a bundle carries the records and what serving them takes, but no address, key or reply', async () => {
  const [sender, receiver] = [commandsOn(), commandsOn()];
  const mirror = standIn(() =>
    Response.json({
      aside: 'only-in-the-reply',
      items: [recent('n1', { link: `https://a.example/?k=${env.PORT_KEY}` })],
    }),
  );
  await sender.run('sources', 'add', fileOf(KEYED));
  await sender.run('collect', 'port-notices', '--mirror', mirror.url);
  const bundle = join(tempPath(), 'bundle');
  await sender.run('export', bundle);
  const content = Bun.zstdDecompressSync(readFileSync(bundle).subarray(MAGIC.length, -SEAL_BYTES)).toString();
  expect(content).toContain('Berth n1');
  expect(content).not.toMatch(/p0rt-secret|X-Key|notices\.json|only-in-the-reply/);

  await receiver.run('import', bundle, '--trust', await sender.run('export-key'));
  await receiver.run('ingest', 'port-notices', fileOf({ items: [recent('n2')] }));
  expect(await receiver.changes()).toEqual(['port-notices:n1', 'port-notices:n2']);
  expect((await receiver.attempt('collect', 'port-notices', '--mirror', mirror.url)).stderr).toContain(
    'nothing to fetch',
  );
});

test('a new mapping is tried on the kept reply, and a removal keeps the records unless told otherwise', async () => {
  const { attempt, run, changes } = commandsOn();
  const mirror = standIn(() => Response.json({ items: [recent('n1')] }));
  await run('sources', 'add', fileOf({ ...NOTICES, rows: 'notices' }));
  expect((await attempt('collect', 'port-notices', '--mirror', mirror.url)).code).toBe(1);
  await run('sources', 'add', fileOf(NOTICES));
  expect(await run('sources', 'reparse', 'port-notices')).toContain('published, 1 row');
  expect((await attempt('sources', 'add', fileOf({ ...NOTICES, domain: 'trade' }))).stderr).toContain(
    'domain: the records',
  );
  await run('sources', 'add', fileOf({ ...NOTICES, id: 'other' }));
  await run('collect', '--mirror', mirror.url, '--disable', 'port-notices', ...ALL_OTHERS);
  expect(mirror.requests).toHaveLength(2);

  await run('sources', 'remove', 'port-notices');
  expect(await changes()).toEqual(['port-notices:n1', 'other:n1']);
  await run('sources', 'remove', 'port-notices', '--delete-records');
  expect(await changes()).toEqual(['other:n1']);
});

test.each([
  [{ id: 'gdacs' }, 'id: "gdacs" is taken'],
  [{ headers: { 'X-Key': '$WM_STRIPE_KEY' } }, 'headers.X-Key: $WM_STRIPE_KEY is a setting'],
  [{ url: 'https://port.example/?k=$FRED_API_KEY' }, 'url: $FRED_API_KEY is the key of'],
])('%j is not added', async (changes, message) => {
  const refusal = await commandsOn().attempt('sources', 'add', fileOf({ ...NOTICES, ...changes }));
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});

test("doctor's report says what failed and what was sent, without secrets or the operator's names", async () => {
  const { data, run } = commandsOn();
  const mirror = standIn(
    ({ url, headers }) =>
      new Response(`Blocked 203.0.113.7 at ${url} for ${headers.get('user-agent')} ${headers.get('x-key')}`, {
        status: 403,
      }),
  );
  await run('sources', 'add', fileOf({ ...KEYED, url: 'https://intranet.example/notices.json' }));
  await run('sources', 'set', 'gdacs', '--url-prefix', 'https://www.gdacs.org/=https://proxy.example/');
  const others = catalogue.providers.map(({ id }) => id).filter((id) => !['eia', 'gdacs'].includes(id));
  const path = join(tempPath(), 'report.txt');
  const args = ['doctor', '--live', '--report', path, '--mirror', mirror.url, '--disable', others.join()];
  await runProgram(data, args, {
    env: { ...env, EIA_API_KEY: 'e1a-secret', WM_CONTACT: 'ops@firm.example', WM_PUBLIC_URL: mirror.url },
  });
  const report = readFileSync(path, 'utf8');
  expect(report).toMatch(/problem\tport-notices\tfailed.*HTTP 403.*added source/);
  expect(report).toMatch(/problem\tgdacs\t.*address was moved/);
  expect(report).toMatch(/\t\t.*from https:\/\/api\.eia\.gov\/.*HTTP 403.*\n(.*\n)*\t\t.*begins: Blocked \[address\]/);
  expect(report).not.toMatch(/-secret|intranet|proxy\.example|firm\.example|203\.0|127\.0/);
});

test('an added source is no outage in the time before it was added', async () => {
  const { run, json } = commandsOn();
  const mirror = standIn(() => Response.json({ items: [recent('N1')] }));
  await run('sources', 'add', fileOf(NOTICES));
  await run('collect', NOTICES.id, '--mirror', mirror.url);
  const before = new Date().toISOString();
  await run('sources', 'add', fileOf({ ...NOTICES, id: 'later' }));
  const hintOf = async (...flags: string[]): Promise<string> =>
    (await json('call', 'get_changes', '--domains', 'maritime', ...flags)).dataStatus.datasets[0].hint;
  expect(await hintOf()).toMatch(/Pending: [^.]*later/);
  expect(await hintOf('--as-of', before)).toMatch(/Unconfigured: [^.]*later/);
});
