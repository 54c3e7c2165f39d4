import { expect, test } from 'bun:test';
import { RowReader } from '../../../src/core/dataset/rows.ts';
import { currentReports } from '../../../src/domains/companies/datasets/current-reports.ts';
import { filingSearch } from '../../../src/domains/companies/datasets/filing-search.ts';
import { secTickers } from '../../../src/domains/companies/datasets/registrants.ts';
import { submissions } from '../../../src/domains/companies/datasets/submissions.ts';
import { readText } from '../../../src/formats/documents.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

const now = Date.parse('2026-03-05');
const context = { now, rows: new RowReader(now) };

describeRecordings('real replies of the SEC', () => {
  test('tickers', async () => {
    const rows = await ingest(emptyDataDir(), secTickers, [recording('sec-edgar', 'company_tickers.first1000.json')], {
      at: '2024-05-30',
    });
    expect([rows.length, rows[0]]).toEqual([1000, { cik: '0000789019', ticker: 'MSFT', name: 'MICROSOFT CORP' }]);
  });

  test('the latest filings', async () => {
    const reports = await ingest(
      emptyDataDir(),
      currentReports,
      [recording('sec-edgar', 'getcurrent.2025-12-12.atom.xml')],
      { at: '2025-12-12T23:10Z' },
    );
    const listed = readText(recording('sec-edgar', 'getcurrent.2025-12-12.atom.xml')).matchAll(
      /term="8-K(?:\/A)?"\/>\s*<id>[^=]+=([\d-]+)/g,
    );
    expect(new Set(reports.map(({ accession }) => accession))).toEqual(
      new Set([...listed].map(([, accession = '']) => accession)),
    );
    expect(reports.find(({ accession }) => accession === '0001193125-25-316841')).toMatchObject({
      company: 'Merus N.V.',
      filedAtMs: Date.parse('2025-12-12T12:54:00Z'),
      items: ['2.01', '3.03', '5.01', '5.02', '9.01'],
    });
  });

  test('submissions', () => {
    const { data } = submissions.parse(
      [recording('sec-edgar', 'submissions-CIK0000320193.json')],
      { cik: '0000320193' },
      context,
    );
    expect(data).toMatchObject({ totalFilings: 1005 + 1206, location: 'CUPERTINO, CA', website: undefined });
    expect(data.currentReports[0]).toMatchObject({ fileDate: '2026-02-24', items: ['5.07', '9.01'] });
  });

  test('full-text search', () => {
    const read = (file: string) => filingSearch.parse([recording('sec-edgar', file)], { query: '' }, context).data;
    expect(read('fulltext-ford.2025-04-19.json').results[0]).toMatchObject({
      company: 'FORD MOTOR CREDIT CO LLC',
      url: 'https://www.sec.gov/Archives/edgar/data/38009/000003800922000039/fmcc03312022ex10.htm',
    });
    expect(read('fulltext-empty.json')).toEqual({ results: [], total: 0 });
  });
});
