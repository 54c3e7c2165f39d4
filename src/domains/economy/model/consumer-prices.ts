import { type Static, type TProperties, Type } from '@sinclair/typebox';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { Choice, EpochMsText } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import { round } from '../../../lib/numbers.ts';
import { fold } from '../../../lib/text/text.ts';
import { periodBefore, periodEnd } from '../../../lib/time/periods.ts';
import { DAY, MINUTE } from '../../../lib/time/time.ts';
import { foodPrices } from '../datasets/food-prices.ts';
import { ALL_ITEMS, FOOD, priceIndices } from '../datasets/price-indices.ts';
import { type Basket, changePct, type Item, indexOf, MONTHS_COMPARED, sparklineOf } from './basket.ts';

export const PRICE_SOURCES = [foodPrices, priceIndices];
/** Past this, a country has stopped reporting, though its publisher has not. */
const MAX_LAG = 150 * DAY;
/** Prices of single foods say more than an index, and are preferred unless they are this many months older. */
const MONTHS_OF_GRACE = 3;
const TOP_CATEGORIES = 5;

export interface CountryPrices extends Basket {
  readonly country: string;
  readonly source: (typeof PRICE_SOURCES)[number];
  readonly fetchedAt: number;
  readonly now: number;
  readonly isOld: boolean;
}

/** Undefined where no source has the country, which is then noted as not covered. */
export function pricesOf(country: string, context: OperationContext): CountryPrices | undefined {
  const { now } = context;
  const [food, index] = PRICE_SOURCES.map((source) => {
    const reading = context.read(source);
    const basket = reading.ok ? reading.data[country] : undefined;
    if (!reading.ok || !basket) return undefined;
    const isOld = now - (periodEnd(basket.month) ?? 0) > MAX_LAG;
    return { ...basket, country, source, fetchedAt: reading.fetchedAt, now, isOld };
  });
  const isFoodRecent = food && food.month >= (periodBefore(index?.month ?? '', MONTHS_OF_GRACE) ?? '');
  const prices = isFoodRecent ? food : index;
  if (!prices) {
    for (const source of PRICE_SOURCES) context.notCovered(source, `It holds no prices for ${countryName(country)}.`);
  }
  return prices;
}

export function noteNoRetailers(context: OperationContext): void {
  context.notCovered(
    'retailer-prices',
    'Open price data names no shops and is monthly, so there are no retailer spreads or weekly changes.',
  );
}

const Figure = (description: string) => Type.Optional(Type.Number({ description }));
const Index = Figure('The same month a year earlier is 100.');

function Part<P extends TProperties>(fields: P) {
  return Type.Object({
    marketCode: Type.Optional(Type.String()),
    asOf: Type.Optional(EpochMsText),
    month: Type.Optional(Type.String({ description: 'When the prices were taken.' })),
    basis: Type.Optional(Choice(['food-prices', 'price-index'])),
    stale: Type.Optional(Type.Boolean({ description: 'The country has stopped reporting.' })),
    upstreamUnavailable: Type.Boolean(),
    ...fields,
  });
}

const Category = Type.Object({
  slug: Type.String(),
  name: Type.String(),
  currentIndex: Index,
  momPct: Figure('On the month before.'),
  changePct: Figure('Over the range.'),
  itemCount: Type.Integer(),
  sparkline: Type.Optional(Type.Array(Type.Number(), { description: 'The index by month, oldest first.' })),
});
const Mover = Type.Object({
  productId: Type.String(),
  title: Type.String(),
  category: Type.String(),
  changePct: Type.Number(),
  currentPrice: Figure('The median of the markets.'),
  currencyCode: Type.Optional(Type.String()),
});
const range = Type.Optional(Type.String());
const retailers = Type.Array(Type.Object({}), { description: 'Empty: open prices name no shops.' });

