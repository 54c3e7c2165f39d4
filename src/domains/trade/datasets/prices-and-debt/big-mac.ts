import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, soleDocument, unreadable } from '../../../../core/dataset/document.ts';
import type { OptionalField } from '../../../../core/dataset/rows.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { requireDay } from '../../../../formats/date-cells.ts';
import { amountIn, decimalIn } from '../../../../formats/number-cells.ts';
import { readTableRows } from '../../../../formats/table.ts';
import { countryCode, countryName, flagOf } from '../../../../lib/geo/countries.ts';
import { round } from '../../../../lib/numbers.ts';
import { quote } from '../../../../lib/text/text.ts';
import { latestPeriod } from '../../../../lib/time/periods.ts';
import { DAY, parseIso, toIso } from '../../../../lib/time/time.ts';
import { theEconomist } from '../../../../providers/big-mac-index.ts';

const COLUMNS = ['date', 'iso_a3', 'currency_code', 'local_price', 'dollar_ex', 'USD'] as const;
type Row = Record<(typeof COLUMNS)[number], string>;

const Price = Type.Object({
  code: Type.String({ description: 'ISO-2; EU is the euro area.' }),
  name: Type.String(),
  currency: Type.String(),
  localPrice: Type.Number(),
  usdPrice: Type.Number(),
  fxRate: Type.Number({ description: 'US dollars for one unit of the currency.' }),
  valuationPct: Type.Optional(Type.Number({ description: 'How far the currency is overvalued against the dollar.' })),
});

function toPrice(document: Document, row: Row, optional: OptionalField): Static<typeof Price> {
  const code = row.iso_a3.toUpperCase() === 'EUZ' ? 'EU' : countryCode(row.iso_a3);
  const [localPrice, perDollar] = [amountIn(document, row.local_price), amountIn(document, row.dollar_ex)];
  if (!code) throw new Error(`${quote(row.iso_a3)} is not a country`);
  if (!localPrice || !perDollar || !/^[a-z]{3}$/i.test(row.currency_code))
    throw new Error('it lacks its price, currency or exchange rate');
  const valuation = optional('USD', () => decimalIn(document, row.USD));
  return {
    code,
    name: code === 'EU' ? 'Euro area' : countryName(code),
    currency: row.currency_code.toUpperCase(),
    localPrice,
    usdPrice: round(localPrice / perDollar, 2),
    fxRate: Number((1 / perDollar).toPrecision(6)),
    valuationPct: valuation === undefined ? undefined : round(valuation * 100, 1),
  };
}

export const bigMacIndex = defineSource({
  id: 'big-mac-index',
  covers:
    'Half-yearly prices, with one row, `EU`, for the euro area. `fxRate` is dollars for one unit of the currency.',
  provider: theEconomist,
  proof: { level: 'real', note: 'The whole file of March 2026.' },
  domain: 'trade',
  /** The newest survey, dearest first. */
  schema: Type.Object({ surveyDate: Type.String(), prices: Type.Array(Price) }),
  every: 2 * DAY,
  maxFetchAge: 7 * DAY,
  // Surveys are half-yearly, but the file has skipped one and lagged three months.
  maxContentAge: 480 * DAY,
  health: { minRows: 30, maxShrink: 0.3 },
  fetch: async ({ download }) => [
    await download({
      name: 'big-mac-raw-index.csv',
      url: 'https://raw.githubusercontent.com/TheEconomist/big-mac-data/master/output-data/big-mac-raw-index.csv',
    }),
  ],
  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const key = ({ iso_a3, date }: Row): string => `${iso_a3} ${date}`;
    const history = readTableRows(document, rows, {
      columns: COLUMNS,
      key,
      read: (row) => ({ ...row, date: requireDay(document, row.date) }),
      datedBy: ({ date }) => Date.parse(date),
    });
    const surveyDate = latestPeriod(history.map(({ date }) => date));
    if (!surveyDate) throw unreadable(document, 'it has no prices.');
    // Judged apart, since a broken survey would be few rows among all the years'.
    const survey = history.filter(({ date }) => date === surveyDate);
    const prices = rows.read(document, survey, { key, read: (row, optional) => toPrice(document, row, optional) });
    return {
      data: { surveyDate, prices: prices.sort((a, b) => b.usdPrice - a.usdPrice) },
      observedAt: parseIso(surveyDate),
    };
  },
  countRows: ({ prices }) => prices.length,
});

export const BigMacPrices = Type.Object({
  countries: Type.Array(
    Type.Object({ ...Price.properties, flag: Type.String(), available: Type.Boolean(), sourceSite: Type.String() }),
  ),
  surveyDate: Type.String(),
  cheapestCountry: Type.Optional(Type.String()),
  mostExpensiveCountry: Type.Optional(Type.String()),
  wowAvailable: Type.Boolean({ description: 'False: the survey is half-yearly.' }),
  fetchedAt: Type.String(),
});

export function bigMacPrices(
  context: OperationContext,
  country: string | undefined,
  limit: number,
): Static<typeof BigMacPrices> | null {
  const reading = context.read(bigMacIndex);
  if (!reading.ok) return null;
  const { surveyDate, prices } = reading.data;
  const matches = prices.filter(({ code }) => !country || code === country);
  if (country && matches.length === 0) {
    context.notCovered(
      bigMacIndex,
      `The survey has no price for ${countryName(country)}. The euro area has one row, shown without country.`,
    );
  }
  return {
    countries: context
      .take(bigMacIndex, matches, limit)
      .map((price) => ({ ...price, flag: flagOf(price.code), available: true, sourceSite: 'economist.com' })),
    surveyDate,
    cheapestCountry: prices.at(-1)?.code,
    mostExpensiveCountry: prices[0]?.code,
    wowAvailable: false,
    fetchedAt: toIso(reading.fetchedAt),
  };
}
