import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { type Document, soleDocument } from '../../../core/document.ts';
import { numberIn } from '../../../core/number-cells.ts';
import { CountryCode } from '../../../core/schema.ts';
import { forEachRow } from '../../../core/table.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/countries.ts';
import { periodStart } from '../../../lib/periods.ts';
import { compareText } from '../../../lib/text.ts';
import { DAY, HOUR, newest, utcDay } from '../../../lib/time.ts';
import { ember } from '../../../providers/ember.ts';
import { daysOf } from '../date-order.ts';

const FILE = 'european_wholesale_electricity_price_data_daily.csv';
const PRICE = 'Price (EUR/MWhe)';

export function holdsPrices({ bytes }: Document): boolean {
  // Without the zero bytes of UTF-16.
  return /EUR\/MWh/i.test(Buffer.from(bytes.subarray(0, 4096).filter(Boolean)).toString('latin1'));
}

/** Each country's latest wholesale price, from the daily file or the monthly one. */
export const emberPrices = defineSource({
  id: 'ember/prices',
  provider: ember,
  domain: 'energy',
  schema: Type.Array(Type.Object({ countryCode: CountryCode, date: Type.String(), priceMwhEur: Type.Number() })),
  every: 12 * HOUR,
  maxFetchAge: 2 * DAY,
  maxContentAge: 14 * DAY,
  health: { minRows: 20, maxShrink: 0.2 },
  fetch: async ({ download }) => [
    await download({ name: FILE, url: `https://files.ember-energy.org/public-downloads/price/outputs/${FILE}` }),
  ],
  claims: holdsPrices,
  parse(documents, { now }) {
    const document = soleDocument(documents);
    const rows: { area: string; date: string; priceMwhEur: number }[] = [];
    forEachRow(document, ['ISO3 Code', 'Date', PRICE], (row) => {
      const priceMwhEur = numberIn(document, row[PRICE]);
      if (priceMwhEur !== undefined) rows.push({ area: row['ISO3 Code'], date: row.Date, priceMwhEur });
    });
    const days = daysOf(
      document,
      rows.map(({ date }) => date),
    );
    const isMonthly = days.size > 1 && days.values().every((day) => day.endsWith('-01'));
    const today = utcDay(now);
    const newestFirst = rows
      .map((row) => ({ ...row, date: days.get(row.date) ?? '' }))
      .filter(({ date }) => date <= today)
      .sort((a, b) => compareText(b.date, a.date));
    const data = distinctBy(newestFirst, ({ area }) => area).flatMap(({ area, date, priceMwhEur }) => {
      const code = countryCode(area);
      return code ? [{ countryCode: code, date: isMonthly ? date.slice(0, 7) : date, priceMwhEur }] : [];
    });
    return { data, observedAt: newest(data.map(({ date }) => periodStart(date))) };
  },
  countRows: (prices) => prices.length,
});
