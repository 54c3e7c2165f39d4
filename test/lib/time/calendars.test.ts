import { expect, test } from 'bun:test';
import {
  businessDays,
  CHINA_HOLIDAYS,
  EURO_HOLIDAYS,
  isBusinessDay,
  US_HOLIDAYS,
} from '../../../src/lib/time/calendars.ts';
import { periodBefore, periodEnd, periodStart } from '../../../src/lib/time/periods.ts';
import { DAY, utcDay } from '../../../src/lib/time/time.ts';

test.each([
  ['a weekend', '2026-09-11', undefined, '2026-09-15'],
  ['Easter', '2026-04-02', EURO_HOLIDAYS, '2026-04-08'],
  ['Labor Day', '2026-09-04', US_HOLIDAYS, '2026-09-09'],
  ['Golden Week', '2026-09-30', CHINA_HOLIDAYS, '2026-10-10'],
  ['the Spring Festival', '2026-02-13', CHINA_HOLIDAYS, '2026-02-26'],
])('%s is not an outage', (_, observed, holidays, staleFrom) => {
  const observedAt = Date.parse(observed);
  expect(utcDay(observedAt + businessDays(1, holidays)(observedAt))).toBe(staleFrom);
});

test('the US holidays of 2026', () => {
  const days = Array.from({ length: 365 }, (_, day) => Date.UTC(2026, 0, 1) + day * DAY);
  const closed = days.filter((day) => isBusinessDay(day) && !isBusinessDay(day, US_HOLIDAYS));
  expect(closed.map((day) => utcDay(day).slice(5)).join(' ')).toBe(
    '01-01 01-19 02-16 04-03 05-25 06-19 07-03 09-07 10-12 11-11 11-26 12-25',
  );
});

test.each([
  ['2024', '2024-01-01', '2024-12-31', '2023'],
  ['2024-Q1', '2024-01-01', '2024-03-31', '2023-Q4'],
  ['2024-02', '2024-02-01', '2024-02-29', '2024-01'],
  ['2024-M01', '2024-01-01', '2024-01-31', '2023-12'],
])('the period %s', (period, start, end, before) => {
  expect([periodStart(period), periodEnd(period), periodBefore(period)]).toEqual([
    Date.parse(start),
    Date.parse(end),
    before,
  ]);
});
