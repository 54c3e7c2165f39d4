import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { ofacSdn } from '../../../src/domains/sanctions/datasets/ofac.ts';
import { lookupSanctionEntity } from '../../../src/domains/sanctions/routes/sanctions.ts';
import { getSanctionsData } from '../../../src/domains/sanctions/tools/get-sanctions-data.ts';
import { screenSanctions } from '../../../src/domains/sanctions/tools/screen-sanctions.ts';
import { DAY, HOUR, toIso } from '../../../src/lib/time/time.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { callsOn, type Json } from '../../support/calls.ts';
import { runProgram } from '../../support/commands.ts';
import { documentOf, emptyDataDir, ingest, tempPath, tryIngest } from '../../support/folders.ts';
import { standIn } from '../../support/stand-in.ts';
import { sdnFiles } from './support.ts';

const START = Date.parse('2026-03-10T00:00:00Z');
const hour = (hours: number): string => toIso(START + hours * HOUR);
const HERON = { id: 1, name: 'NIGHT HERON', aliases: ['PETREL'] };
const subjects = [{ name: 'Jane Roe' }, { name: 'Night Heron' }];

/** The outcomes of an unlisted and a listed name, and the first one's note. */
async function screen(dataDir: DataDir, now: string, more: object = {}): Promise<string[]> {
  const { results } = await callsOn(dataDir, { now })(screenSanctions, { subjects, lists: ['ofac-sdn'], ...more });
  return [...results.map(({ outcome }: Json) => outcome), results[0].note];
}
const CLEAR = ['clear', 'match', undefined];
const withheld = (reason: string): unknown[] => ['not_screened', 'match', expect.stringContaining(reason)];

async function listed(path?: string): Promise<DataDir> {
  const dataDir = emptyDataDir(path);
  await ingest(dataDir, ofacSdn, sdnFiles([HERON]), { at: hour(0) });
  return dataDir;
}

test('a list clears names for a day, and as_of judges it at that time', async () => {
  const dataDir = await listed();
  expect(await screen(dataDir, hour(23))).toEqual(CLEAR);
  expect(await screen(dataDir, hour(25))).toEqual(withheld('ofac-sdn list is not current. Last fetched more than'));
  expect(await screen(dataDir, hour(1440), { as_of: hour(1) })).toEqual(CLEAR);
});

test.each([
  ['too short', sdnFiles([HERON, { id: 2, name: 'ROE, Jane', aliases: ['J ROE'] }])],
  ['unreadable', [documentOf('sdn.csv', '<html>Maintenance</html>')]],
])('an update that is %s withholds clear until the next good one, also in hindsight', async (_, files) => {
  const dataDir = await listed();
  expect(await tryIngest(dataDir, ofacSdn, files, { at: hour(2), force: false })).toHaveProperty('error');
  expect(await screen(dataDir, hour(3))).toEqual(withheld(`The update of ${hour(2)} was refused.`));
  await ingest(dataDir, ofacSdn, sdnFiles([HERON]), { at: hour(4) });
  expect(await screen(dataDir, hour(5))).toEqual(CLEAR);
  expect(await screen(dataDir, hour(5), { as_of: hour(3) })).toEqual(withheld('was refused'));
  expect(await screen(dataDir, hour(5), { as_of: hour(1) })).toEqual(CLEAR);
});

test.each([
  ['alt.csv', sdnFiles([HERON]).filter(({ name }) => name !== 'alt.csv')],
  ['1 bad row', sdnFiles([HERON, { id: 2, name: '' }])],
])('a list that lacks %s is not whole', async (reason, files) => {
  const dataDir = await listed();
  await ingest(dataDir, ofacSdn, files, { at: hour(1) });
  expect(await screen(dataDir, hour(2))).toEqual(withheld(reason));
});

test('the searches by spelling say the same of the lists', async () => {
  const call = callsOn(await listed(), { now: hour(25) });
  const gaps = /ofac-sdn list is not current.*ofac-consolidated list is missing.*does not clear/;
  expect((await call(lookupSanctionEntity, { q: 'Jane Roe' })).hint).toMatch(gaps);
  expect((await call(getSanctionsData, { query: 'Jane Roe' })).data.note).toMatch(gaps);
});

test('a failed download changes nothing; a refused reply does, outlasts later failures and crosses the air gap', async () => {
  const people = Array.from(
    { length: 500 },
    (_, id) =>
      `<INDIVIDUAL><FIRST_NAME>Filler${id}</FIRST_NAME><REFERENCE_NUMBER>X.${id}</REFERENCE_NUMBER></INDIVIDUAL>`,
  );
  const whole = `<CONSOLIDATED_LIST dateGenerated="${toIso(Date.now())}"><INDIVIDUALS>${people.join('')}</INDIVIDUALS></CONSOLIDATED_LIST>`;
  const [outside, inside, bundle] = [tempPath(), tempPath(), join(tempPath(), 'first.bundle')];
  const mirror = standIn(() => new Response(whole));
  const outcomeIn = async (data: string): Promise<string> =>
    (await screen(emptyDataDir(data), toIso(Date.now()), { lists: ['un'] }))[0] ?? '';
  const outcomes: string[] = [];
  for (const [body, status] of [
    [whole, 200],
    ['', 404],
    [whole.slice(0, 9000), 200],
    ['', 404],
  ] as const) {
    mirror.respond = () => new Response(body, { status });
    await runProgram(outside, ['collect', 'un-sanctions', '--mirror', mirror.url]);
    outcomes.push(await outcomeIn(outside));
  }
  expect(outcomes).toEqual(['clear', 'clear', 'not_screened', 'not_screened']);

  await runProgram(outside, ['export', bundle, '--include', 'all']);
  const key = (await runProgram(outside, ['export-key'])).stdout;
  await runProgram(inside, ['import', bundle, '--trust', key, '--expect-every', '7d']);
  expect(await outcomeIn(inside)).toBe('not_screened');
});

test("ingest --expect-every says what current means for that list, and for no other source's files", async () => {
  const [data, files] = [tempPath(), tempPath()];
  const dataDir = await listed(data);
  const ingestAs = async (names: string[]): Promise<void> => {
    const paths = names.map((name) => join(files, name));
    for (const [at, { bytes }] of sdnFiles([HERON]).entries()) await Bun.write(paths[at] ?? '', bytes);
    await runProgram(data, ['ingest', 'ofac', ...paths, '--force', '--at', hour(1), '--expect-every', '7d']);
  };
  const day = (days: number): string => toIso(START + days * DAY);
  await ingestAs(['cons_prim.csv', 'cons_alt.csv', 'cons_add.csv']);
  expect(await screen(dataDir, day(7))).toEqual(withheld('--expect-every'));
  await ingestAs(['sdn.csv', 'alt.csv', 'add.csv']);
  expect(await screen(dataDir, day(7))).toEqual(CLEAR);
  expect(await screen(dataDir, day(9))).toEqual(withheld('delivered here every 7 days'));
});
