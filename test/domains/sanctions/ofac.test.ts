import { expect, test } from 'bun:test';
import { ofacSdn } from '../../../src/domains/sanctions/datasets/ofac.ts';
import { pressureScore } from '../../../src/domains/sanctions/datasets/pressure.ts';
import { getSanctionsData } from '../../../src/domains/sanctions/tools/get-sanctions-data.ts';
import { seedDocuments } from '../../../src/outbound/downloads/seeds.ts';
import { callDemo, type Json } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';

const files = seedDocuments(ofacSdn, 3);
const only = (name: string) => files.filter((file) => file.name === name);
const namesFor = async (args: object): Promise<string[]> =>
  (await callDemo(getSanctionsData, args)).data.entities.map(({ name }: Json) => name);

test('a name is found in any word order, and by an alias', async () => {
  expect(await namesFor({ query: 'kaveh demovani' })).toEqual(['DEMOVANI, Kaveh']);
  expect(await namesFor({ query: 'grey petrel', entity_type: 'ship' })).toEqual(['NIGHT HERON']);
});

test('a party on both lists counts once, and a flag is not a country', async () => {
  const { pressure } = (await callDemo(getSanctionsData)).data;
  expect(pressure).toMatchObject({ sdnCount: 11, consolidatedCount: 3, totalCount: 13, newEntryCount: 4 });
  expect(await namesFor({ country: 'Panama' })).toEqual([]);
  expect(await namesFor({ country: 'Panama', as_of: '2026-09-15T12:00Z' })).toEqual(['OLD HARBOUR EXCHANGE LTD']);
});

test('the pressure score, worked out by hand', async () => {
  // 90 × ln 101 / ln 10,001 = 45.1, and √9 = 3
  expect([pressureScore(100), pressureScore(100, 9), pressureScore(50_000, 400)]).toEqual([45, 48, 100]);
  // 90 × ln 4 / ln 10,001 + √2 = 14.96
  expect((await callDemo(getSanctionsData, { country: 'IR' })).data.pressure.countries).toMatchObject([
    { entryCount: 3, newEntryCount: 2, pressureScore: 15 },
  ]);
});

test('remarks that OFAC cut at 1,000 characters are whole again', async () => {
  const { entries } = await ingest(emptyDataDir(), ofacSdn, files, { at: '2026-09-17T12:00Z' });
  expect(
    entries.find(({ id }) => id === '990004')?.remarks?.match(/Registration Number DEMO-\d{4} \(Iran\)/g),
  ).toHaveLength(30);
});

test('without its companion files, a list keeps the countries and aliases that it had', async () => {
  const dataDir = emptyDataDir();
  const whole = await ingest(dataDir, ofacSdn, files, { at: '2026-09-17T12:00Z' });
  expect((await ingest(dataDir, ofacSdn, only('sdn.csv'), { at: '2026-09-18' })).entries).toEqual(whole.entries);
  expect(dataDir.data.snapshots.versionAt(ofacSdn.id)?.missing).toContain('add.csv');
});

test('a file cut at the end of a row delists nobody', async () => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, ofacSdn, files, { at: '2026-09-17T12:00Z' });
  const rows = Buffer.from(only('sdn.csv')[0]?.bytes ?? [])
    .toString()
    .split('\r\n');
  const outcome = await tryIngest(dataDir, ofacSdn, [documentOf('sdn.csv', rows.slice(0, -2).join('\r\n'))], {
    at: '2026-09-18',
    force: false,
  });
  expect(outcome).toMatchObject({ status: 'failed', error: expect.stringContaining('may be cut off') });
});
