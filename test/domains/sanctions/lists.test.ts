import { expect, test } from 'bun:test';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { euList } from '../../../src/domains/sanctions/datasets/eu.ts';
import { ukList } from '../../../src/domains/sanctions/datasets/uk.ts';
import { unList } from '../../../src/domains/sanctions/datasets/un.ts';
import type { ListEntry, SanctionsList } from '../../../src/domains/sanctions/model/entry.ts';
import { countBy } from '../../../src/lib/collections.ts';
import { countryCode } from '../../../src/lib/geo/countries.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

const seed = (path: string): Promise<string> => Bun.file(`${import.meta.dir}/../../../seeds/${path}`).text();
const read = async (
  list: Source<SanctionsList>,
  xml: string,
  dataDir = emptyDataDir(),
  at = '2026-09-18',
): Promise<ListEntry[]> => (await ingest(dataDir, list, [documentOf('list.xml', xml)], { at })).entries;

test('the UN list: joined aliases, weak ones, and numbers in prose', async () => {
  expect(await read(unList, await seed('un-sanctions/day-1/consolidated.xml'))).toMatchObject([
    {
      id: 'SDi.991',
      name: 'ABD AL-RAHMAN YUSUF AL-TAJRIBI',
      aliases: ['عبد الرحمن يوسف التجريبي', 'Abdou Tadjribi', 'Yusuf Namudhaji', 'يوسف نموذجي'],
      weakAliases: ['Abu Mithal'],
      birthDates: ['1966 to 1968'],
      identifiers: ['DEMO55501'],
      listedAt: Date.parse('2024-04-07'),
    },
    { type: 'entity', countries: ['KP'], aliases: [], identifiers: ['0000036'] },
  ]);
});

test('the EU list: a Latin name comes first, and an Islamic year is not a birth year', async () => {
  const xml = await seed('eu-sanctions/day-3/fsf.xml');
  const [person, , latest] = await read(euList, xml.replace('birthdate="1971-03-04"', ''));
  expect(person).toMatchObject({
    name: 'Oleg Obraztsovich Primerov',
    weakAliases: ['Lamplighter'],
    nationalities: ['RU'],
  });
  expect([latest?.name, latest?.birthDates]).toEqual(['Kaveh Demovani', undefined]);
});

test('the UK list: the primary name, day-first dates with unknown parts, and ships', async () => {
  expect(await read(ukList, await seed('uk-sanctions/day-1/UK-Sanctions-List.xml'))).toMatchObject([
    { type: 'vessel', imo: '0000024', flag: 'GA' },
    { name: 'Oleg Obraztsovich PRIMEROV', birthDates: ['1983-11'], listedAt: Date.parse('2024-07-03') },
  ]);
});

test('an entry that leaves is removed in the ledger', async () => {
  const [dataDir, xml] = [emptyDataDir(), await seed('uk-sanctions/day-3/UK-Sanctions-List.xml')];
  await read(ukList, xml, dataDir);
  await read(ukList, xml.replace(/<Designation>.*?<\/Designation>/s, ''), dataDir, '2026-09-20');
  expect(dataDir.data.ledger.after(3, 10).map(({ op, record }) => [op, record.id])).toEqual([
    ['removed', 'uk-sanctions:RUS9901'],
  ]);
});

describeRecordings('real replies', () => {
  const real = async (list: Source<SanctionsList>, file: string) => {
    const { entries } = await ingest(emptyDataDir(), list, [recording(list.id, file)], { at: '2026-11-24' });
    return {
      types: countBy(entries, ({ type }) => type),
      entry: (id: string) => entries.find((entry) => entry.id === id),
    };
  };

  test('UN', async () => {
    const { types, entry } = await real(unList, 'consolidated.xml');
    expect(types).toEqual({ individual: 61, entity: 24 });
    expect(entry('IRi.039')?.aliases.length).toBeGreaterThanOrEqual(8);
    expect(entry('CDi.001')).toMatchObject({ countries: ['RW'], nationalities: ['CD'], birthDates: ['1971'] });
  });

  test('EU', async () => {
    const { types, entry } = await real(euList, 'fsf.xml');
    expect(types).toEqual({ individual: 26, entity: 15 });
    expect(entry('EU.3092.36')?.birthDates).toContain('1982-04-19');
  });

  test('UK', async () => {
    const { types, entry } = await real(ukList, 'UK-Sanctions-List.xml');
    expect(types).toEqual({ individual: 3, entity: 1, vessel: 1 });
    expect(entry('AQD0283')).toMatchObject({ birthDates: ['1979-05-27', '1973'], identifiers: ['1089516791'] });
    expect(entry('AQD0283')?.weakAliases).toHaveLength(2);
    expect(entry('RUS2311')).toMatchObject({ name: 'PORT OLYA-3', imo: '9481910', flag: 'RU' });
    expect(entry('RUS2448')?.identifiers).toEqual(['02002202310071']);
  });
});

test.each([
  ['United Kingdom of Great Britain and Northern Ireland', 'GB'],
  ['China, Hong Kong Special Administrative Region', 'HK'],
  ['Venezuela (Bolivarian Republic of)', 'VE'],
  ['Congo (Democratic Republic)', 'CD'],
  ['Man, Isle of', 'IM'],
  ['the-occupied-palestinian-territories', 'PS'],
])('a list that writes "%s" means %s', (name, code) => {
  expect(countryCode(name)).toBe(code);
});
