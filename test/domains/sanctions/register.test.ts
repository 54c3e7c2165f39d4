import { expect, test } from 'bun:test';
import type { Document } from '../../../src/core/dataset/document.ts';
import { getChanges } from '../../../src/domains/history/tools/get-changes.ts';
import { createWatch } from '../../../src/domains/history/tools/watches.ts';
import { ofacSdn } from '../../../src/domains/sanctions/datasets/ofac.ts';
import { unList } from '../../../src/domains/sanctions/datasets/un.ts';
import { ENTITY_TYPES, type SanctionsList } from '../../../src/domains/sanctions/model/entry.ts';
import { getSanctionsData } from '../../../src/domains/sanctions/tools/get-sanctions-data.ts';
import { screenSanctions } from '../../../src/domains/sanctions/tools/screen-sanctions.ts';
import { callsOn } from '../../support/calls.ts';
import { runProgram } from '../../support/commands.ts';
import { documentOf, emptyDataDir, ingest, tempPath, tryIngest } from '../../support/folders.ts';
import { standIn } from '../../support/stand-in.ts';
import { sdnFiles } from './support.ts';

const [AT, LATER] = ['2026-03-10T12:00:00Z', '2026-03-10T13:00:00Z'];

const party = (id: string, name: string, more = '', kind = 'INDIVIDUAL'): string =>
  `<${kind}><FIRST_NAME>${name}</FIRST_NAME><REFERENCE_NUMBER>${id}</REFERENCE_NUMBER>${more}</${kind}>`;
const fillers = (count: number): string[] =>
  Array.from({ length: count }, (_, id) => party(`XXi.${id}`, `Filler${id}`));
const unXml = (people: string[], others = ''): string =>
  `<CONSOLIDATED_LIST dateGenerated="2026-03-09T00:00:00Z"><INDIVIDUALS>${people.join('')}</INDIVIDUALS>${others}</CONSOLIDATED_LIST>`;
const unFile = (people: string[], others = ''): Document[] => [documentOf('consolidated.xml', unXml(people, others))];
const edited = (files: Document[], from: string, to: string): Document[] =>
  files.map(({ name, bytes }) => documentOf(name, Buffer.from(bytes).toString().replace(from, to)));

test('a party of a new type is screened and watched, whatever type is asked for', async () => {
  const dataDir = emptyDataDir();
  const ships = `<VESSELS>${party('XXv.1', 'Quintavia Zorblatt', '', 'VESSEL')}</VESSELS>`;
  await ingest(dataDir, unList, unFile(fillers(3), ships), { at: AT });
  const subjects = ENTITY_TYPES.map((type) => ({ name: 'Quintavia Zorblatt', type }));
  const call = callsOn(dataDir, { now: AT });
  const { results } = await call(screenSanctions, { subjects, lists: ['un'] });
  expect(results).toMatchObject(subjects.map(() => ({ outcome: 'match', matches: [{ type: 'unknown', score: 1 }] })));
  await call(createWatch, { name: 'ship', names: ['Quintavia Zorblatt'] });
  expect((await call(getChanges, { watch: 'ship', since: AT })).changes).toHaveLength(1);
});

test('an entry outlasts the loss of its id, its date or its name', async () => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, unList, unFile([party('A.1', 'Ana Demo'), party('A.2', 'Ben Demo')]), { at: AT });
  const next = [party('', 'Ana Demo'), party('A.2', ''), party('', 'Cy Demo', '<LISTED_ON>2099-01-01</LISTED_ON>')];
  const { entries } = await ingest(dataDir, unList, unFile(next), { at: LATER });
  expect(entries.map(({ id, name, listedAt }) => [id, name, listedAt])).toEqual([
    ['A.1', 'Ana Demo', undefined],
    [expect.stringMatching(/^unnumbered-/), 'Cy Demo', undefined],
    ['A.2', 'Ben Demo', undefined],
  ]);
  expect(dataDir.data.ledger.after(2, 10).map(({ op }) => op)).toEqual(['added']);
});

