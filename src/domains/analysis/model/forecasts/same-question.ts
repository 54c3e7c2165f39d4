import { DAY, parseCalendarDate, utcYear } from '../../../../lib/time/time.ts';
import type { PredictionMarket } from '../../../markets/index.ts';
import type { Rule } from './question.ts';

/** Indices alone: markets on oil and gas are settled by futures, and our prices are spot. */
const SERIES_BY_NAME: Readonly<Record<string, string>> = {
  's&p 500': 'SP500',
  'dow jones': 'DJIA',
  'dow jones industrial average': 'DJIA',
  'nasdaq composite': 'NASDAQCOM',
  'nikkei 225': 'NIKKEI225',
};

const CLOSE_ON_A_DAY =
  /^(?:will )?(?:the )?(.+?)(?: \((?:SPX|DJIA?|IXIC|NIK)\))? closes? (above|over|below|under) \$?(\d[\d,]*(?:\.\d+)?) on ([a-z]+ \d{1,2})(?:,? (\d{4}))?\?$/i;

export interface ClosingQuestion extends Rule {
  readonly series: string;
  /** The start of the day whose close settles it. */
  readonly day: number;
}

/** What a market asks, if its whole title is about one index's close on one day. "Hit", "by" and "in" ask something else. */
export function closingQuestionOf({ title, closesAt }: PredictionMarket): ClosingQuestion | undefined {
  const [, name = '', side = '', level = '', date, year] = CLOSE_ON_A_DAY.exec(title) ?? [];
  const series = SERIES_BY_NAME[name.toLowerCase()];
  if (typeof series !== 'string' || closesAt === undefined) return undefined;
  const day = parseCalendarDate(`${date} ${year ?? utcYear(closesAt)}`);
  if (day === undefined || Math.abs(closesAt - day) > 2 * DAY) return undefined;
  return { series, day, operator: /above|over/i.test(side) ? '>' : '<', threshold: Number(level.replaceAll(',', '')) };
}
