import { median } from 'simple-statistics';
import type { Reading } from '../../../../core/dataset/reading.ts';
import { countBy, ifAny } from '../../../../lib/collections.ts';
import { DAY, utcDay } from '../../../../lib/time/time.ts';
import { exploitedVulnerabilities, type Vulnerability } from '../../../cyber/index.ts';
import { chokepoints, dailyTransits, THREAT_WEIGHTS, type TransitDay } from '../../../maritime/index.ts';
import { dateText, dayText, figure, percent } from '../wording.ts';
import { type Counts, oddsOfTotal, totalOf } from './estimator.ts';
import { type Estimate, type Forecaster, meets, type Question, toTwoDigits } from './question.ts';

const WEEK = 7 * DAY;
const WAIT_FOR_SOURCE = 30 * DAY;
/** Of a usual week's transits. */
const SHORTFALL = 0.9;
/** Below this, a tenth is one or two ships. */
const LEAST_TRANSITS_A_WEEK = 20;
const DAYS_OF_VULNERABILITIES = 364;

interface Days {
  /** The start of the first day. */
  readonly first: number;
  readonly counts: Counts;
}

/** The start of the first Monday after `now`. Day 4 of the epoch was a Monday. */
export const nextMonday = (now: number): number => (Math.floor((now - 4 * DAY) / WEEK) + 1) * WEEK + 4 * DAY;

function weekAfter(now: number): Pick<Question, 'start' | 'deadline' | 'settleBy'> {
  const start = nextMonday(now);
  return { start, deadline: start + WEEK, settleBy: start + WEEK + WAIT_FOR_SOURCE };
}

const weekText = (start: number): string => `from ${dayText(start)} to ${dateText(start + WEEK - DAY)}`;

function daysFrom(first: number, last: number, countOn: (date: string) => number | undefined): Days {
  const length = Math.max(0, Math.floor((last - first) / DAY) + 1);
  return { first, counts: Array.from({ length }, (_, day) => countOn(utcDay(first + day * DAY))) };
}

const weeksOf = ({ counts }: Days): number[] => counts.flatMap((_, from) => totalOf(counts, from, 7) ?? []);

const measureWeek = ({ start }: Question, days: Days | undefined): number | undefined =>
  days && totalOf(days.counts, (start - days.first) / DAY, 7);

function estimateWeek(question: Question, days: Days | undefined, halfLife: number): Estimate | undefined {
  if (!days) return undefined;
  const { counts, first } = days;
  const last = first + (counts.length - 1) * DAY;
  const odds = oddsOfTotal(counts, { ...question, span: 7, lead: (question.start - last) / DAY, halfLife });
  const latest = totalOf(counts, counts.length - 7, 7);
  if (!odds || latest === undefined) return undefined;
  const weeks = weeksOf(days);
  const share = percent(weeks.filter((total) => meets(question, total)).length / weeks.length);
  const basis = `That held for ${share} of the 7-day spans in the last ${counts.length} days; the one to ${dayText(last)} had ${figure(latest)}.`;
  return { ...odds, latest, basis };
}

function transitDays(transits: Reading<Record<string, TransitDay[]>>, chokepoint: string): Days | undefined {
  const rows = transits.ok ? (transits.data[chokepoint] ?? []) : [];
  const [first, last] = [rows[0], rows.at(-1)];
  const totals = new Map(rows.map(({ date, total }) => [date, total]));
  return first && last && daysFrom(Date.parse(first.date), Date.parse(last.date), (date) => totals.get(date));
}

/** For each chokepoint: will next week's transits fall a tenth short of a usual week's? */
export const shippingForecaster: Forecaster<{ transits: typeof dailyTransits }> = {
  domain: 'supply_chain',
  inputs: { transits: dailyTransits },
  settledBy: dailyTransits,
  metric: 'transits',
  ask({ transits }, now) {
    const week = weekAfter(now);
    const mostSevereFirst = chokepoints.data.toSorted((a, b) => THREAT_WEIGHTS[b.threat] - THREAT_WEIGHTS[a.threat]);
    return mostSevereFirst.flatMap(({ id, name, countries }): Question[] => {
      const days = transitDays(transits, id);
      const usual = (days && ifAny(weeksOf(days), median)) ?? 0;
      if (usual < LEAST_TRANSITS_A_WEEK) return [];
      const threshold = toTwoDigits(SHORTFALL * usual);
      const ships = `${figure(threshold)} ships`;
      return [
        {
          id: `supply_chain:${id}:${utcDay(week.start)}`,
          subject: id,
          title: `Fewer than ${ships} pass the ${name} in the week from ${dayText(week.start)}, where ${figure(Math.round(usual))} is usual`,
          wording: `Will IMF PortWatch count fewer than ${ships} through the ${name} ${weekText(week.start)}?`,
          region: name,
          countries,
          operator: '<',
          threshold,
          ...week,
        },
      ];
    });
  },
  estimate: (question, { transits }) => estimateWeek(question, transitDays(transits, question.subject), 3),
  measure: (question, { transits }) => measureWeek(question, transitDays(transits, question.subject)),
};

/** The catalogue is complete, so a day without an entry had none. The day of its release may not be over. */
function listingDays(listed: Reading<Vulnerability[]>): Days | undefined {
  const oldest =
    listed.ok && listed.state !== 'partial' && listed.data.findLast(({ dateAdded }) => dateAdded)?.dateAdded;
  if (!oldest || listed.observedAt === undefined) return undefined;
  const last = Date.parse(utcDay(listed.observedAt)) - DAY;
  const first = Math.max(Date.parse(oldest), last - (DAYS_OF_VULNERABILITIES - 1) * DAY);
  const byDay = countBy(listed.data, ({ dateAdded = '' }) => dateAdded);
  return daysFrom(first, last, (date) => byDay[date] ?? 0);
}

/** Will CISA list more exploited flaws next week than in a usual one? */
export const cyberForecaster: Forecaster<{ listed: typeof exploitedVulnerabilities }> = {
  domain: 'cyber',
  inputs: { listed: exploitedVulnerabilities },
  settledBy: exploitedVulnerabilities,
  metric: 'listings',
  ask({ listed }, now) {
    const [days, week] = [listingDays(listed), weekAfter(now)];
    const usual = Math.floor((days && ifAny(weeksOf(days), median)) ?? 0);
    if (usual === 0) return [];
    const flaws = `${usual + 1} exploited vulnerabilities`;
    return [
      {
        id: `cyber:kev:${utcDay(week.start)}`,
        subject: 'kev',
        title: `CISA lists at least ${flaws} in the week from ${dayText(week.start)}`,
        wording: `Will CISA add at least ${flaws} to its catalogue ${weekText(week.start)}?`,
        region: 'Global',
        countries: [],
        operator: '>=',
        threshold: usual + 1,
        ...week,
      },
    ];
  },
  // Listings come in batches on working days, so only a long mean says anything of the level.
  estimate: (question, { listed }) => estimateWeek(question, listingDays(listed), 60),
  measure: (question, { listed }) => measureWeek(question, listingDays(listed)),
};
