import { expect, test } from 'bun:test';
import { foodPriceIndex } from '../../../src/domains/trade/datasets/prices-and-debt/food-price-index.ts';
import { tariffSchedule } from '../../../src/domains/trade/datasets/tariffs/tariff-schedule.ts';
import { samTenders } from '../../../src/domains/trade/datasets/tenders/sam-tenders.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const at = '2026-09-17T12:00Z';

test('a tariff line below a bad row is not described as under the row before', async () => {
  const outline = [
    { htsno: '8507', indent: '0', description: 'Batteries:' },
    { htsno: '', indent: '1', description: 'Lead-acid:' },
    { htsno: '8507.10.00', indent: '2', description: 'For vehicles', general: '3%' },
    { htsno: '', indent: null, description: 'Lithium-ion:' },
    { htsno: '8507.60.00', indent: '2', description: 'For vehicles', general: '4%' },
  ];
  const { lines } = await ingest(emptyDataDir(), tariffSchedule, [documentOf('hts.json', outline)], { at });
  expect(lines.map(({ description }) => description)).toEqual(['Lead-acid: For vehicles', 'For vehicles']);
});

test('a duty whose row was bad for a day does not come back as a new one', async () => {
  const dataDir = emptyDataDir();
  const duty = (htsno: string, indent: string) => ({ htsno, indent, description: 'Parts', general: '+ 20%' });
  for (const [day, indent] of ['0', '?', '0'].entries()) {
    const file = documentOf('hts.json', [duty('9903.99.01', indent), duty('9903.99.02', '0')]);
    const { lines } = await ingest(dataDir, tariffSchedule, [file], { at: `2026-09-1${day}` });
    expect(lines.map(({ hts }) => hts)).toEqual(['9903.99.01', '9903.99.02']);
  }
  expect(dataDir.data.ledger.after(0, 10)).toEqual([]);
});

test('a notice may be dated a little ahead, and keeps its place without a readable deadline', async () => {
  const notice = { active: 'Yes', title: 'Tugs', type: 'Solicitation', responseDeadLine: 'on request' };
  const opportunitiesData = [
    { ...notice, noticeId: 'soon', postedDate: '2026-09-20' },
    { ...notice, noticeId: 'mistyped', postedDate: '2062-09-01' },
  ];
  const file = documentOf('a.json', { totalRecords: 2, opportunitiesData });
  const tenders = await ingest(emptyDataDir(), samTenders, [file], { at });
  expect(tenders.map(({ id, deadline }) => [id, deadline])).toEqual([['soon', undefined]]);
});

test("FAO's stray numbers and a bad food group cost no month, but a shifted row is not misread", async () => {
  const text = [
    'Date,Food Price Index,Meat,Dairy,Cereals,Oils,Sugar,,',
    '2026-06,120,1,2,3,4,5,,99',
    '2026-07,121,n/a,2,3,4,5,,',
    '2026-08,122,5,1,2,3,4,5,,\n',
  ].join('\n');
  expect(await ingest(emptyDataDir(), foodPriceIndex, [documentOf('fao.csv', text)], { at })).toEqual([
    { date: '2026-06', ffpi: 120, meat: 1, dairy: 2, cereals: 3, oils: 4, sugar: 5 },
    { date: '2026-07', ffpi: 121, dairy: 2, cereals: 3, oils: 4, sugar: 5 },
  ]);
});
