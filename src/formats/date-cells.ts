import { type Document, unreadable } from '../core/dataset/document.ts';
import { CLOCK_TOLERANCE } from '../core/ports/clock.ts';
import { quote } from '../lib/text/text.ts';
import { parseCalendarDate, parseIso, utcDay } from '../lib/time/time.ts';

/** Epoch ms of an ISO-8601 time that a provider's row cannot do without. */
export function requireTime(document: Document, text: string): number {
  const time = parseIso(text);
  if (time === undefined) throw unreadable(document, `${quote(text)} is not an ISO-8601 time.`);
  return time;
}

/** The ISO day of a date that a row cannot do without, however a spreadsheet has spelled it. */
export function requireDay(document: Document, text: string): string {
  const time = parseCalendarDate(text);
  if (time === undefined) throw unreadable(document, `${quote(text)} is not a date that reads only one way.`);
  return utcDay(time);
}

/** For `optional`, on a date that a row can do without. A blank is no date; an unreadable or a future one throws. */
export function pastTime(text: string | null | undefined, now: number, parse = parseIso): number | undefined {
  if (!text) return undefined;
  const time = parse(text);
  if (time === undefined || time > now + CLOCK_TOLERANCE) throw new Error(`${quote(text)} is not a time in the past`);
  return time;
}
