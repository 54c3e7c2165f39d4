import { median } from 'simple-statistics';
import { ifAny, sum } from '../../../../lib/collections.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { compareText, counted } from '../../../../lib/text/text.ts';
import { DAY, utcDay } from '../../../../lib/time/time.ts';
import { addMonths, type ConflictHistory, conflictHistory, ucdpEvents } from '../../../conflict/index.ts';
import { figure, monthText } from '../wording.ts';
import { type Counts, oddsOfTotal } from './estimator.ts';
import { type Estimate, type Forecaster, meets, type Question, toTwoDigits } from './question.ts';

const MONTHS_USED = 36;
const HALF_LIFE_MONTHS = 3;
const LEAST_DEATHS_A_YEAR = 100;
const LOWEST_THRESHOLD = 10;
/** A month is published about three weeks after its end. */
const WAIT_FOR_UCDP = 90 * DAY;

const monthOf = (time: number): string => utcDay(time).slice(0, 7);
const startOf = (month: string): number => Date.parse(`${month}-01`);
const monthNumber = (month: string): number => 12 * Number(month.slice(0, 4)) + Number(month.slice(5));

/** `month` must be one of the history's. */
function deathsIn({ gaps, tallies }: ConflictHistory, country: string, month: string): number | undefined {
  return gaps.includes(month) ? undefined : (tallies[country]?.[month]?.[1] ?? 0);
}

function recentDeaths(history: ConflictHistory, country: string, length: number): Counts {
  return history.months.slice(-length).map((month) => deathsIn(history, country, month));
}

const known = (counts: Counts): number[] => counts.filter((count) => count !== undefined);

/** For each country at war: will next month be as deadly as the middle month of its past year? */
export function conflictQuestions(history: ConflictHistory, now: number): Question[] {
  const month = addMonths(monthOf(now), 1);
  const [start, deadline] = [startOf(month), startOf(addMonths(month, 1))];
  return Object.keys(history.tallies)
    .map((country) => ({ country, year: known(recentDeaths(history, country, 12)) }))
    .filter(({ year }) => sum(year) >= LEAST_DEATHS_A_YEAR)
    .sort((a, b) => sum(b.year) - sum(a.year) || compareText(a.country, b.country))
    .map(({ country, year }) => {
      const threshold = Math.max(LOWEST_THRESHOLD, toTwoDigits(ifAny(year, median) ?? 0));
      const [region, deaths] = [countryName(country), `${figure(threshold)} deaths`];
      return {
        id: `conflict:${country}:${month}`,
        subject: country,
        title: `At least ${deaths} from armed conflict in ${region} in ${monthText(start)}`,
        wording: `Will UCDP's first release for ${monthText(start)} count at least ${deaths} in ${region}, by its best estimate?`,
        region,
        countries: [country],
        operator: '>=',
        threshold,
        start,
        deadline,
        settleBy: deadline + WAIT_FOR_UCDP,
      };
    });
}

export function estimateDeaths(question: Question, history: ConflictHistory): Estimate | undefined {
  const counts = recentDeaths(history, question.subject, MONTHS_USED);
  const [lastMonth = '', latest] = [history.months.at(-1), counts.at(-1)];
  const lead = monthNumber(monthOf(question.start)) - monthNumber(lastMonth);
  const odds = oddsOfTotal(counts, { ...question, span: 1, lead, halfLife: HALF_LIFE_MONTHS });
  if (!odds || latest === undefined) return undefined;
  const times = known(counts).filter((deaths) => meets(question, deaths)).length;
  const newest = `${monthText(startOf(lastMonth))}, the newest, had ${counted(latest, 'death')}`;
  return {
    ...odds,
    latest,
    basis: `That many died in ${times} of the last ${odds.periods} months published; ${newest}.`,
  };
}

export const measureDeaths = ({ subject, start }: Question, history: ConflictHistory): number | undefined =>
  history.months.includes(monthOf(start)) ? deathsIn(history, subject, monthOf(start)) : undefined;

export const conflictForecaster: Forecaster<{ history: typeof conflictHistory }> = {
  domain: 'conflict',
  inputs: { history: conflictHistory },
  settledBy: ucdpEvents,
  metric: 'deaths',
  ask: ({ history }, now) => (history.ok ? conflictQuestions(history.data, now) : []),
  estimate: (question, { history }) => (history.ok ? estimateDeaths(question, history.data) : undefined),
  measure: (question, { history }) => (history.ok ? measureDeaths(question, history.data) : undefined),
};
