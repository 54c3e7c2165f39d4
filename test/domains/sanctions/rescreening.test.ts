import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { ofacSdn } from '../../../src/domains/sanctions/datasets/ofac.ts';
import { HOUR, MINUTE, toIso } from '../../../src/lib/time/time.ts';
import { resultOf } from '../../support/accounts.ts';
import type { Json } from '../../support/calls.ts';
import { runProgram, until } from '../../support/commands.ts';
import { emptyDataDir, ingest, tempPath } from '../../support/folders.ts';
import { type TestServer, testServer } from '../../support/server.ts';
import { standIn } from '../../support/stand-in.ts';
import { type SdnRow, sdnFiles } from './support.ts';

const call = async (server: TestServer, tool: string, args: object): Promise<Json> =>
  resultOf(await server.call(tool, args));
const hitsIn = ({ changes }: Json): string[] =>
  changes.map(({ op, record, matchedNames }: Json) => `${op} ${record.title}: ${matchedNames}`);

const STANDING = { id: 1, name: 'STANDING ENTRY', aliases: ['AN ALIAS'] };

async function publish(server: TestServer, ...rows: SdnRow[]): Promise<void> {
  server.advance(1);
  await ingest(server.dataDir, ofacSdn, sdnFiles([STANDING, ...rows]), { at: toIso(server.access.clock()) });
}

test('a webhook tells when an entry that matches a watched name is added, revised and removed', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  const received: Json[] = [];
  const { url } = standIn(async (request) => {
    received.push(new Webhook(webhookSecret).verify(await request.text(), request.headers.toJSON()));
    return new Response(null, { status: 204 });
  });
  const names = ['ООО Полярный Фонарь', 'Jane Roe', 'Standing Entry'];
  const { webhookSecret } = await call(server, 'create_watch', { name: 'suppliers', names, webhook: url });
  // With no new data, watches are read once a minute.
  server.advance(MINUTE);
  expect((await until(() => received[0])).text).toContain('silence does not mean calm');
  await publish(server);
  const delivered = (): string[] => received.flatMap(({ data }) => hitsIn(data));
  const listed = { id: 2, name: 'POLAR LANTERN', aliases: ['P.L. CO.', 'POLYARNY FONAR LTD.'] };
  const other = { id: 3, name: 'SOMEONE ELSE' };
  const runs = [[listed, other], [{ ...listed, remarks: 'Tax ID No. 7700123.' }], []];
  for (const [at, rows] of runs.entries()) {
    await publish(server, ...rows);
    await until(() => delivered().length > at + 1);
  }
  const hits = [
    'added STANDING ENTRY: Standing Entry',
    ...['added', 'revised', 'removed'].map((op) => `${op} POLAR LANTERN: ООО Полярный Фонарь`),
  ];
  expect(delivered()).toEqual(hits);
  expect(received.at(-1).text).toContain('POLAR LANTERN, which may be ООО Полярный Фонарь');
  expect(hitsIn(await call(server, 'get_changes', { watch: 'suppliers' }))).toEqual(hits);
});

test('paging through a large update finds each hit once, by an alias that its record has no room for too', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  await publish(server);
  await call(server, 'create_watch', { name: 'one', names: 'Quillon Marsh' });
  const aliases = [...Array.from({ length: 200 }, (_, at) => `LONG OTHER ALIAS ${at}`), 'MARSH, Quilon'];
  const rows = Array.from({ length: 1500 }, (_, at) => ({
    id: at + 2,
    name: `FIRM ${at}`,
    aliases: at % 600 ? [] : aliases,
  }));
  await publish(server, ...rows);
  const found: string[] = [];
  for (let page: Json = { hasMore: true }; page.hasMore; found.push(...hitsIn(page))) {
    page = await call(server, 'get_changes', { watch: 'one', limit: 1, cursor: page.cursor });
  }
  expect(found).toEqual([0, 600, 1200].map((at) => `added FIRM ${at}: Quillon Marsh`));
});

