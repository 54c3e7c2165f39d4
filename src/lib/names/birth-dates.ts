import { DAY, parseCalendarDate } from '../time/time.ts';

/** The first and last day on which someone may have been born, in epoch ms. */
export interface BirthSpan {
  readonly from: number;
  readonly to: number;
}

const YEAR = 366 * DAY;

function spanOf(text: string): BirthSpan | undefined {
  if (/^(18|19|20)\d\d$/.test(text)) return { from: Date.UTC(Number(text), 0, 1), to: Date.UTC(Number(text), 11, 31) };
  const day = parseCalendarDate(text);
  if (day !== undefined) return { from: day, to: day };
  const month = parseCalendarDate(
    /^\d{4}-\d\d$/.test(text) ? `${text}-01` : text.replace(/^[a-z]+\.? \d{4}$/i, '1 $&'),
  );
  if (month === undefined) return undefined;
  const start = new Date(month);
  return { from: month, to: Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + 1, 0) };
}

/** A day, month or year, "circa" one of them, or one "to" another. */
export function readBirthDate(text: string): BirthSpan | undefined {
  const exact = text.trim().replace(/^circa /i, '');
  const slack = exact === text.trim() ? 0 : 2 * YEAR;
  const ends = exact.split(/ to |(?<=^\d{4})-(?=\d{4}$)/).map(spanOf);
  const [first, last] = [ends[0], ends.at(-1)];
  return first && last && { from: first.from - slack, to: last.to + slack };
}

export type BirthAgreement = 'same day' | 'fits' | 'near' | 'differs';

/** `near` is within a year, which a swap of day and month or another calendar explains. */
export function compareBirths(a: BirthSpan, b: BirthSpan): BirthAgreement {
  const gap = Math.max(a.from - b.to, b.from - a.to);
  if (gap > 0) return gap <= YEAR ? 'near' : 'differs';
  return a.from === a.to && b.from === b.to ? 'same day' : 'fits';
}
