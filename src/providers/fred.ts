import type { ProviderRequest } from '../core/dataset.ts';
import { requireDay } from '../core/dated.ts';
import { type Document, unreadable } from '../core/document.ts';
import type { Provider } from '../core/provider.ts';
import type { DatedValue } from '../core/schema.ts';
import { readCsv } from '../core/table.ts';
import { parseNumber } from '../lib/numbers.ts';
import { compareText } from '../lib/text.ts';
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

/** Oldest first, without the missing values. A period is dated by its first day, and the file names its own series. */
export function readFredSeries(document: Document): { seriesId: string; observations: DatedValue[] } {
  const rows = readCsv(document);
  const headerAt = rows.findIndex(([first = '', second]) => /^(observation_)?date$/i.test(first) && second);
  const seriesId = rows[headerAt]?.[1]?.toUpperCase();
  if (!seriesId) throw unreadable(document, 'it has no header row with observation_date and a series id.');
  const observations = rows.slice(headerAt + 1).flatMap(([day = '', cell, ...rest]) => {
    const [date, value] = [requireDay(document, day), parseNumber(cell)];
    if (rest.some(Boolean)) throw unreadable(document, 'it has more than one series. Download one to a file.');
    if (cell === '' || cell === '.') return [];
    if (value === undefined) throw unreadable(document, `the row of ${date} has no number.`);
    return [{ date, value }];
  });
  return { seriesId, observations: observations.sort((a, b) => compareText(a.date, b.date)) };
}

/** For `claims`: whether a file holds one of these series. */
export function holdsFredSeries(document: Document, seriesIds: readonly string[]): boolean {
  try {
    return seriesIds.includes(readFredSeries(document).seriesId);
  } catch {
    return seriesIds.some((seriesId) => document.name.toUpperCase() === `${seriesId}.CSV`);
  }
}