test('a rule that could never hit is refused', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  expect((await call(server, 'create_watch', { name: 'a', names: '???' })).message).toContain('cannot be screened');
  expect((await call(server, 'create_watch', { name: 'a', names: 'Roe', domains: 'news' })).message).toContain(
    'only in sanctions',
  );
});

async function watching(rule: object, ...first: SdnRow[]): Promise<(...rows: SdnRow[]) => Promise<string[]>> {
  const server = await testServer({ dataDir: emptyDataDir() });
  await publish(server, ...first);
  let { cursor } = (await call(server, 'create_watch', { name: 'w', ...rule })).watch;
  return async (...rows) => {
    await publish(server, ...rows);
    const page = await call(server, 'get_changes', { watch: 'w', cursor });
    cursor = page.cursor;
    return hitsIn(page);
  };
}

test('a name hits by an IMO number, beside a note and with a joined form, also when the entry is removed', async () => {
  const names = ['Ocean Pearl IMO 0000012', 'Quillon Telecom - do not use', 'ZAOVELTRAMIX'];
  const hitsOf = await watching({ names });
  const rows = [
    { id: 2, name: 'LARK', remarks: 'Vessel Registration Identification IMO 0000012.' },
    { id: 3, name: 'QUILLON TELECOM' },
    { id: 4, name: 'JSC VELTRAMIX' },
  ];
  const hits = (op: string): string[] => rows.map(({ name }, at) => `${op} ${name}: ${names[at]}`);
  expect(await hitsOf(...rows)).toEqual(hits('added'));
  expect(await hitsOf()).toEqual(hits('removed'));
});

test('with countries, only a listing that is known to be elsewhere is passed over', async () => {
  const hitsOf = await watching({ names: 'Quillon Marsh', countries: 'RU' });
  const rows = [
    { id: 2, name: 'QUILLON MARSH', country: '-0- ' },
    { id: 3, name: 'QUILLON MARSH LTD', country: 'Russia' },
    { id: 4, name: 'MARSH, Quillon', remarks: 'nationality Russia.' },
    { id: 5, name: 'QUILLON MARSH LLC' },
  ];
  expect(await hitsOf(...rows)).toEqual(rows.slice(0, 3).map(({ name }) => `added ${name}: Quillon Marsh`));
});

test.each([0, 200])('an alias that comes and goes is a hit each time, after %d others', async (count) => {
  const others = Array.from({ length: count }, (_, at) => `LONG OTHER ALIAS ${at}`);
  const [without, withIt] = [others, [...others, 'MARSH, Quillon']].map((aliases) => ({
    id: 2,
    name: 'FIRM',
    aliases,
  })) as [SdnRow, SdnRow];
  const hitsOf = await watching({ names: 'Quillon Marsh' }, without);
  for (const row of [withIt, without, withIt]) expect(await hitsOf(row)).toEqual(['revised FIRM: Quillon Marsh']);
  expect(await hitsOf()).toEqual(['removed FIRM: Quillon Marsh']);
});

test('a name watch names every list that could not clear a name', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  await publish(server);
  await call(server, 'create_watch', { name: 'w', names: 'Jane Roe' });
  const stale = async (): Promise<string[]> => (await call(server, 'get_changes', { watch: 'w' })).staleSources;
  const others = ['ofac/consolidated', 'un-sanctions', 'eu-sanctions', 'uk-sanctions'];
  expect(await stale()).toEqual(others);
  await publish(server, { id: 2, name: '' });
  expect(await stale()).toEqual(['ofac/sdn', ...others]);
});

test('the first answer reaches the last entry of a long list', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  await call(server, 'create_watch', { name: 'w', names: 'Quillon Marsh' });
  const rows = Array.from({ length: 2100 }, (_, at) => ({ id: at + 3, name: `FIRM ${at}` }));
  await publish(server, ...rows, { id: 2, name: 'QUILLON MARSH' });
  expect(await call(server, 'get_changes', { watch: 'w' })).toMatchObject({
    changes: [{ backfill: true, matchedNames: ['Quillon Marsh'] }],
    hasMore: false,
  });
});

