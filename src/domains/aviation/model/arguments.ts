import { type TString, Type } from '@sinclair/typebox';
import { InvalidArguments } from '../../../core/errors.ts';
import { normalised } from '../../../core/operation/argument-types.ts';
import { clamp } from '../../../lib/numbers.ts';
import { quote } from '../../../lib/text/text.ts';
import { DAY, utcDay } from '../../../lib/time/time.ts';
import { findAirport } from '../datasets/airports.ts';

/** Reaches the operation as an IATA code. Our table is not complete, so any three letters pass. */
export function AirportArgument(description = 'IATA code.'): TString {
  return normalised(Type.String({ description }), (text) => {
    const code = text.trim().toUpperCase();
    const value = /^[A-Z]{3}$/.test(code) ? code : findAirport(code)?.iata;
    return value ? { value } : { problem: `${quote(text)} is not an IATA code such as LHR.` };
  });
}

/** The tools and the routes spell the same values differently, and both take either. Each list starts with our spelling. */
function SpelledArgument(description: string, spellings: readonly string[]): TString {
  const choices = spellings.map((list) => list.split(' '));
  return normalised(Type.String({ description }), (text) => {
    const value = choices.find((names) => names.includes(text.trim().toLowerCase().replace(/[ -]/g, '_')))?.[0];
    return value ? { value } : { problem: `${quote(text)} is not one of ${choices.map(([name]) => name).join(', ')}.` };
  });
}

export const CABINS = ['economy', 'premium_economy', 'business', 'first'];
export const cabinArgument = SpelledArgument('economy (default), premium_economy, business or first.', CABINS);
export const stopsArgument = SpelledArgument('0, 1 or 2.', [
  '0 non_stop nonstop',
  '1 one_stop',
  '2 two_plus_stops',
  'any',
]);
export const sortArgument = SpelledArgument('price, duration, departure or arrival.', [
  'price cheapest',
  'duration',
  'departure departure_time',
  'arrival arrival_time',
]);

export const passengersArgument = normalised(Type.Integer({ description: '1 to 9.', default: 1 }), (count) => ({
  value: clamp(count, 1, 9),
}));

const WINDOW = /^(\d{1,2})-(\d{1,2})$/;

/** Only the routes take these. */
export const narrowingArguments = {
  departure_window: Type.Optional(
    normalised(Type.String({ description: 'Local hours, such as 6-20.' }), (text) => {
      const [, from, to] = WINDOW.exec(text) ?? [];
      return Number(from) < Number(to) && Number(to) <= 24
        ? { value: text }
        : { problem: `${quote(text)} is not a span of hours such as 6-20.` };
    }),
  ),
  airlines: Type.Optional(Type.Array(Type.String(), { description: 'IATA codes.' })),
};

export interface Narrowing {
  readonly max_stops?: string;
  readonly departure_window?: string;
  readonly airlines?: readonly string[];
}

export function stopLimit({ max_stops }: Narrowing): number | undefined {
  return max_stops === undefined || max_stops === 'any' ? undefined : Number(max_stops);
}

/** `departure` is a local time that starts YYYY-MM-DDTHH:MM. */
export function suits(
  wish: Narrowing,
  trip: { stops: number; departure: string; airlines: readonly (string | undefined)[] },
): boolean {
  const [from = 0, to = 24] = wish.departure_window?.split('-').map(Number) ?? [];
  const hour = Number(trip.departure.slice(11, 13)) + Number(trip.departure.slice(14, 16)) / 60;
  const wanted = wish.airlines?.map((code) => code.trim().toUpperCase()) ?? [];
  const isFlownBy = wanted.length === 0 || trip.airlines.some((code) => wanted.includes(code ?? ''));
  return trip.stops <= (stopLimit(wish) ?? trip.stops) && hour >= from && hour <= to && isFlownBy;
}

export function refuseIf(isWrong: boolean, field: string, description: string): void {
  if (isWrong) throw new InvalidArguments([{ field, description }]);
}

/** It is still yesterday somewhere. */
export function isPast(day: string, now: number): boolean {
  return day < utcDay(now - DAY / 2);
}
