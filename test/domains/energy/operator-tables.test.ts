import { expect, test } from 'bun:test';
import { ownDisruptions, ownShortages } from '../../../src/domains/energy/model/incidents/operator-rows.ts';
import { documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';

const TODAY = { at: '2026-09-17' };
const SHORTAGES = 'id,country,product,severity,description,start\na,KE,heating_oil,watch,Low stocks,2026-09-14\n';

test("an operator's file reads alike as a spreadsheet saves it", async () => {
  const saved =
    'Our list;;;;;\r\n\r\nID;Country;Product;Severity;Description;Start\r\na;Kenya;Heating oil;Watch;Low stocks;14/09/2026\r\n;;;;;\r\n';
  const clean = await ingest(emptyDataDir(), ownShortages, [documentOf('a.csv', SHORTAGES)], TODAY);
  expect(clean).toMatchObject([{ method: 'operator', country: 'KE', firstSeen: '2026-09-14', resolvedAt: null }]);
  expect(await ingest(emptyDataDir(), ownShortages, [documentOf('a.csv', saved)], TODAY)).toEqual(clean);
  expect([ownShortages, ownDisruptions].map((source) => source.claims?.(documentOf('a.csv', saved)))).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['b,Kenia,jet,watch,Low,2026-09-14', 'b (country: "Kenia" is not a country. Did you mean "Kenya"?'],
  ['b,UG,jet,watch,Low,03/04/2026', 'b (start: "03/04/2026" is not a date'],
  ['b,UG,jet,bad,Low,2026-09-14', 'is none of confirmed, watch'],
  ['a,UG,jet,watch,Low,2026-09-14', 'a (id: an earlier row'],
  ['b,UG,jet,watch,Low, very low,2026-09-14', 'row 2 of a.csv (it has 7 cells'],
  ['b,UG,jet,watch,Pénurie,2026-09-14', 'ingest --encoding'],
])('a bad row is named, and the good one kept: %s', async (row, message) => {
  const file = { name: 'a.csv', bytes: Buffer.from(`${SHORTAGES}${row}\n`, 'latin1') };
  expect(await tryIngest(emptyDataDir(), ownShortages, [file], TODAY)).toMatchObject({
    rows: 1,
    skipped: { rows: [expect.stringContaining(message)] },
  });
});

test('a file without a good row changes nothing', async () => {
  const file = documentOf('a.csv', SHORTAGES.replace('watch', 'bad'));
  await expect(ingest(emptyDataDir(), ownShortages, [file], TODAY)).rejects.toThrow('is none of confirmed, watch');
});

function disruptions(separator: string, ...rows: [start: string, amount: string, end?: string][]) {
  const lines = rows.map(([start, amount, end = ''], at) => [at, 'pipeline', 'NO', 'leak', 'Leak', start, amount, end]);
  const header = ['id', 'asset_type', 'countries', 'event', 'description', 'start', 'offline_bcm_yr', 'end'];
  const text = [header, ...lines].map((cells) => `"${cells.join(`"${separator}"`)}"\n`).join('');
  return [documentOf('a.csv', text)];
}

test.each([
  [['02.09.2026'], ['2026-09-02']],
  [['2. 9. 2026'], ['2026-09-02']],
  [
    ['03/04/2026', '25/04/2026'],
    ['2026-04-03', '2026-04-25'],
  ],
  [
    ['03/04/2026', '04/25/2026'],
    ['2026-03-04', '2026-04-25'],
  ],
  [
    ['03/04/2026', '04/25/2026', '26/04/2026'],
    ['2026-04-25', '2026-04-26'],
  ],
  [
    ['02.09.2026', '04/25/2026'],
    ['2026-09-02', '2026-04-25'],
  ],
])('the dates %j are %j', async (dates, days) => {
  const file = disruptions(';', ...dates.map((date): [string, string] => [date, '']));
  expect((await ingest(emptyDataDir(), ownDisruptions, file, TODAY)).map(({ startAt }) => startAt)).toEqual(days);
});

test.each([
  [';', ['6,5', '0,125', '12'], [6.5, 0.125, 12]],
  [';', ['1,234', '1.234'], [undefined, undefined]],
  [';', ['1,234', '1.234', '6,5'], [1.234, undefined, 6.5]],
  [';', ['1,234', '6,5', '6.5'], [undefined, 6.5, 6.5]],
  [',', ['1,234', '1.234'], [undefined, 1.234]],
  [',', ['1.234', '6,5'], [undefined, 6.5]],
  [',', ['1,234.5', '-2', '3 bcm'], [undefined, undefined, undefined]],
])('with %j between cells, the amounts %j are %j', async (separator, cells, amounts) => {
  const file = disruptions(separator, ...cells.map((cell): [string, string] => ['2026-09-02', cell]));
  const read = await ingest(emptyDataDir(), ownDisruptions, file, TODAY);
  expect(read.map(({ capacityOfflineBcmYr }) => capacityOfflineBcmYr)).toEqual(amounts);
});

test('an amount that is left out is named, and an unreadable end never reads as still going on', async () => {
  const dataDir = emptyDataDir();
  const file = disruptions(';', ['2026-09-02', '1,234'], ['2026-09-02', '', 'last week']);
  expect(await ingest(dataDir, ownDisruptions, file, TODAY)).toMatchObject([{ id: '0' }]);
  expect(JSON.stringify(dataDir.data.snapshots.versionAt(ownDisruptions.id))).toMatch(/offline_bcm_yr .{2}1,234/);
});

test('a row that the operator drops is removed in the ledger, and one that is mistyped is not', async () => {
  const dataDir = emptyDataDir();
  const take = (text: string, at: string) => ingest(dataDir, ownShortages, [documentOf('a.csv', text)], { at });
  const second = 'b,UG,jet,watch,Low,2026-09-14\n';
  await take(SHORTAGES + second, '2026-09-15');
  expect(await take(SHORTAGES + second.replace('jet', 'jte'), '2026-09-16')).toHaveLength(2);
  await take(SHORTAGES, '2026-09-17');
  expect(dataDir.data.ledger.after(0, 10).map(({ op }) => op)).toEqual(['added', 'added', 'removed']);
});
