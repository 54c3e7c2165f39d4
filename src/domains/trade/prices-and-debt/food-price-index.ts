import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { soleDocument, unreadable } from '../../../core/document.ts';
import { decimalIn } from '../../../core/number-cells.ts';
import type { OperationContext } from '../../../core/operation.ts';
import { readCsv } from '../../../core/table.ts';
import { nextRelease } from '../../../lib/calendars.ts';
import { percentChange } from '../../../lib/numbers.ts';
import { periodBefore, periodEnd } from '../../../lib/periods.ts';
import { compareText, quote } from '../../../lib/text.ts';
import { DAY, parseCalendarDate, toIso, utcDay } from '../../../lib/time.ts';
import { faoFoodPrices } from '../../../providers/fao-food-price-index.ts';

const MONTHS_KEPT = 25;
const COLUMNS = {
  ffpi: 'food price index',
  meat: 'meat',
  dairy: 'dairy',
  cereals: 'cereals',
  oils: 'oils',
  sugar: 'sugar',
};

const Index = Type.Number({ description: '2014-2016 = 100, nominal.' });
const Point = Type.Object({
  date: Type.String(),
  ffpi: Index,
  meat: Index,
  dairy: Index,
  cereals: Index,
  oils: Index,
  sugar: Index,
});
type Point = Static<typeof Point>;

/** `2026-03`, or what a spreadsheet makes of it: `Mar-26` or the first day of the month. The series starts in 1990. */
function monthOf(cell: string): string | undefined {
  const [, name, year = ''] = /^([a-z]{3,})[- ](\d\d|\d{4})$/i.exec(cell) ?? [];
  const century = year.length === 4 ? '' : year >= '90' ? '19' : '20';
  const time = parseCalendarDate(
    name ? `1 ${name} ${century}${year}` : /^\d{4}-\d\d$/.test(cell) ? `${cell}-01` : cell,
  );
  return time === undefined ? undefined : utcDay(time).slice(0, 7);
}

/** Oldest first. Recent months are revised, so each run replaces the series. */
export const foodPriceIndex = defineSource({
  id: 'fao-food-price-index',
  provider: faoFoodPrices,
  domain: 'trade',
  schema: Type.Array(Point),
  every: DAY,
  maxFetchAge: 60 * DAY,
  maxContentAge: nextRelease('month', 15),
  health: { minRows: 13, maxShrink: 0.2 },
  fetch: async ({ download }) => [
    await download({
      name: 'food_price_indices_data.csv',
      url: 'https://www.fao.org/media/docs/worldfoodsituationlibraries/default-document-library/food_price_indices_data.csv',
    }),
  ],
  parse(documents) {
    const document = soleDocument(documents);
    // Not `readTable`: some rows have a stray number far to the right.
    const rows = readCsv(document, (text) => /^"?date"?([,;\t])/im.exec(text)?.[1] ?? ',').map((row) =>
      row.map((cell) => cell.toLowerCase()),
    );
    const header = rows.find((row) => ['date', ...Object.values(COLUMNS)].every((column) => row.includes(column)));
    if (!header)
      throw unreadable(document, 'it has no header row with Date, Food Price Index and the five food groups.');
    const points = rows.slice(rows.indexOf(header) + 1).flatMap((row) => {
      const cell = row[header.indexOf('date')];
      if (!cell) return [];
      const date = monthOf(cell);
      if (!date) throw unreadable(document, `${quote(cell)} is not a month that reads only one way.`);
      const values = Object.entries(COLUMNS).map(([field, column]) => [
        field,
        decimalIn(document, row[header.indexOf(column)]),
      ]);
      if (values.some(([, value]) => !value)) throw unreadable(document, `the row of ${date} lacks a number.`);
      return { date, ...Object.fromEntries(values) } as Point;
    });
    const data = points.sort((a, b) => compareText(a.date, b.date)).slice(-MONTHS_KEPT);
    return { data, observedAt: periodEnd(data.at(-1)?.date ?? '') };
  },
  countRows: (points) => points.length,
});

const Figure = Type.Optional(Type.Number());
export const FoodPriceTrend = Type.Object({
  points: Type.Array(Point),
  currentFfpi: Figure,
  momPct: Figure,
  yoyPct: Figure,
  fetchedAt: Type.String(),
});

export function foodPriceTrend(context: OperationContext): Static<typeof FoodPriceTrend> | null {
  const reading = context.read(foodPriceIndex);
  if (!reading.ok) return null;
  const [points, last] = [reading.data, reading.data.at(-1)];
  const changeOver = (months: number): number | undefined =>
    last && percentChange(points.find(({ date }) => date === periodBefore(last.date, months))?.ffpi, last.ffpi);
  return {
    points,
    currentFfpi: last?.ffpi,
    momPct: changeOver(1),
    yoyPct: changeOver(12),
    fetchedAt: toIso(reading.fetchedAt),
  };
}