test("OFAC's rows: a new type, a row of another width, and a blank alias", async () => {
  const dataDir = emptyDataDir();
  const ana = { id: 1, name: 'ANA DEMO', aliases: ['ANNA SAMPLE', 'ANI SAMPLE'] };
  await ingest(dataDir, ofacSdn, sdnFiles([ana]), { at: AT });
  let files = sdnFiles([ana, { id: 2, name: 'SKY DEMO' }, { id: 3, name: 'WIDE DEMO' }]);
  files = edited(edited(files, '"SKY DEMO",-0- ', '"SKY DEMO","satellite"'), '"WIDE DEMO"', '"WIDE DEMO","x"');
  const { entries } = await ingest(dataDir, ofacSdn, edited(files, 'ANI SAMPLE', ''), { at: LATER });
  expect(entries).toMatchObject([
    { aliases: ana.aliases },
    { name: 'SKY DEMO', type: 'unknown', programs: ['TEST'] },
    { name: 'WIDE DEMO', type: 'unknown', programs: [] },
  ]);
  const { data } = await callsOn(dataDir, { now: LATER })(getSanctionsData, { query: 'sky' });
  expect(data.entities).toEqual([{ id: '2', name: 'SKY DEMO', cc: ['IR'], pr: ['TEST'] }]);
});

test('through the redirect, an addition counts at once while a mass removal is held back', async () => {
  let people = fillers(600);
  const location = 'https://unsolprodfiles.blob.core.windows.net/publiclegacyxmlfiles/EN/consolidated.xml?sig=x';
  const mirror = standIn(({ url }) =>
    url.includes('unsolprodfiles') ? new Response(unXml(people)) : Response.redirect(location),
  );
  const data = tempPath();
  const collectAndScreen = async (...flags: string[]): Promise<{ outcomes: boolean[]; version: string }> => {
    await runProgram(data, ['collect', 'un-sanctions', '--mirror', mirror.url, ...flags]);
    const args = JSON.stringify({
      subjects: [{ name: 'Quintavia Zorblatt' }, { name: 'Filler599' }],
      lists: ['un'],
      threshold: 1,
    });
    const { results, lists } = JSON.parse(
      (await runProgram(data, ['call', 'screen_sanctions', '--args', args])).stdout,
    );
    return { outcomes: results.map(({ matched }: { matched: number }) => matched > 0), version: lists[0].version };
  };
  expect(await collectAndScreen()).toMatchObject({ outcomes: [false, true] });
  people = [...fillers(520), party('XXi.9999', 'Quintavia Zorblatt')];
  const [held, forced] = [await collectAndScreen(), await collectAndScreen('--force')];
  expect([held, forced]).toMatchObject([{ outcomes: [true, true] }, { outcomes: [true, false] }]);
  expect(held.version).not.toBe(forced.version);
});

test.each([
  ['a blank alias', 'ANI SAMPLE', '', []],
  ['an alias of another width', '"ANI SAMPLE"', '"ANI SAMPLE","x","y"', ['BENNY SAMPLE']],
  ['an address of another width', '"Cuba"', '"Cuba","x","y"', []],
])("%s in OFAC's files does not hold back a removal", async (_, from, to, bensAliases) => {
  const dataDir = emptyDataDir();
  const ana = { id: 1, name: 'ANA DEMO', aliases: ['ANNA SAMPLE', 'ANI SAMPLE'], country: 'Cuba' };
  const [ben, cy] = [
    { id: 2, name: 'BEN DEMO' },
    { id: 3, name: 'CY DEMO' },
  ];
  const others = [4, 5, 6].map((id) => ({ id, name: `FILLER ${id}`, aliases: [`ALIAS ${id}`] }));
  const source = { ...ofacSdn, health: { ...ofacSdn.health, minRows: 1 } };
  await ingest(dataDir, source, sdnFiles([ana, { ...ben, aliases: ['BENNY SAMPLE'] }, cy, ...others]), { at: AT });
  const files = edited(sdnFiles([ana, ben, ...others]), from, to);
  expect(await tryIngest(dataDir, source, files, { at: LATER, force: false })).toMatchObject({ skipped: { count: 1 } });
  expect(
    (dataDir.data.snapshots.dataAt(ofacSdn, Date.parse(LATER)) as SanctionsList).entries.slice(0, 2),
  ).toMatchObject([{ aliases: ana.aliases, countries: ['CU'] }, { aliases: bensAliases }]);
  expect(dataDir.data.ledger.after(3, 10).filter(({ op }) => op === 'removed')).toMatchObject([
    { record: { id: 'ofac/sdn:3' } },
  ]);
});
