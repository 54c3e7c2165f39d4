import { type Static, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import { Nullable } from '../../../../core/schema.ts';
import { round } from '../../../../lib/numbers.ts';
import { DAY, utcYear } from '../../../../lib/time/time.ts';
import type { GridSeries } from '../../../../providers/open-meteo.ts';

export const VARIABLES = ['temperature_2m_mean', 'precipitation_sum'] as const;
export type Weather = GridSeries<(typeof VARIABLES)[number]>['rows'];

export const NORMAL_PERIOD = { from: '1991-01-01', to: '2020-12-31' };
const DAYS_IN_LEAP_YEAR = 366;
const DAYS_EITHER_SIDE = 7;
/** The WMO asks for four fifths of the 30 years. */
const FEWEST_YEARS = 24;

/** °C and mm for each day of a leap year; null where too few years had data. */
export const Normals = Type.Array(Nullable(Type.Tuple([Type.Number(), Type.Number()])));
export type Normals = Static<typeof Normals>;

/** 0 to 365, and the same for one date in every year. */
export function calendarDay(time: number): number {
  const date = new Date(time);
  return (Date.UTC(2000, date.getUTCMonth(), date.getUTCDate()) - Date.UTC(2000, 0, 1)) / DAY;
}

export function isOfNormalPeriod({ time }: { readonly time: number }): boolean {
  return time >= Date.parse(NORMAL_PERIOD.from) && time <= Date.parse(NORMAL_PERIOD.to);
}

/** Each day's normal is the mean of the 15 days around it, over all the years. */
export function normalsOf(history: Weather): Normals {
  const byDay = Map.groupBy(history.filter(isOfNormalPeriod), ({ time }) => calendarDay(time));
  const offsets = Array.from({ length: 2 * DAYS_EITHER_SIDE + 1 }, (_, at) => at - DAYS_EITHER_SIDE);
  return Array.from({ length: DAYS_IN_LEAP_YEAR }, (_, day) => {
    const days = offsets.flatMap((offset) => byDay.get((day + offset + DAYS_IN_LEAP_YEAR) % DAYS_IN_LEAP_YEAR) ?? []);
    if (new Set(days.map(({ time }) => utcYear(time))).size < FEWEST_YEARS) return null;
    return [
      round(mean(days.map((row) => row.temperature_2m_mean)), 1),
      round(mean(days.map((row) => row.precipitation_sum)), 1),
    ];
  });
}
