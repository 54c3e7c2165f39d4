import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import { collect } from '../../../src/engine/collect/collect.ts';
import { withAddedSources } from '../../../src/engine/sources/catalogue.ts';
import { addAccount } from '../../support/accounts.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { NOTICES, notice } from '../../support/notices.ts';
import { PlainBrowser, type Shown } from '../../support/plain-browser.ts';
import { testServer } from '../../support/server.ts';
import { standIn } from '../../support/stand-in.ts';

const pageOf = (source: string): string => `/sources/repair?source=${source}`;

async function setUp() {
  const dataDir = emptyDataDir();
  const live = withAddedSources(catalogue, dataDir.data);
  const server = await testServer({ dataDir, app: { catalogue: live } });
  const admin = await new PlainBrowser(server.url).signIn((await addAccount(server, 'pro', 'admin')).email);
  async function followed(sent: Promise<Shown>): Promise<string> {
    const { status, url, html } = await sent;
    expect([status, new URL(url).searchParams.has('done')]).toEqual([200, true]);
    return html;
  }
  const add = (changes: object) =>
    admin.fillIn('/sources', 'Add', { definition: JSON.stringify({ ...NOTICES, ...changes }) });
  const collectFrom = (mirror: string) =>
    collect(dataDir, live.sources.at(-1) as never, {
      catalogue: live,
      routing: { offline: false, mirror },
      keys: {},
      clock: Date.now,
    });
  return { server, dataDir, admin, followed, add, collectFrom };
}

test('an admin adds a source, reads its reply as text, mends it, parses again and removes it', async () => {
  const { admin, followed, add, collectFrom } = await setUp();
  expect(await followed(add({ rows: 'notices', headers: { 'X-Key': 'literal-secret' } }))).not.toContain(
    'literal-secret',
  );
  const items = [notice('n1', { headline: '<script>alert(1)</script>', issued: Date.now() })];
  await collectFrom(standIn(() => Response.json({ items })).url);
  const { html } = await admin.open(pageOf('port-notices'));
  expect(html).toContain('&lt;script>alert(1)');
  expect(html).not.toContain('<script>alert');
  expect((await admin.fillIn(pageOf('port-notices'), 'Parse again')).html).toContain('The stored data is untouched');

  expect(await followed(add({}))).toContain('port-notices is replaced');
  expect(await followed(admin.fillIn(pageOf('port-notices'), 'Parse again'))).toContain('parsed again, and accepted');
  const filtered = (await admin.open('/sources?filter=Added')).html;
  expect([filtered.includes('source=port-notices'), filtered.includes('source=gdacs')]).toEqual([true, false]);
  expect(await followed(admin.fillIn(pageOf('port-notices'), 'Remove'))).not.toContain('source=port-notices');
  expect((await admin.open('/admin/audit')).html).toMatch(/source removed.*source added/s);
});

test('an admin moves an address and puts it back; a member can do neither', async () => {
  const { server, dataDir, admin, followed } = await setUp();
  const move = { old: 'https://www.gdacs.org/', new: 'https://alerts.example/' };
  expect(await followed(admin.fillIn(pageOf('gdacs'), 'Move', move))).toContain(`${move.old}=${move.new}`);
  await followed(admin.fillIn(pageOf('gdacs'), 'Use its own address'));

  const member = await new PlainBrowser(server.url).signIn((await addAccount(server, 'pro')).email);
  expect((await member.open(pageOf('gdacs'))).status).toBe(403);
  const form = {
    _nonce: member.cookies.get('wm_form') ?? '',
    source: 'gdacs',
    definition: JSON.stringify(NOTICES),
    ...move,
  };
  for (const [path, action] of [
    ['/sources/repair', 'move'],
    ['/sources', 'add'],
  ] as const) {
    expect((await member.open(path, { method: 'POST', body: new URLSearchParams({ ...form, action }) })).status).toBe(
      403,
    );
  }
  expect([dataDir.data.urlPrefixes.of('gdacs'), dataDir.data.addedSources.all()]).toEqual([[], []]);
});

test("the console reaches neither the server's variables, nor its keys, nor a private address", async () => {
  const { dataDir, admin, add, collectFrom, followed } = await setUp();
  const own = standIn(() => new Response('private'));
  const move = (source: string, old: string, to: string) => admin.fillIn(pageOf(source), 'Move', { old, new: to });
  const refusals = [
    [await add({ headers: { 'X-Key': '$PORT_KEY' } }), 'would read the server'],
    [await add({ url: own.url }), 'private address'],
    [await move('gdacs', 'https://www.gdacs.org/', own.url), 'private address'],
    [await move('eia/weekly-stocks', 'https://api.eia.gov/', 'https://mine.example/'), 'may carry a key'],
    [await move('eia/weekly-stocks', 'https://mine.example/', 'https://mine.example/'), 'may carry a key'],
  ] as const;
  for (const [shown, message] of refusals)
    expect(shown).toMatchObject({ status: 400, html: expect.stringContaining(message) });

  // As if its name had come to point at this machine since it was added.
  await followed(add({}));
  const definition = JSON.stringify({ ...NOTICES, url: own.url });
  dataDir.data.write(() =>
    dataDir.data.addedSources.set({ id: NOTICES.id, definition, addedBy: 'console', isRemoved: false }),
  );
  expect(await collectFrom(own.url)).toMatchObject({ error: expect.stringContaining('private address') });
  expect(own.requests).toEqual([]);
});
