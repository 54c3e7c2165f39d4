import { type Static, Type } from '@sinclair/typebox';
import { type DataOf, defineDerived } from '../../../core/dataset/dataset.ts';
import { dataOf, newestFetch, rowsOf } from '../../../core/dataset/reading.ts';
import { round } from '../../../lib/numbers.ts';
import { compareText } from '../../../lib/text/text.ts';
import { periodBefore } from '../../../lib/time/periods.ts';
import { localDay, toIso, utcDay } from '../../../lib/time/time.ts';
import type { SeriesById } from '../../../providers/fred-source.ts';
import { rateMeetings, US_RELEASES, usReleaseDates, weekAhead } from './release-schedules.ts';
import { usReleases } from './us-series.ts';

/** How far ahead a calendar looks unless asked. */
export const CALENDAR_DAYS = 45;

export const CalendarEvent = Type.Object({
  event: Type.String(),
  country: Type.Optional(Type.String({ description: 'ISO-2, or EU for the euro area.' })),
  date: Type.String(),
  time: Type.Optional(Type.String()),
  impact: Type.String(),
  estimate: Type.Optional(Type.String()),
  previous: Type.Optional(Type.String()),
  source: Type.String(),
});
export type CalendarEvent = Static<typeof CalendarEvent>;

export const Print = Type.Object({
  event: Type.String(),
  series: Type.String(),
  obsDate: Type.String({ description: 'The first day of the period measured.' }),
  actual: Type.String(),
  previous: Type.Optional(Type.String({ description: 'As since revised.' })),
  unit: Type.String(),
});

type Headline = (value: number, before: number | undefined) => number | undefined;
const level: Headline = (value) => value;
const difference: Headline = (value, before) => (before === undefined ? undefined : value - before);
const growth: Headline = (value, before) => (before ? (value / before - 1) * 100 : undefined);

const PRINTS = [
  { event: 'CPI', series: 'CPIAUCSL', headline: growth, unit: '% on the month' },
  { event: 'Nonfarm Payrolls', series: 'PAYEMS', headline: difference, unit: 'thousand jobs', decimals: 0 },
  { event: 'Unemployment Rate', series: 'UNRATE', headline: level, unit: '%' },
  { event: 'GDP', series: 'A191RL1Q225SBEA', headline: level, unit: '% at a yearly rate', months: 3 },
  { event: 'PCE', series: 'PCEPI', headline: growth, unit: '% on the month' },
  { event: 'Retail Sales', series: 'RSAFS', headline: growth, unit: '% on the month' },
];

function printsOf(data: SeriesById): Static<typeof Print>[] {
  return PRINTS.flatMap(({ event, series, headline, unit, decimals = 1, months = 1 }) => {
    const observations = data[series] ?? [];
    const obsDate = observations.at(-1)?.date;
    if (!obsDate) return [];
    // By date, not by position: a month can be missing, as in a government shutdown.
    const valueAgo = (periods: number): number | undefined =>
      observations.find(({ date }) => date.slice(0, 7) === periodBefore(obsDate.slice(0, 7), periods * months))?.value;
    const [actual, previous] = [0, 1].map((periods) => {
      const value = valueAgo(periods);
      const figure = value === undefined ? undefined : headline(value, valueAgo(periods + 1));
      return figure === undefined ? undefined : round(figure, decimals).toFixed(decimals);
    });
    return actual === undefined ? [] : [{ event, series, obsDate, actual, previous, unit }];
  });
}

/** Where the morning of a day is still the day before in UTC. */
const EASTERN_ZONES: Readonly<Record<string, string>> = {
  AU: 'Australia/Sydney',
  CN: 'Asia/Shanghai',
  JP: 'Asia/Tokyo',
  NZ: 'Pacific/Auckland',
};

/** A holiday is listed at some hour of its morning, but is a whole day of its own country. */
function fromForexFactory({ at, ...event }: DataOf<typeof weekAhead>[number]): CalendarEvent {
  const when =
    event.impact === 'holiday'
      ? { date: localDay(at, EASTERN_ZONES[event.country ?? ''] ?? 'UTC') }
      : { date: utcDay(at), time: toIso(at) };
  return { ...event, ...when, source: 'Forex Factory' };
}

export const economicCalendar = defineDerived({
  id: 'economic-calendar',
  inputs: { dates: usReleaseDates, week: weekAhead, meetings: rateMeetings, values: usReleases },
  derive({ dates, week, meetings, values }) {
    const thisWeek = rowsOf(week)
      .filter(({ impact }) => impact !== 'low')
      .map(fromForexFactory);
    const releases = Object.entries(dataOf(dates) ?? {}).flatMap(([id, days]) =>
      days.map((date) => ({ event: US_RELEASES[id] ?? id, country: 'US', date, impact: 'high', source: 'FRED' })),
    );
    const decisions = rowsOf(meetings).flatMap(({ dates: days, ...meeting }) =>
      days.map((date) => ({ ...meeting, date, impact: 'high', source: rateMeetings.id })),
    );
    const events: CalendarEvent[] = [...thisWeek, ...releases, ...decisions];
    return {
      events: events.sort((a, b) => compareText(a.time ?? a.date, b.time ?? b.date)),
      recentPrints: values.ok ? printsOf(values.data) : [],
      /** The window starts here, so that an old calendar reads as stale, not as empty. */
      fetchedAt: newestFetch([dates, week, values]) ?? 0,
    };
  },
});
