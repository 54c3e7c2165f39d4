import { quote } from '../../../lib/text/text.ts';
import { parseCalendarDate, parseIso, utcDay } from '../../../lib/time/time.ts';

const YEAR_LAST = /\b(\d\d?)[./-](\d\d?)[./-](\d{4})\b/g;
const [DAY_FIRST, MONTH_FIRST] = ['$3-$2-$1', '$3-$1-$2'];

/** The one order that these dates allow, if there is one. */
function orderOf(dates: readonly string[]): string | undefined {
  const timesIn = (order: string): number[] =>
    dates.flatMap((date) => parseCalendarDate(date.replace(YEAR_LAST, order)) ?? []);
  const [dayFirst, monthFirst] = [timesIn(DAY_FIRST), timesIn(MONTH_FIRST)];
  const hasDayPast12 = (times: number[]): boolean => times.some((time) => new Date(time).getUTCDate() > 12);
  // A monthly file has no such day, but only one order puts over a year of dates on the first of the month.
  const isMonthly = (times: number[]): boolean =>
    times.length > 12 && times.every((time) => new Date(time).getUTCDate() === 1);
  const [isDayFirst, isMonthFirst] = [dayFirst, monthFirst].map((times) => hasDayPast12(times) || isMonthly(times));
  if (isDayFirst === isMonthFirst) return undefined;
  return isDayFirst ? DAY_FIRST : MONTH_FIRST;
}

/**
 * Gives the ISO day of each date of a file, or throws. `dates` is any text that holds them all: 03/04/2026 is read as
 * the others show, such as 25/04/2026.
 */
export function dayReader(dates: string): (cell: string) => string {
  // A date with dots says nothing of those with slashes, which another hand has typed.
  const byDots = Map.groupBy(new Set(dates.match(YEAR_LAST)), (date) => date.includes('.'));
  const [dotted, other] = [true, false].map((hasDots) => orderOf(byDots.get(hasDots) ?? []));
  const known = new Map<string, string>();
  return (cell) =>
    known.getOrInsertComputed(cell, () => {
      const order = /^\d+\./.test(cell) ? dotted : other;
      const time = parseCalendarDate(order ? cell.replace(YEAR_LAST, order) : cell) ?? parseIso(cell);
      if (time !== undefined) return utcDay(time);
      throw new Error(`${quote(cell)} is not a date that reads only one way. Write it as 2026-03-25.`);
    });
}
