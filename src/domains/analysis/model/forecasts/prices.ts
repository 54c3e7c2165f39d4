import type { Readings } from '../../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../../core/dataset/reading.ts';
import { sum } from '../../../../lib/collections.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { round } from '../../../../lib/numbers.ts';
import { DAY, utcDay } from '../../../../lib/time/time.ts';
import { isOverdue } from '../../../../providers/fred-source.ts';
import type { PredictionMarket } from '../../../markets/index.ts';
import { CLOSES, kalshiMarkets, marketCloses, polymarketMarkets } from '../../../markets/index.ts';
import { dateText, dayText, figure, percent } from '../wording.ts';
import { oddsOf } from './estimator.ts';
import { type Estimate, type Forecaster, meets, type Question } from './question.ts';
import { type ClosingQuestion, closingQuestionOf } from './same-question.ts';
import { nextMonday } from './weekly.ts';

const MARKET_WEIGHT = 0.4;
const WAIT_FOR_FRED = 30 * DAY;
/** A day without trading takes the close before it. */
const LONGEST_HOLIDAY = 4 * DAY;
const RECENT_DAYS = 20;

/** `move` is the change that each week's question asks about. */
const SERIES: Readonly<Record<string, { name: string; unit?: string; country?: string; move?: number }>> = {
  DCOILBRENTEU: { name: 'Brent spot', unit: '$', move: 0.05 },
  SP500: { name: 'The S&P 500', country: 'US', move: -0.02 },
  DHHNGSP: { name: 'Henry Hub gas', unit: '$', country: 'US', move: 0.1 },
  DJIA: { name: 'The Dow Jones', country: 'US' },
  NASDAQCOM: { name: 'The Nasdaq Composite', country: 'US' },
  NIKKEI225: { name: 'The Nikkei 225', country: 'JP' },
};

const INPUTS = { closes: marketCloses, polymarket: polymarketMarkets, kalshi: kalshiMarkets };
type Prices = Readings<typeof INPUTS>;

const closesOf = ({ closes }: Prices, series: string): { date: string; value: number }[] =>
  (closes.ok && closes.data[series]?.confirmed) || [];

/** The busiest first. An old price is no opinion on today. */
function currentMarkets({ polymarket, kalshi }: Prices): PredictionMarket[] {
  const current = [polymarket, kalshi].filter(({ state }) => state !== 'stale');
  return current.flatMap((reading) => rowsOf(reading)).sort((a, b) => b.volume - a.volume);
}

function toQuestion({ series, day, operator, threshold }: ClosingQuestion, id: string): Question {
  const { name = series, unit = '', country } = SERIES[series] ?? {};
  const level = `${operator === '<' ? 'below' : 'above'} ${unit}${figure(threshold)}`;
  return {
    id: `market:${series}:${utcDay(day)}${id}`,
    subject: series,
    title: `${name} closes ${level} on ${dayText(day)}`,
    wording: `Will FRED's ${series} be ${level} for ${dateText(day)}, or for the last trading day before it?`,
    region: country ? countryName(country) : 'Global',
    countries: country ? [country] : [],
    operator,
    threshold,
    start: day,
    deadline: day + DAY,
    settleBy: day + DAY + WAIT_FOR_FRED,
  };
}

function weekdaysBetween(from: number, to: number): number {
  const days = Array.from({ length: Math.max(0, (to - from) / DAY) }, (_, at) => new Date(from + (at + 1) * DAY));
  return days.filter((day) => day.getUTCDay() % 6 !== 0).length;
}

const rootMeanSquare = (values: readonly number[]): number => Math.sqrt(sum(values.map((v) => v * v)) / values.length);

/** Past moves over as many trading days, each taken both ways, since a past trend is no forecast. */
function ownEstimate(question: Question, closes: readonly { date: string; value: number }[]): Estimate | undefined {
  const last = closes.at(-1);
  const horizon = last ? weekdaysBetween(Date.parse(last.date), question.start) : 0;
  if (!last || horizon < 1 || closes.some(({ value }) => value <= 0)) return undefined;
  const movesOver = (days: number): number[] =>
    closes.slice(days).map(({ value }, at) => Math.log(value / (closes[at]?.value ?? value)));
  const [moves, daily] = [movesOver(horizon), movesOver(1)];
  const shareAt = (scale: number): number =>
    moves.flatMap((move) => [move, -move]).filter((move) => meets(question, last.value * Math.exp(scale * move)))
      .length /
    (2 * moves.length);
  const turbulence = rootMeanSquare(daily.slice(-RECENT_DAYS)) / rootMeanSquare(daily) || 1;
  const periods = Math.floor(daily.length / horizon);
  const odds = oddsOf(shareAt(1), shareAt(turbulence), periods);
  const basis = `It closed at ${figure(last.value)} on ${dayText(Date.parse(last.date))}; ${percent(shareAt(1))} of its last ${moves.length} moves over ${horizon} trading days, taken both ways, would bring this about.`;
  return odds && { ...odds, latest: last.value, basis };
}

function asks(market: PredictionMarket, { subject, start, operator, threshold }: Question): boolean {
  return Bun.deepEquals(closingQuestionOf(market), { series: subject, day: start, operator, threshold });
}

/** Our own questions on next Friday's closes, and those of prediction markets that the same closes settle. */
export const priceForecaster: Forecaster<typeof INPUTS> = {
  domain: 'market',
  inputs: INPUTS,
  settledBy: marketCloses,
  metric: 'close',

  ask(inputs, now) {
    const own = Object.entries(SERIES).flatMap(([series, { move }]) => {
      const last = closesOf(inputs, series).at(-1);
      if (!move || !last) return [];
      const threshold = Number((last.value * (1 + move)).toPrecision(3));
      return toQuestion({ series, day: nextMonday(now) + 4 * DAY, operator: move > 0 ? '>' : '<', threshold }, '');
    });
    const adopted = currentMarkets(inputs).flatMap((market) => {
      const asked = closingQuestionOf(market);
      return asked && asked.day > now ? toQuestion(asked, `:${asked.operator}${asked.threshold}`) : [];
    });
    // One series can freeze while the source as a whole moves on.
    return [...own, ...adopted].filter(({ subject }) => {
      const last = closesOf(inputs, subject).at(-1);
      return last && !isOverdue(CLOSES[subject as keyof typeof CLOSES], last.date, now);
    });
  },

  estimate(question, inputs) {
    const own = ownEstimate(question, closesOf(inputs, question.subject));
    const market = currentMarkets(inputs).find((candidate) => asks(candidate, question));
    if (!own || !market) return own;
    const { title, probability: price, source } = market;
    const probability = round(MARKET_WEIGHT * price + (1 - MARKET_WEIGHT) * own.probability, 3);
    return { ...own, probability, market: { title, price, source, own: own.probability } };
  },

  measure({ subject, start }, inputs) {
    const closes = closesOf(inputs, subject);
    const settling = closes.findLast(({ date }) => Date.parse(date) <= start);
    const isPublished = closes.some(({ date }) => Date.parse(date) >= start);
    return isPublished && settling && start - Date.parse(settling.date) <= LONGEST_HOLIDAY ? settling.value : undefined;
  },
};
