import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { requireDay } from '../../../core/dated.ts';
import { soleDocument, unreadable } from '../../../core/document.ts';
import { decimalIn } from '../../../core/number-cells.ts';
import type { OperationContext } from '../../../core/operation.ts';
import { readTable } from '../../../core/table.ts';
import { countryCode, countryName, flagOf } from '../../../lib/countries.ts';
import { round } from '../../../lib/numbers.ts';
import { latestPeriod } from '../../../lib/periods.ts';
import { cleanText } from '../../../lib/text.ts';
import { DAY, parseIso, toIso } from '../../../lib/time.ts';
import { theEconomist } from '../../../providers/big-mac-index.ts';

const COLUMNS = ['date', 'iso_a3', 'currency_code', 'local_price', 'dollar_ex', 'USD'] as const;

const Price = Type.Object({
  code: Type.String({ description: 'ISO-2; EU is the euro area.' }),
  name: Type.String(),
  currency: Type.String(),
  localPrice: Type.Number(),
  usdPrice: Type.Number(),
  fxRate: Type.Number({ description: 'US dollars for one unit of the currency.' }),
  valuationPct: Type.Optional(Type.Number({ description: 'How far the currency is overvalued against the dollar.' })),
});

export const bigMacIndex = defineSource({
  id: 'big-mac-index',
  provider: theEconomist,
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
  parse(documents) {
    const document = soleDocument(documents);
    const rows = readTable(document, COLUMNS).map((row) => ({ ...row, date: requireDay(document, row.date) }));
    const surveyDate = latestPeriod(rows.map(({ date }) => date));
    if (!surveyDate) throw unreadable(document, 'it has no prices.');
    const prices = rows
      .filter(({ date }) => date === surveyDate)
      .flatMap((row) => {
        const [localPrice, perDollar, valuation] = [row.local_price, row.dollar_ex, row.USD].map((cell) =>
          decimalIn(document, cell),
        );
        const code = row.iso_a3.toUpperCase() === 'EUZ' ? 'EU' : countryCode(row.iso_a3);
        if (!code || !localPrice || !perDollar) return [];
        return {
          code,
          name: code === 'EU' ? 'Euro area' : countryName(code),
          currency: cleanText(row.currency_code, 3).toUpperCase(),
          localPrice,
          usdPrice: round(localPrice / perDollar, 2),
          fxRate: Number((1 / perDollar).toPrecision(6)),
          valuationPct: valuation === undefined ? undefined : round(valuation * 100, 1),
        };
      });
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
