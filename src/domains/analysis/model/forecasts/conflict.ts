import { median } from 'simple-statistics';
import { sum } from '../../../../lib/collections.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { memoised, memoisedBy } from '../../../../lib/memo.ts';
import { compareText, counted } from '../../../../lib/text/text.ts';
import { monthText } from '../../../../lib/time/date-text.ts';
import { DAY } from '../../../../lib/time/time.ts';
import { type ConflictHistory, conflictHistory, ucdpEvents } from '../../../conflict/index.ts';
import { figure } from '../wording.ts';
import { deathsOfLast, featuresOf, type MonthToll, tollsOf } from './deaths/features.ts';
import { chanceOfAtLeast, distributionOf, type Network, quantileOf } from './deaths/network.ts';
import {
  FEWEST_MONTHS,
  isInReach,
  MONTHS_AHEAD,
  monthAt,
  monthsOfYearIn,
  NETWORKS,
  nameOf,
  newestMonthOf,
  startOf,
  surgeRuleOf,
} from './deaths/outlook.ts';
import { baseRateOf, type Counts, RANGE_SHARES, shareMeeting, toChance, totalOf, totalsOf } from './odds.ts';
import { type Estimate, type Forecaster, meets, type Question, toTwoDigits } from './question.ts';

const MONTHS_OF_BASE_RATE = 36;
const LEAST_DEATHS_A_YEAR = 100;
const LOWEST_THRESHOLD = 10;
/** A month is published about three weeks after its end. */
const WAIT_FOR_UCDP = 90 * DAY;

function deathsIn({ months, gaps, tallies }: ConflictHistory, country: string, month: string): number | undefined {
  return months.includes(month) && !gaps.includes(month) ? (tallies[country]?.[month]?.[1] ?? 0) : undefined;
}

const countsOf = (history: ConflictHistory, country: string, first: number, length: number): Counts =>
  Array.from({ length }, (_, at) => deathsIn(history, country, nameOf(first + at)));

const spanOf = ({ kind }: Question): 1 | 3 => (kind ? MONTHS_AHEAD : 1);

function termsOf(
  country: string,
  threshold: number,
  first: number,
  span: number,
): Omit<Question, 'id' | 'title' | 'wording'> {
  const [start, deadline] = [startOf(first), startOf(first + span)];
  const place = { subject: country, region: countryName(country), countries: [country] };
  return { ...place, operator: '>=', threshold, start, deadline, settleBy: deadline + WAIT_FOR_UCDP };
}

/** For a country at war: will the month be as deadly as the middle month of its past year? */
function medianQuestion(country: string, tolls: readonly MonthToll[], month: number): Question | undefined {
  const year = deathsOfLast(tolls, 12);
  if (sum(year) < LEAST_DEATHS_A_YEAR) return undefined;
  const terms = termsOf(country, Math.max(LOWEST_THRESHOLD, toTwoDigits(median(year))), month, 1);
  const [deaths, when] = [`${figure(terms.threshold)} deaths`, monthText(terms.start)];
  return {
    ...terms,
    id: `conflict:${country}:${nameOf(month)}`,
    title: `At least ${deaths} from armed conflict in ${terms.region} in ${when}`,
    wording: `Will UCDP's first release for ${when} count at least ${deaths} in ${terms.region}, by its best estimate?`,
  };
}

function surgeQuestion(country: string, tolls: readonly MonthToll[], month: number): Question | undefined {
  const rule = surgeRuleOf(tolls);
  if (!rule) return undefined;
  const terms = termsOf(country, rule.threshold, month, MONTHS_AHEAD);
  const deaths = `at least ${figure(rule.threshold)} deaths`;
  const when = `from ${monthText(terms.start)} to ${monthText(terms.deadline - DAY)}`;
  const event = rule.kind === 'onset' ? 'breaks out after a quiet year' : 'escalates';
  return {
    ...terms,
    kind: rule.kind,
    id: `conflict:${country}:${nameOf(month)}:${rule.kind}`,
    title: `Armed conflict in ${terms.region} ${event}, with ${deaths} ${when}`,
    wording: `Will UCDP count ${deaths} in all in ${terms.region} ${when}, by its best estimate when it first publishes the last month?`,
  };
}

/** A country without any event on record is never likely enough to be asked about. */
const questionsOf = memoisedBy((history: ConflictHistory, month: number): Question[] => {
  if (monthsOfYearIn(history) < FEWEST_MONTHS) return [];
  const countries = Object.keys(history.tallies)
    .map((country) => ({ country, tolls: tollsOf(history, country) }))
    .map((held) => ({ ...held, year: sum(deathsOfLast(held.tolls, 12)) }))
    .sort((a, b) => b.year - a.year || compareText(a.country, b.country));
  return countries.flatMap(({ country, tolls }) =>
    [medianQuestion, surgeQuestion].flatMap((ask) => ask(country, tolls, month) ?? []),
  );
});

function estimateOf(question: Question, history: ConflictHistory, networks: readonly Network[]): Estimate | undefined {
  const [newest, span] = [newestMonthOf(history), spanOf(question)];
  const lead = monthAt(question.start) - newest;
  const counts = countsOf(history, question.subject, newest - MONTHS_OF_BASE_RATE + 1, MONTHS_OF_BASE_RATE);
  const [past, latest] = [totalsOf(counts, span), totalOf(counts, counts.length - span, span)];
  const record = baseRateOf(shareMeeting(question, past), Math.floor((past.length + span - 1) / span));
  if (!record || latest === undefined || !isInReach(lead) || monthsOfYearIn(history) < FEWEST_MONTHS) return undefined;
  const distribution = distributionOf(networks, featuresOf(tollsOf(history, question.subject)), { lead, span });
  const times = past.filter((deaths) => meets(question, deaths)).length;
  const [periods, last] = span === 1 ? ['months', ''] : ['three-month spans', 'the one to '];
  const lastText = `${last}${monthText(startOf(newest))}, the newest, had ${counted(latest, 'death')}`;
  return {
    probability: toChance(chanceOfAtLeast(distribution, question.threshold)),
    ...record,
    latest,
    range: RANGE_SHARES.map((share) => quantileOf(distribution, share)),
    basis: `That many died in ${times} of the last ${past.length} ${periods} published; ${lastText}.`,
  };
}

function measure(question: Question, history: ConflictHistory): number | undefined {
  const span = spanOf(question);
  return totalOf(countsOf(history, question.subject, monthAt(question.start), span), 0, span);
}

export function conflictForecasterWith(networks: readonly Network[]): Forecaster<{ history: typeof conflictHistory }> {
  const estimatesFrom = memoised((_: ConflictHistory) => new Map<string, Estimate | undefined>());
  const estimate = (question: Question, history: ConflictHistory): Estimate | undefined =>
    estimatesFrom(history).getOrInsertComputed(`${question.id} ${question.threshold}`, () =>
      estimateOf(question, history, networks),
    );
  return {
    domain: 'conflict',
    inputs: { history: conflictHistory },
    settledBy: ucdpEvents,
    metric: 'deaths',
    unknowns: [
      'It reads no news, so an offensive or a truce since the newest month published is not in it.',
      "UCDP's first figures are provisional, and its yearly review may change them greatly.",
    ],
    ask: ({ history }, now) => (history.ok ? questionsOf(history.data, monthAt(now) + 1) : []),
    estimate: (question, { history }) => (history.ok ? estimate(question, history.data) : undefined),
    measure: (question, { history }) => (history.ok ? measure(question, history.data) : undefined),
  };
}

export const conflictForecaster = conflictForecasterWith(NETWORKS);