test('watches that stand at different places each get their own hits, once', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  await publish(server);
  const rows = Array.from({ length: 12 }, (_, at) => ({ id: at + 2, name: 'QUILLON MARSH' }));
  for (const at of rows.keys()) {
    await call(server, 'create_watch', { name: `w${at}`, names: 'Quillon Marsh' });
    await publish(server, ...rows.slice(0, at + 1));
  }
  for (const at of [...rows.keys()].reverse()) {
    expect(hitsIn(await call(server, 'get_changes', { watch: `w${at}` }))).toEqual(
      rows.slice(at).map(() => 'added QUILLON MARSH: Quillon Marsh'),
    );
  }
});

test('a new watch says which of its names are listed already, and which lists could not tell', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  const names = ['Jane Roe', 'Standing Entry - do not pay'];
  const before = await call(server, 'create_watch', { name: 'early', names });
  expect(before.alreadyListed).toEqual({ matches: [], note: expect.stringContaining('ofac-sdn list is missing') });
  await publish(server);
  const { alreadyListed } = await call(server, 'create_watch', { name: 'late', names });
  expect(alreadyListed.matches).toMatchObject([
    { name: names[1], list: 'ofac-sdn', id: '1', listedName: 'STANDING ENTRY' },
  ]);
  expect(alreadyListed.note).not.toContain('ofac-sdn');
  expect((await call(server, 'create_watch', { name: 'late', names })).message).toContain('already have');
});

test('a retracted listing stays out of the history until its list changes it, behind an air gap too', async () => {
  const [outside, inside] = [emptyDataDir(), emptyDataDir()];
  let now = Date.now() - HOUR;
  const publishing = (...rows: SdnRow[]) =>
    ingest(outside, ofacSdn, sdnFiles([STANDING, ...rows]), { at: toIso(++now) });
  const trust = ['--trust', (await runProgram(outside.path, ['export-key'])).stdout];
  let since: string[] = [];
  async function historyOnBothSides(): Promise<string[]> {
    const file = join(tempPath(), 'bundle');
    since = ['--since', (await runProgram(outside.path, ['export', file, ...since])).stdout];
    expect(await runProgram(inside.path, ['import', file, ...trust])).toMatchObject({ code: 0 });
    const [sent, received] = [outside, inside].map(({ data }) =>
      data.ledger.after(0, 100).flatMap(({ op, record }) => (record.id === 'ofac/sdn:2' ? op : [])),
    );
    expect(received).toEqual(sent);
    return sent ?? [];
  }
  const retract = (): void => outside.data.write(() => outside.data.retract('ofac/sdn:2', ++now));
  const [listed, other] = [
    { id: 2, name: 'POLAR LANTERN' },
    { id: 3, name: 'SOMEONE ELSE' },
  ];
  const revised = { ...listed, aliases: ['POLYARNY FONAR'] };
  await publishing(listed);
  retract();
  await publishing(listed, other);
  expect(await historyOnBothSides()).toEqual([]);
  await publishing(revised, other);
  expect(await historyOnBothSides()).toEqual(['revised']);
  await publishing(revised);
  expect(await historyOnBothSides()).toEqual(['revised']);
  retract();
  await publishing(other);
  await publishing();
  await publishing(listed);
  expect(await historyOnBothSides()).toEqual(['removed', 'added']);
});

test('a watch hits when a retracted listing loses the watched alias', async () => {
  const server = await testServer({ dataDir: emptyDataDir() });
  const listed = { id: 2, name: 'POLAR LANTERN' };
  await publish(server, { ...listed, aliases: ['QUILLON MARSH'] });
  await call(server, 'create_watch', { name: 'w', names: 'Quillon Marsh' });
  server.dataDir.data.write(() => server.dataDir.data.retract('ofac/sdn:2', server.access.clock()));
  await publish(server, listed);
  expect(hitsIn(await call(server, 'get_changes', { watch: 'w' }))).toEqual(['revised POLAR LANTERN: Quillon Marsh']);
});
