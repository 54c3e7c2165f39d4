import { type Static, Type } from '@sinclair/typebox';
import { CountryArgument, LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute, defineSnapshotTool, type OperationContext } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { countryCodes } from '../../../lib/geo/countries.ts';
import { memoisedBy } from '../../../lib/memo.ts';
import { type ConflictHistory, conflictHistory } from '../../conflict/index.ts';
import {
  FEWEST_MONTHS,
  isInReach,
  monthAt,
  monthsOfYearIn,
  nameOf,
  newestMonthOf,
  Outlook,
  outlookOf,
  startOf,
} from '../model/forecasts/deaths/outlook.ts';
import { SURGE_KINDS } from '../model/forecasts/question.ts';

const input = {
  country_code: Type.Optional(CountryArgument()),
  rank_by: Choice(['deaths', ...SURGE_KINDS], { default: 'deaths', description: 'Highest first.' }),
  limit: LimitArgument(10),
};
const Arguments = Type.Object(input);

const Answer = Type.Object({
  lastPublishedMonth: Type.String(),
  monthsHeld: Type.Integer(),
  caveat: Type.Optional(Type.String()),
  countries: Type.Array(Outlook),
});

function weightOf({ months, surge }: Outlook, rankBy: Static<typeof Arguments>['rank_by']): number {
  if (rankBy !== 'deaths') return surge?.kind === rankBy ? surge.probability : -1;
  const { p50 = 0, p95 = 0 } = months.at(-1)?.quantiles ?? {};
  return p50 + p95 / (p95 + 1);
}

const outlooksIn = memoisedBy((history: ConflictHistory, month: number) =>
  countryCodes().map((country) => outlookOf(history, country, startOf(month))),
);

function answerTo(
  { country_code, rank_by, limit }: Static<typeof Arguments>,
  context: OperationContext,
): Static<typeof Answer> | undefined {
  const reading = context.read(conflictHistory);
  if (!reading.ok) return undefined;
  const history = reading.data;
  const newest = newestMonthOf(history);
  const monthsHeld = history.months.length - history.gaps.length;
  const held = { lastPublishedMonth: nameOf(newest), monthsHeld };
  const ofYear = monthsOfYearIn(history);
  const shortfall = `Only ${ofYear} of UCDP's last 12 months ${ofYear === 1 ? 'is' : 'are'} held`;
  const withoutForecast = (reason: string): Static<typeof Answer> => {
    const caveat = `${reason} That is no forecast of calm.`;
    context.notCovered(conflictHistory, caveat);
    return { ...held, caveat, countries: [] };
  };
  if (!isInReach(monthAt(context.now) + 1 - newest))
    return withoutForecast(`UCDP's months end with ${nameOf(newest)}, from which next month cannot be forecast.`);
  if (ofYear < FEWEST_MONTHS) return withoutForecast(`${shortfall}, and a forecast needs ${FEWEST_MONTHS}.`);
  const ranked = (
    country_code ? [outlookOf(history, country_code, context.now)] : outlooksIn(history, monthAt(context.now))
  )
    .filter((outlook) => country_code || weightOf(outlook, rank_by) >= 0)
    .sort((a, b) => weightOf(b, rank_by) - weightOf(a, rank_by));
  const caveat = `${shortfall}. They are taken as typical, and no country is called quiet.`;
  return { ...held, caveat: ofYear < 12 ? caveat : undefined, countries: context.take(conflictHistory, ranked, limit) };
}

const declaration = {
  description:
    "How many people are likely to be killed in a country's armed conflict in the next three months, and the " +
    "chance that a war breaks out or escalates. It rests on UCDP's past months, not news.",
  input,
  reads: [conflictHistory],
};

export const getConflictForecast = defineSnapshotTool({
  name: 'get_conflict_forecast',
  mainList: 'forecast.countries.months',
  toolset: 'analysis',
  title: 'Conflict forecast',
  access: 'free-account',
  budgetBytes: 256 * 1024,
  ...declaration,
  labels: { forecast: Answer },
  run: (args, context) => ({ forecast: answerTo(args, context) ?? null }),
});

export const conflictForecastRoute = defineRoute({
  path: '/api/forecast/v1/get-conflict-forecast',
  mainList: 'countries.months',
  access: 'key',
  ...declaration,
  output: Answer,
  run: answerTo,
});
