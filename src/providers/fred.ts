import type { ProviderRequest } from '../core/dataset.ts';
import { requireDay } from '../core/dated.ts';
import { type Document, unreadable } from '../core/document.ts';
import type { Provider } from '../core/provider.ts';
import type { RowReader } from '../core/rows.ts';
import type { DatedValue } from '../core/schema.ts';
import { readCsv, readTableRows } from '../core/table.ts';
import { parseNumber } from '../lib/numbers.ts';
import { compareText, quote } from '../lib/text.ts';
import { utcDay } from '../lib/time.ts';

export const fred: Provider = {
  id: 'fred',
  name: 'FRED',
  hosts: ['fred.stlouisfed.org', 'api.stlouisfed.org'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'FRED terms of use',
  attribution: 'FRED, Federal Reserve Bank of St. Louis, which does not endorse this product',
  // Some series belong to S&P, ICE and Cboe.
  redistributable: false,
  key: { variables: ['FRED_API_KEY'], required: false },
  pace: { gapMs: 1000 },
};

/** The keyless download of one series, from `since` (epoch ms). Its reply is named `<id>.csv`. */
export function fredRequest(seriesId: string, since: number): ProviderRequest {
  const query = new URLSearchParams({ id: seriesId, cosd: utcDay(since) });
  return { name: `${seriesId}.csv`, url: `https://fred.stlouisfed.org/graph/fredgraph.csv?${query}` };
}

/** A CSV file names its own series. Older ones have `DATE` for `observation_date`. */
function headerOf(document: Document): { dateColumn: string; seriesId: string } {
  const header = readCsv(document).find(([first = '', second]) => /^(observation_)?date$/i.test(first) && second);
  const [dateColumn, seriesId, ...rest] = header ?? [];
  if (!dateColumn || !seriesId)
    throw unreadable(document, 'it has no header row with observation_date and a series id.');
  if (rest.some(Boolean)) throw unreadable(document, 'it has more than one series. Download one to a file.');
  return { dateColumn, seriesId: seriesId.toUpperCase() };
}

function observationOf(document: Document, day: string, cell: string): DatedValue | undefined {
  const [date, value] = [requireDay(document, day), parseNumber(cell)];
  if (cell === '' || cell === '.') return undefined;
  if (value === undefined) throw new Error(`${quote(cell)} is not a number`);
  return { date, value };
}

/** Oldest first, without the missing values. A period is dated by its first day. */
export function readFredSeries(document: Document, rows: RowReader): { seriesId: string; observations: DatedValue[] } {
  const { dateColumn, seriesId } = headerOf(document);
  const observations = readTableRows(document, rows, {
    columns: [dateColumn, seriesId],
    key: (row) => `${seriesId} ${row[dateColumn]}`,
    read: (row) => observationOf(document, row[dateColumn] ?? '', row[seriesId] ?? ''),
    datedBy: ({ date }) => Date.parse(date),
  });
  return { seriesId, observations: observations.sort((a, b) => compareText(a.date, b.date)) };
}

/** For `claims`: whether a file holds one of these series. */
export function holdsFredSeries(document: Document, seriesIds: readonly string[]): boolean {
  try {
    return seriesIds.includes(headerOf(document).seriesId);
  } catch {
    return seriesIds.some((seriesId) => document.name.toUpperCase() === `${seriesId}.CSV`);
  }
}