export const Overview = Part({
  essentialsIndex: Figure('Of food; the same month a year earlier is 100.'),
  momPct: Figure('Of food, on the month before.'),
  allItemsYoyPct: Figure('Headline inflation, where the basis is a price index.'),
  currencyCode: Type.Optional(Type.String()),
  coveragePct: Figure("The share of the past year's items that have a price in this month."),
  freshnessLagMin: Type.Optional(Type.Integer({ description: 'Since the end of the month.' })),
  topCategories: Type.Array(Category, { description: 'Those that moved most.' }),
});
export const Categories = Part({ range, categories: Type.Array(Category) });
export const Movers = Part({ range, risers: Type.Array(Mover), fallers: Type.Array(Mover) });
export const Spreads = Part({ retailers });
export const Freshness = Part({ overallFreshnessMin: Type.Optional(Type.Integer()), retailers });

/** Months in each range. Monthly prices have no week. */
export const RANGES = { '7d': 0, '30d': 1, '90d': 3, '180d': 6 } as const;
export type Range = keyof typeof RANGES;

export function headingOf({ country, source, fetchedAt, month, isOld }: CountryPrices) {
  const basis = source === foodPrices ? ('food-prices' as const) : ('price-index' as const);
  return {
    marketCode: country.toLowerCase(),
    asOf: String(fetchedAt),
    month,
    basis,
    stale: isOld,
    upstreamUnavailable: false,
  };
}

const slugOf = (name: string): string => fold(name).replace(/[^\p{L}\p{N}]+/gu, '-');
const partsOf = ({ items }: Basket): Item[] => items.filter(({ id }) => id !== ALL_ITEMS);
const lagMinutes = ({ now, month }: CountryPrices): number =>
  Math.max(0, round((now - DAY - (periodEnd(month) ?? 0)) / MINUTE));

export function categoriesOf(prices: CountryPrices, range: Range): Static<typeof Categories> {
  const categories = [...Map.groupBy(partsOf(prices), ({ category }) => category)].map(([name, items]) => ({
    slug: slugOf(name),
    name,
    currentIndex: indexOf(items),
    momPct: changePct(items, 1),
    changePct: changePct(items, RANGES[range]),
    itemCount: items.length,
    sparkline: sparklineOf(items, Math.max(RANGES[range], 1)),
  }));
  return { ...headingOf(prices), range, categories };
}

export function overviewOf(prices: CountryPrices): Static<typeof Overview> {
  const { items, knownItems, source } = prices;
  const food = source === foodPrices ? items : items.filter(({ id }) => id === FOOD);
  const [currency, otherCurrency] = distinct(items.map((item) => item.currency));
  const { categories } = categoriesOf(prices, '30d');
  return {
    ...headingOf(prices),
    essentialsIndex: indexOf(food),
    momPct: changePct(food, 1),
    allItemsYoyPct: changePct(
      items.filter(({ id }) => id === ALL_ITEMS),
      MONTHS_COMPARED,
    ),
    currencyCode: otherCurrency ? undefined : currency,
    coveragePct: round((items.length / knownItems) * 100, 1),
    freshnessLagMin: lagMinutes(prices),
    topCategories: categories
      .sort((a, b) => Math.abs(b.momPct ?? 0) - Math.abs(a.momPct ?? 0))
      .slice(0, TOP_CATEGORIES),
  };
}

export function moversOf(
  prices: CountryPrices,
  { range, limit, category }: { range: Range; limit: number; category?: string },
  context: OperationContext,
): Static<typeof Movers> {
  const moved = partsOf(prices)
    .filter((item) => !category || slugOf(item.category) === slugOf(category))
    .map((item) => ({
      productId: item.id,
      title: item.title,
      category: slugOf(item.category),
      changePct: changePct([item], RANGES[range]) ?? 0,
      currentPrice: item.price,
      currencyCode: item.currency,
    }))
    .sort((a, b) => Math.abs(b.changePct) - Math.abs(a.changePct));
  const going = (sign: number) =>
    context.take(
      prices.source,
      moved.filter((mover) => Math.sign(mover.changePct) === sign),
      limit,
    );
  return { ...headingOf(prices), range, risers: going(1), fallers: going(-1) };
}

export function freshnessOf(prices: CountryPrices): Static<typeof Freshness> {
  return { ...headingOf(prices), overallFreshnessMin: lagMinutes(prices), retailers: [] };
}
