import { expect, test } from 'bun:test';
import { samTenders } from '../../../src/domains/trade/datasets/tenders/sam-tenders.ts';
import { worldBankTenders } from '../../../src/domains/trade/datasets/tenders/world-bank-tenders.ts';
import { getProcurementOpportunities } from '../../../src/domains/trade/tools/get-procurement-opportunities.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const search = (args: object) => callDemo(getProcurementOpportunities, args);
const idsOf = async (args: object): Promise<string[]> => (await search(args)).opportunities.map(({ id }: Json) => id);

test('awards and notices past their deadline are left out', async () => {
  const { opportunities, countryCoverage } = await search({ country: 'Canada', countries: ['USA'] });
  expect(countryCoverage).toBe('observed');
  expect(opportunities).toMatchObject([
    {
      id: 'sam:demo0001',
      deadline: '2026-10-05T18:00:00.000Z',
      buyer: 'EXAMPLE DEPARTMENT / U.S. EXAMPLE SEALIFT OFFICE',
    },
    { id: 'canada-buys:cb-demo-1', deadline: '2026-10-14T18:00:00.000Z', title: 'Oil spill booms & skimmers' },
  ]);
});

test('values are compared in euros', async () => {
  // 3.4 million pounds are more than 3.6 million euros.
  const ids = await idsOf({ sort: 'estimated_value', countries: ['GB', 'PT', 'CA'] });
  expect(ids).toEqual(['contracts-finder:ocds-demo-0001', 'ted:990001-2026', 'canada-buys:cb-demo-1']);
});

test('a day as a bound includes that whole day', async () => {
  expect(await idsOf({ deadline_from: '2026-10-02', deadline_to: '2026-10-05', sort: 'closing_soon' })).toEqual([
    'ted:990003-2026',
    'sam:demo0001',
  ]);
});

test('the automation score adds the points of each topic once', async () => {
  const { opportunities } = await search({ min_automation_score: 40, sort: 'relevance' });
  // Artificial intelligence 40, automation 30 and software 30; data 20 and cloud 20.
  expect(opportunities.map(({ automationFit: fit }: Json) => [fit.score, fit.level])).toEqual([
    [100, 'high'],
    [40, 'medium'],
  ]);
});

test('pages cover each notice once', async () => {
  const first = await search({ page_size: 5 });
  const second = await search({ page_size: 5, cursor: first.nextCursor });
  expect([...first.opportunities, ...second.opportunities].map(({ id }: Json) => id)).toEqual(await idsOf({}));
  expect([first.total, second.nextCursor]).toEqual([8, '']);
});

test('an unseen country, a portal without its key and old data are each told from "no tenders"', async () => {
  expect(await search({ country: 'JP' })).toMatchObject({ total: 0, countryCoverage: 'unknown' });
  expect(statusOf(await search({ source: 'gets' }), 'gets')?.state).toBe('not_covered');
  const dataDir = await demoDataDir();
  const without = await callsOn(dataDir, { choice: { disable: ['sam-gov'] } })(getProcurementOpportunities);
  expect([without.availability, without.sourceStatuses[0].state]).toEqual(['partial', 'unconfigured']);
  const old = await callsOn(dataDir, { now: '2027-01-01T00:00Z' })(getProcurementOpportunities);
  expect([old.availability, old.total, old.opportunities[0].status]).toEqual(['stale', 8, 'closed']);
});

test('a notice stays after it leaves the window, until it is withdrawn', async () => {
  const dataDir = emptyDataDir();
  const take = async (at: string, noticeId: string, active: string) => {
    const opportunitiesData = [{ noticeId, active, title: 'Tugs', postedDate: '2026-09-01', type: 'Solicitation' }];
    const held = await ingest(dataDir, samTenders, [documentOf('a.json', { totalRecords: 1, opportunitiesData })], {
      at,
    });
    return held.map(({ id }) => id);
  };
  await take('2026-09-02T00:00Z', 'a', 'Yes');
  expect(await take('2026-09-03T00:00Z', 'b', 'Yes')).toEqual(['a', 'b']);
  expect(await take('2026-09-04T00:00Z', 'a', 'No')).toEqual(['b']);
});

test("the World Bank's own country codes become ISO's, and a region has none", async () => {
  const places = { RY: 'Yemen, Republic of', GZ: 'West Bank and Gaza', KG: 'Kyrgyz Republic', '1W': 'World' };
  const procnotices = Object.entries(places).map(([project_ctry_code, project_ctry_name], at) => ({
    id: `OP${at}`,
    notice_type: 'Invitation for Bids',
    noticedate: '10-Sep-2026',
    project_ctry_code,
    project_ctry_name,
  }));
  const file = documentOf('a.json', { total: '4', procnotices });
  const tenders = await ingest(emptyDataDir(), worldBankTenders, [file], { at: '2026-09-17' });
  expect(tenders.map(({ countryCode }) => countryCode)).toEqual(['YE', 'PS', 'KG', undefined]);
});

test('tenders, tariff changes and weighty filings reach the ledger', async () => {
  const titles = (await demoDataDir()).data.ledger.after(0, 100_000).map(({ record }) => record.title);
  expect(titles).toContain('Water purification units and cholera kits');
  expect(titles).toContain('US tariff line 2709.00.10.00 changes from 5¢/bbl to Free');
  expect(titles).toContain('Demo Maritime Holdings Inc.: Material impairment');
  expect(titles).not.toContain('Demo Maritime Holdings Inc.: Other events');
});
