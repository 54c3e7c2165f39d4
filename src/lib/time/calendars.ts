import { DAY, nextUtcMidnight } from './time.ts';

/** Whether a publisher is closed on a weekday. A day wrongly called a holiday only delays `stale` by a day. */
export type Holidays = (date: Temporal.PlainDate) => boolean;

/** Gauss's rule, in the Gregorian form of Meeus, Jones and Butcher. */
function easterSunday(year: number): Temporal.PlainDate {
  const [golden, century, rest] = [year % 19, Math.floor(year / 100), year % 100];
  const lunar = Math.floor((century - Math.floor((century + 8) / 25) + 1) / 3);
  const toFullMoon = (19 * golden + century - Math.floor(century / 4) - lunar + 15) % 30;
  const toSunday = (32 + 2 * (century % 4) + 2 * Math.floor(rest / 4) - toFullMoon - (rest % 4)) % 7;
  const correction = 7 * Math.floor((golden + 11 * toFullMoon + 22 * toSunday) / 451);
  return new Temporal.PlainDate(year, 3, 22).add({ days: toFullMoon + toSunday - correction });
}

const daysAfterEaster = (date: Temporal.PlainDate): number => date.since(easterSunday(date.year)).days;
const isOneOf = (date: Temporal.PlainDate, ...monthDays: string[]): boolean =>
  monthDays.includes(date.toString().slice(5));

/** The ECB's TARGET calendar. */
export const EURO_HOLIDAYS: Holidays = (date) =>
  isOneOf(date, '01-01', '05-01', '12-25', '12-26') || [-2, 1].includes(daysAfterEaster(date));

/** Federal holidays, and Good Friday, when the exchanges close. */
export const US_HOLIDAYS: Holidays = (date) => {
  const { month, day, dayOfWeek } = date;
  const week = Math.ceil(day / 7);
  // A fixed holiday on a weekend is kept on the nearest weekday.
  const keptFor = [date, date.add({ days: dayOfWeek === 5 ? 1 : dayOfWeek === 1 ? -1 : 0 })];
  if (keptFor.some((fixed) => isOneOf(fixed, '01-01', '06-19', '07-04', '11-11', '12-25'))) return true;
  if (dayOfWeek === 4) return month === 11 && week === 4;
  if (dayOfWeek !== 1) return daysAfterEaster(date) === -2;
  return ['1:3', '2:3', '9:1', '10:2'].includes(`${month}:${week}`) || (month === 5 && day > 24);
};

const lunarNewYears = new Map<number, Temporal.PlainDate>();

/** Kept, because the lunar calendar is slow to work out. */
function lunarNewYear(year: number): Temporal.PlainDate {
  return lunarNewYears.getOrInsertComputed(year, () =>
    new Temporal.PlainDate(year, 7, 1).withCalendar('chinese').with({ month: 1, day: 1 }).withCalendar('iso8601'),
  );
}

/** The long closures, at their longest. The State Council fixes the days each year. */
export const CHINA_HOLIDAYS: Holidays = (date) => {
  const { days } = date.since(lunarNewYear(date.year));
  const isSpringFestival = days >= -2 && days <= 7;
  return isSpringFestival || date.day <= ({ 1: 3, 5: 5, 10: 8 }[date.month] ?? 0);
};

/** The New Year closure at its longest, and the fixed holidays. */
export const RUSSIA_HOLIDAYS: Holidays = (date) =>
  (date.month === 1 && date.day <= 11) || isOneOf(date, '02-23', '03-08', '05-01', '05-09', '06-12', '11-04', '12-31');

export function isBusinessDay(time: number, holidays?: Holidays): boolean {
  const date = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO('UTC').toPlainDate();
  return date.dayOfWeek <= 5 && !holidays?.(date);
}

/** A `maxContentAge` for a daily series: fresh until `count` business days after its newest date have ended. */
export function businessDays(count: number, holidays?: Holidays): (observedAt: number) => number {
  return (observedAt) => {
    let end = nextUtcMidnight(observedAt);
    for (let left = count; left > 0; end += DAY) {
      if (isBusinessDay(end, holidays)) left--;
    }
    return end - observedAt;
  };
}

const PERIOD_DAYS = { week: 7, month: 31, quarter: 92, year: 366 };

/**
 * A `maxContentAge` for a series dated by the end of its newest period: fresh until the next period has ended and
 * `lagDays` more have passed. Give the publisher's usual lag plus some slack.
 */
export function nextRelease(period: keyof typeof PERIOD_DAYS, lagDays: number): number {
  return (PERIOD_DAYS[period] + lagDays) * DAY;
}
