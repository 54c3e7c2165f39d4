import { type Document, unreadable } from '../../core/document.ts';
import { quote } from '../../lib/text.ts';
import { parseCalendarDate, utcDay } from '../../lib/time.ts';

/** The ISO day of each of a file's dates. 03/04/2026 is read as the file's other dates show, such as 25/04/2026. */
export function daysOf(document: Document, dates: Iterable<string>): Map<string, string> {
  const cells = [...new Set(dates)];
  const yearLast = /^(\d\d?)[./-](\d\d?)[./-](\d{4})$/;
  const everyCell = (order: string): Map<string, string> | undefined => {
    const times = cells.map((cell) => [cell, parseCalendarDate(cell.replace(yearLast, order))] as const);
    const days = times.flatMap(([cell, time]) => (time === undefined ? [] : [[cell, utcDay(time)] as const]));
    return days.length === cells.length ? new Map(days) : undefined;
  };
  const readings = [everyCell('$3-$2-$1'), everyCell('$3-$1-$2')].filter((days) => days !== undefined);
  const [first, second] = readings;
  if (first && (!second || Bun.deepEquals(first, second))) return first;
  // A monthly file has no day past the 12th, but only one order puts a year of dates on the first of the month.
  const monthly = readings.find((days) => days.size > 12 && days.values().every((day) => day.endsWith('-01')));
  if (monthly) return monthly;
  const unclear = cells.find((cell) => parseCalendarDate(cell) === undefined) ?? cells[0];
  throw unreadable(document, `${quote(unclear)} is not a date that reads only one way. Write it as 2026-03-25.`);
}
