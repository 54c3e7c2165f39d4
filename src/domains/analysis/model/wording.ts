import { round } from '../../../lib/numbers.ts';
import { formatCount } from '../../../lib/text/text.ts';
import { toIso, utcYear } from '../../../lib/time/time.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

const monthName = (time: number): string => MONTHS[new Date(time).getUTCMonth()] ?? '';

/** October 2026 */
export const monthText = (time: number): string => `${monthName(time)} ${utcYear(time)}`;

/** 17 September */
export const dayText = (time: number): string => `${new Date(time).getUTCDate()} ${monthName(time)}`;

/** 17 September 2026 */
export const dateText = (time: number): string => `${new Date(time).getUTCDate()} ${monthText(time)}`;

/** 17 September 2026, 12:00 UTC */
export const timeText = (time: number): string => `${dateText(time)}, ${toIso(time).slice(11, 16)} UTC`;

/** Rounding never makes the unlikely impossible, nor the likely certain. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return 'under 1%';
  return share >= 0.995 && share < 1 ? 'over 99%' : `${Math.round(100 * share)}%`;
}

/** With thousands marked, and at most two decimals. */
export const figure = (value: number): string => String(round(value, 2)).replace(/\d+/, (whole) => formatCount(+whole));

/** a, b and c */
export function inWords(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
