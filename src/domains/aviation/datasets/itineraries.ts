import { type Static, Type } from '@sinclair/typebox';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { defineLookup } from '../../../core/dataset/lookup.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { readJson } from '../../../formats/documents.ts';
import { cleanText } from '../../../lib/text/text.ts';
import { MINUTE, SECOND } from '../../../lib/time/time.ts';
import { serpApi } from '../../../providers/serpapi-google-flights.ts';
import { CABINS } from '../model/arguments.ts';

const Stop = Type.Object({ id: Type.String(), time: Type.String({ pattern: '^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d$' }) });
const Offer = Type.Object({
  flights: Type.Array(
    Type.Object({
      departure_airport: Stop,
      arrival_airport: Stop,
      duration: Type.Integer(),
      flight_number: Type.Optional(Type.String()),
    }),
    { minItems: 1 },
  ),
  total_duration: Type.Integer(),
  price: Type.Optional(Type.Number()),
});
const Reply = Type.Object({
  error: Type.Optional(Type.String()),
  search_parameters: Type.Optional(Type.Object({ currency: Type.Optional(Type.String()) })),
  best_flights: Type.Optional(RawRows),
  other_flights: Type.Optional(RawRows),
});

const LocalTime = Type.String({ description: "The airport's local time." });
export const Itinerary = Type.Object({
  price: Type.Optional(Type.Number({ description: 'USD for all passengers, and for both ways of a round trip.' })),
  durationMinutes: Type.Integer(),
  stops: Type.Integer(),
  legs: Type.Array(
    Type.Object({
      airlineCode: Type.Optional(Type.String()),
      flightNumber: Type.Optional(Type.String()),
      departureAirport: Type.String(),
      arrivalAirport: Type.String(),
      departureDatetime: LocalTime,
      arrivalDatetime: LocalTime,
      durationMinutes: Type.Integer(),
    }),
    { description: 'Outbound only.' },
  ),
});
export type Itinerary = Static<typeof Itinerary>;

export interface Trip {
  readonly origin: string;
  readonly destination: string;
  readonly date: string;
  readonly returnDate?: string;
  readonly cabin: string;
  readonly passengers: number;
  readonly maxStops?: number;
  readonly currency: string;
}

function toItinerary({ flights, total_duration, price }: Static<typeof Offer>): Itinerary {
  const legs = flights.map(({ departure_airport: from, arrival_airport: to, duration, flight_number = '' }) => {
    const [, airlineCode, flightNumber] = /^(\w{2,3}) (\w{1,5})$/.exec(flight_number) ?? [];
    return {
      airlineCode,
      flightNumber,
      departureAirport: cleanText(from.id, 4),
      arrivalAirport: cleanText(to.id, 4),
      departureDatetime: `${from.time.replace(' ', 'T')}:00`,
      arrivalDatetime: `${to.time.replace(' ', 'T')}:00`,
      durationMinutes: duration,
    };
  });
  return { price, durationMinutes: total_duration, stops: legs.length - 1, legs };
}

export const itineraries = defineLookup({
  id: 'serpapi-google-flights',
  covers: 'Itineraries, which SerpApi scrapes from Google and bills by the search.',
  provider: serpApi,
  proof: { level: 'real', note: 'A search of May 2025 from Gatwick to Barcelona.' },
  schema: Type.Array(Itinerary),
  keepFor: 60 * MINUTE,
  example: { origin: 'JFK', destination: 'LHR', date: '2030-06-01', cabin: 'economy', passengers: 1, currency: 'USD' },
  inDemo: 'JFK to LHR on 2030-06-01, one way, for one passenger in economy',

  async fetch(
    { origin, destination, date, returnDate, cabin, passengers, maxStops, currency }: Trip,
    { download, keys },
  ) {
    const query = new URLSearchParams({
      engine: 'google_flights',
      departure_id: origin,
      arrival_id: destination,
      outbound_date: date,
      ...(returnDate ? { type: '1', return_date: returnDate } : { type: '2' }),
      travel_class: String(CABINS.indexOf(cabin) + 1),
      adults: String(passengers),
      // 0 is any number, and 1 is non-stop.
      stops: String(maxStops === undefined ? 0 : maxStops + 1),
      currency,
      hl: 'en',
      api_key: keys.SERPAPI_API_KEY ?? '',
    });
    const name = `${[origin, destination, date, returnDate, cabin, passengers].filter(Boolean).join('_')}.json`;
    return [await download({ name, url: `https://serpapi.com/search.json?${query}`, timeoutMs: 25 * SECOND })];
  },

  parse(documents, { currency }, { rows }) {
    const document = soleDocument(documents);
    const { error, search_parameters, best_flights = [], other_flights = [] } = readJson(document, Reply);
    // A search without results is reported as an error too.
    if (error?.includes("hasn't returned any results")) return { data: [], observedAt: undefined };
    if (error) throw unreadable(document, `SerpApi says: ${cleanText(error, 200)}`);
    if (search_parameters?.currency !== currency) throw unreadable(document, `its prices are not in ${currency}.`);
    const data = rows.read(document, [...best_flights, ...other_flights], { from: Offer, read: toItinerary });
    return { data, observedAt: undefined };
  },

  countRows: (rows) => rows.length,
});
