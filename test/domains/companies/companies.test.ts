import { expect, test } from 'bun:test';
import { RowReader } from '../../../src/core/dataset/rows.ts';
import { ProviderError } from '../../../src/core/errors.ts';
import { marketProfile } from '../../../src/domains/companies/datasets/market-profile.ts';
import { nameKey } from '../../../src/domains/companies/datasets/registrants.ts';
import { mentionsOf } from '../../../src/domains/companies/model/mentions.ts';
import { getCompanyIntelligence } from '../../../src/domains/companies/tools/get-company-intelligence.ts';
import { seedReplies } from '../../../src/outbound/downloads/seeds.ts';
import { downloadFromSec } from '../../../src/providers/sec-edgar.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf } from '../../support/folders.ts';

const ask = (args: object) => callDemo(getCompanyIntelligence, args);

test('enrichment joins the SEC, Finnhub and the news', async () => {
  const { enrichment: found } = await ask({ ticker: 'demo' });
  expect(found).toMatchObject({
    company: { cik: '0009900001', location: 'STAMFORD, CT', domain: 'demo-maritime.example' },
    secFilings: { totalFilings: 126 },
    market: { marketCapMusd: 1795 },
    earningsSurprises: [{ surprisePercent: 10 }, { surprisePercent: -5 }],
    unavailable: false,
  });
  expect(found.secFilings.recentFilings.map(({ form }: Json) => form)).not.toContain('4');
});

test("a foreign company's market value is not taken for dollars, though its accounts are in them", () => {
  const profile = documentOf('EX.json', { ticker: 'EX', country: 'CL', currency: 'USD', marketCapitalization: 9e6 });
  expect(
    marketProfile.parse([profile], { symbol: 'EX' }, { now: 0, rows: new RowReader(0) }).data.market.marketCapMusd,
  ).toBeUndefined();
});

test('a whole name or any share class identifies a company; part of a name only suggests one', async () => {
  const cikOf = async (args: object) => (await ask(args)).enrichment.company.cik;
  expect(await cikOf({ name: 'DEMO MARITIME HOLDINGS, Incorporated' })).toBe('0009900001');
  expect(await cikOf({ name: 'The Example Minerals Company' })).toBe('0009900003');
  expect(nameKey('Example and Sons')).toBe(nameKey('EXAMPLE & SONS'));
  expect(await cikOf({ ticker: 'exmp.b' })).toBe('0009900003');
  const partial = await ask({ name: 'Demo Maritime' });
  expect(partial.enrichment).toMatchObject({ company: { cik: '' }, unavailable: false });
  expect(statusOf(partial, 'registrants')).toMatchObject({
    state: 'not_covered',
    hint: expect.stringContaining('DEMO'),
  });
});

test('a failure of the SEC is not a company without filings', async () => {
  const failing = callsOn(await demoDataDir(), {
    downloadFor: () => () => Promise.reject(new ProviderError('HTTP 503')),
  });
  const answer = await failing(getCompanyIntelligence, { ticker: 'DEMO' });
  expect([answer.enrichment.unavailable, answer.enrichment.secFilings]).toEqual([true, undefined]);
});

test('signals are the 8-Ks of 180 days, each typed by its weightiest item', async () => {
  const { summary } = (await ask({ view: 'signals', ticker: 'DEMO' })).signals;
  expect(summary.byType).toMatchObject({ restructuring: 1, disclosure: 1, earnings: 1 });
  expect(summary.strongestSignal).toMatchObject({ title: '8-K: Material impairment', strength: 'medium' });
});

test('a one-word name needs a word of business to be a mention', () => {
  const headlines = ['Drones Target Port', 'Target shares fall', "Target's CEO quits", 'Why $TGT fell', '$TGTX rises'];
  const found = mentionsOf(
    { cik: '', name: 'TARGET CORP', ticker: 'TGT' },
    headlines.map((title) => ({ title }) as Json),
  );
  expect(found.map(({ title }) => title)).toEqual(headlines.slice(1, 4));
});

test('material events filter by item and company', async () => {
  expect((await ask({ view: 'material-events', item_code: 'Item 1.05' })).events.events).toMatchObject([
    { company: 'ExampleGate Networks Corp' },
  ]);
  expect((await ask({ view: 'material-events', ticker: 'DEMO' })).events.events).toHaveLength(2);
});

test('a search sends its filters as parameters, and lists each filing once', async () => {
  const urls: string[] = [];
  const call = callsOn(await demoDataDir(), {
    downloadFor: (lookup) => (request) => {
      urls.push(request.url);
      return seedReplies(lookup)({ ...request, name: 'tanker.json' });
    },
  });
  const { search } = await call(getCompanyIntelligence, {
    view: 'filings-search',
    query: 'a&b=c',
    forms: '8k, 10-q',
    start_date: '2026-01-01',
  });
  expect([search.total, search.results.length]).toEqual([3, 2]);
  expect(Object.fromEntries(new URL(urls[0] ?? '').searchParams)).toEqual({
    q: 'a&b=c',
    forms: '8-K,10-Q',
    dateRange: 'custom',
    startdt: '2026-01-01',
    enddt: '2026-09-17',
  });
});

test('the soft errors name their view', async () => {
  expect(await ask({ view: 'signals' })).toMatchObject({ view: 'signals', error: 'ticker_or_name_required' });
  expect((await ask({ view: 'filings-search' })).error).toBe('query_required');
  expect((await ask({ view: 'material-events', limit: 101 })).error).toBe('limit_out_of_range');
});

test("the operator's contact is sent, and a refusal without one names the setting", async () => {
  const download = ({ headers }: Json) =>
    Promise.reject(new ProviderError(`Sent ${headers['user-agent']}.`, { status: 403 }));
  const send = (keys: Json) => downloadFromSec({ download, tryDownload: download, keys }, 'a', 'https://www.sec.gov/');
  await expect(send({ SEC_USER_AGENT: 'Ops ops@example.org' })).rejects.toThrow(/^Sent Ops ops@example.org.$/);
  await expect(send({})).rejects.toThrow('--contact');
});
