import { type Static, Type } from '@sinclair/typebox';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { defineLookup } from '../../../core/dataset/lookup.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { Maybe } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { cleanText, optionalText } from '../../../lib/text/text.ts';
import { HOUR, SECOND } from '../../../lib/time/time.ts';
import { travelpayouts } from '../../../providers/travelpayouts.ts';

const MOST_ROWS = 1000;

const Row = Type.Object({
  origin: Type.String(),
  destination: Type.String(),
  origin_airport: Maybe(Type.String()),
  destination_airport: Maybe(Type.String()),
  price: Type.Number(),
  airline: Maybe(Type.String()),
  departure_at: Type.String({ pattern: '^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d' }),
  return_at: Maybe(Type.String()),
  transfers: Type.Integer(),
  return_transfers: Maybe(Type.Integer()),
});
const Reply = Type.Object({
  success: Type.Boolean(),
  error: Maybe(Type.String()),
  currency: Maybe(Type.String()),
  data: Maybe(RawRows),
});

/** For one adult in economy. */
const Fare = Type.Object({
  /** Local time. */
  departure: Type.String(),
  returnDate: Type.Optional(Type.String()),
  price: Type.Number({ exclusiveMinimum: 0 }),
  airline: Type.Optional(Type.String()),
  stops: Type.Integer(),
});

function toFare(row: Static<typeof Row>): Static<typeof Fare> {
  return {
    departure: row.departure_at.slice(0, 16),
    returnDate: row.return_at?.match(/^\d{4}-\d\d-\d\d/)?.[0],
    price: row.price,
    airline: optionalText(row.airline, 3),
    stops: Math.max(row.transfers, row.return_transfers ?? 0),
  };
}

export interface FareQuestion {
  readonly origin: string;
  readonly destination: string;
  /** YYYY-MM. */
  readonly month: string;
  readonly returnMonth?: string;
  readonly currency: string;
}

export const recentFares = defineLookup({
  id: 'travelpayouts',
  covers:
    'Economy fares that other people found in the last week. The price for several passengers is one fare times their number.',
  provider: travelpayouts,
  proof: { level: 'real', note: 'Two replies, of 2022 and 2024, with one fare each.' },
  schema: Type.Array(Fare),
  keepFor: 6 * HOUR,
  example: { origin: 'JFK', destination: 'LHR', month: '2030-06', currency: 'usd' },
  inDemo: 'JFK to LHR in June 2030',

  async fetch({ origin, destination, month, returnMonth, currency }: FareQuestion, { download, keys }) {
    const query = new URLSearchParams({
      origin,
      destination,
      departure_at: month,
      ...(returnMonth ? { one_way: 'false', return_at: returnMonth } : { one_way: 'true' }),
      sorting: 'price',
      // Its defaults are roubles and the Russian market.
      currency,
      market: 'us',
      limit: String(MOST_ROWS),
    });
    const request = {
      name: `${[origin, destination, month, returnMonth].filter(Boolean).join('_')}.json`,
      url: `https://api.travelpayouts.com/aviasales/v3/prices_for_dates?${query}`,
      headers: { 'x-access-token': keys.TRAVELPAYOUTS_API_TOKEN ?? '' },
      timeoutMs: 20 * SECOND,
    };
    return [await download(request)];
  },

  parse(documents, { origin, destination, currency }, { rows }) {
    const document = soleDocument(documents);
    const { success, error, data, ...reply } = readJson(document, Reply);
    if (!success || !data) throw unreadable(document, `Travelpayouts says: ${cleanText(error ?? 'no data', 200)}`);
    if (reply.currency !== currency) throw unreadable(document, `its prices are not in ${currency}.`);
    // It answers for whole cities, so a question about Heathrow brings Gatwick's fares too.
    const isAsked = (row: Static<typeof Row>): boolean =>
      [row.origin, row.origin_airport].includes(origin) &&
      [row.destination, row.destination_airport].includes(destination);
    return {
      data: rows.read(document, data, { from: Row, read: (row) => (isAsked(row) ? toFare(row) : undefined), to: Fare }),
      observedAt: undefined,
      missing: data.length >= MOST_ROWS ? `Only the cheapest ${MOST_ROWS} fares of a month were read.` : undefined,
      note: 'Fares that other people found in the last week, not live offers. A date without a row may still have flights.',
    };
  },

  countRows: (fares) => fares.length,
});
