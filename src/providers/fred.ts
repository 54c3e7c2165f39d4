import { Type } from '@sinclair/typebox';
import type { ProviderRequest } from '../core/dataset/dataset.ts';
import { type Document, unreadable } from '../core/dataset/document.ts';
import type { Provider, ProviderKeys } from '../core/dataset/provider.ts';
import { RawRows, type RowReader } from '../core/dataset/rows.ts';
import type { DatedValue } from '../core/schema.ts';
import { requireDay } from '../formats/date-cells.ts';
import { readJson } from '../formats/documents.ts';
import { readCsv, readTableRows } from '../formats/table.ts';
import { parseNumber } from '../lib/numbers.ts';
import { compareText, quote } from '../lib/text/text.ts';
import { SECOND, utcDay } from '../lib/time/time.ts';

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

/**
 * One series from `since` (epoch ms): `<id>.json` from the API where there is a key, else `<id>.csv` from the site's
 * download link, which often leaves a client that it does not know without an answer.
 */
export function fredRequest(seriesId: string, since: number, { FRED_API_KEY: key }: ProviderKeys): ProviderRequest {
  if (!key) {
    const query = new URLSearchParams({ id: seriesId, cosd: utcDay(since) });
    const url = `https://fred.stlouisfed.org/graph/fredgraph.csv?${query}`;
    return { name: `${seriesId}.csv`, url, timeoutMs: 15 * SECOND };
  }
  const query = new URLSearchParams({
    series_id: seriesId,
    observation_start: utcDay(since),
    file_type: 'json',
    api_key: key,
  });
  return { name: `${seriesId}.json`, url: `https://api.stlouisfed.org/fred/series/observations?${query}` };
}

const Reply = Type.Object({ observations: RawRows });
const Observation = Type.Object({ date: Type.String(), value: Type.String({ minLength: 1 }) });

/** The API's reply does not repeat its series, so only its name tells. */
const apiSeriesOf = ({ name }: Document): string | undefined => /(\w+)\.json$/i.exec(name)?.[1]?.toUpperCase();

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

function fromApi(document: Document, rows: RowReader, seriesId: string): DatedValue[] {
  return rows.read(document, readJson(document, Reply).observations, {
    from: Observation,
    key: ({ date }) => `${seriesId} ${date}`,
    read: ({ date, value }) => observationOf(document, date, value),
    datedBy: ({ date }) => Date.parse(date),
  });
}

function fromCsv(document: Document, rows: RowReader): DatedValue[] {
  const { dateColumn, seriesId } = headerOf(document);
  return readTableRows(document, rows, {
    columns: [dateColumn, seriesId],
    key: (row) => `${seriesId} ${row[dateColumn]}`,
    read: (row) => observationOf(document, row[dateColumn] ?? '', row[seriesId] ?? ''),
    datedBy: ({ date }) => Date.parse(date),
  });
}

const seriesOf = (document: Document): string => apiSeriesOf(document) ?? headerOf(document).seriesId;

/** Oldest first, without the missing values. A period is dated by its first day. */
export function readFredSeries(document: Document, rows: RowReader): { seriesId: string; observations: DatedValue[] } {
  const seriesId = seriesOf(document);
  const observations = apiSeriesOf(document) ? fromApi(document, rows, seriesId) : fromCsv(document, rows);
  return { seriesId, observations: observations.sort((a, b) => compareText(a.date, b.date)) };
}

/** For `claims`: whether a file holds one of these series. */
export function holdsFredSeries(document: Document, seriesIds: readonly string[]): boolean {
  try {
    return seriesIds.includes(seriesOf(document));
  } catch {
    return seriesIds.some((seriesId) => document.name.toUpperCase() === `${seriesId}.CSV`);
  }
}
