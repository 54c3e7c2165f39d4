// backtest-conflict.ts FILE: walks the conflict forecaster through a UCDP event file (CSV or ZIP), month by month.
import { basename } from 'node:path';
import { conflictQuestions, estimateDeaths, measureDeaths } from '../src/domains/analysis/model/forecasts/conflict.ts';
import { meets } from '../src/domains/analysis/model/forecasts/question.ts';
import { brierOf, calibrationOf, logScoreOf, type Trial } from '../src/domains/analysis/model/forecasts/scorecard.ts';
import type { ConflictHistory } from '../src/domains/conflict/datasets/ucdp/conflict-history.ts';
import { readEventFile } from '../src/domains/conflict/model/ucdp/event-file.ts';
import { addMonths, monthsBetween } from '../src/domains/conflict/model/ucdp/releases.ts';
import { distinct } from '../src/lib/collections.ts';

const WARM_UP_MONTHS = 36;
/** On the first of a month, the newest month published is the one before last. */
const PUBLICATION_LAG = 2;

export interface Case extends Trial {
  readonly month: string;
  readonly country: string;
  readonly baseRate: number;
}

/** The history as it stood when `last` was its newest month. Later tallies are removed, so nothing can read them. */
function publishedUpTo({ months, gaps, tallies }: ConflictHistory, last: string): ConflictHistory {
  const cut = Object.entries(tallies).map(([country, byMonth]) => [
    country,
    Object.fromEntries(Object.entries(byMonth).filter(([month]) => month <= last)),
  ]);
  return { months: months.filter((month) => month <= last), gaps, tallies: Object.fromEntries(cut) };
}

export function backtest(history: ConflictHistory): Case[] {
  return history.months.slice(WARM_UP_MONTHS - 1).flatMap((last) => {
    const known = publishedUpTo(history, last);
    const today = addMonths(last, PUBLICATION_LAG);
    return conflictQuestions(known, Date.parse(`${today}-01`)).flatMap((question) => {
      const [estimate, deaths] = [estimateDeaths(question, known), measureDeaths(question, history)];
      if (!estimate || deaths === undefined) return [];
      const { probability, baseRate } = estimate;
      const month = addMonths(today, 1);
      return { month, country: question.subject, probability, baseRate, happened: meets(question, deaths) };
    });
  });
}

function scoresOf(cases: readonly Case[]): object {
  const atBaseRate = cases.map(({ baseRate, happened }) => ({ probability: baseRate, happened }));
  return {
    forecasts: cases.length,
    countries: distinct(cases.map(({ country }) => country)).length,
    brier: brierOf(cases),
    baseRateBrier: brierOf(atBaseRate),
    logScore: logScoreOf(cases),
    baseRateLogScore: logScoreOf(atBaseRate),
  };
}

if (import.meta.main) {
  const [path] = process.argv.slice(2);
  if (!path) throw new Error('Give a UCDP event file, such as ged261-csv.zip.');
  const { release } = await readEventFile({ name: basename(path), bytes: await Bun.file(path).bytes() });
  const cases = backtest({ months: monthsBetween(release.from, release.to), gaps: [], tallies: release.tallies });
  console.log(`${release.rows} events, ${release.from} to ${release.to}`);
  const decades = [...Map.groupBy(cases, ({ month }) => `${month.slice(0, 3)}0s`), ['all', cases] as const];
  console.table(Object.fromEntries(decades.map(([decade, inside]) => [decade, scoresOf(inside)])));
  console.table(calibrationOf(cases), ['bucket', 'count', 'predictedMean', 'realizedRate']);
}
