import { Type } from '@sinclair/typebox';
import { CountryArgument, LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute, type OperationContext } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import {
  Categories,
  type CountryPrices,
  categoriesOf,
  Freshness,
  freshnessOf,
  headingOf,
  Movers,
  moversOf,
  noteNoRetailers,
  Overview,
  overviewOf,
  PRICE_SOURCES,
  pricesOf,
  RANGES,
  type Range,
  Spreads,
} from '../model/consumer-prices.ts';

const BASE = '/api/consumer-prices/v1';
const market_code = { ...CountryArgument(), default: 'AE' };
const basket_slug = Type.Optional(Type.String({ description: 'Ignored: a country has one basket.' }));
const range = Choice(Object.keys(RANGES) as Range[], {
  default: '30d',
  description: 'Monthly prices have no change over 7d.',
});
const common = { access: 'key', reads: PRICE_SOURCES } as const;

/** A country without prices gets the empty body, and `dataStatus` tells whether it is not covered or a source is down. */
function forCountry<Body extends object>(
  country: string,
  context: OperationContext,
  empty: NoInfer<Body>,
  use: (prices: CountryPrices) => Body,
): Body {
  const prices = pricesOf(country, context);
  if (!prices) return { ...empty, marketCode: country.toLowerCase() };
  noteNoRetailers(context);
  return use(prices);
}

const NO_OVERVIEW = { topCategories: [], upstreamUnavailable: true };
const NO_CATEGORIES = { categories: [], upstreamUnavailable: true };
const NO_MOVERS = { risers: [], fallers: [], upstreamUnavailable: true };
const NO_RETAILERS = { retailers: [], upstreamUnavailable: true };

export const consumerPriceRoutes = [
  defineRoute({
    ...common,
    path: `${BASE}/get-consumer-price-overview`,
    description: "A country's food price index, and the categories that moved most.",
    input: { market_code, basket_slug },
    output: Overview,
    whenUnavailable: NO_OVERVIEW,
    run: (args, context) => forCountry(args.market_code, context, NO_OVERVIEW, overviewOf),
  }),
  defineRoute({
    ...common,
    path: `${BASE}/list-consumer-price-categories`,
    description: "A country's price changes by category.",
    input: { market_code, basket_slug, range },
    output: Categories,
    whenUnavailable: NO_CATEGORIES,
    run: (args, context) =>
      forCountry(args.market_code, context, NO_CATEGORIES, (prices) => categoriesOf(prices, args.range)),
  }),
  defineRoute({
    ...common,
    path: `${BASE}/list-consumer-price-movers`,
    description: 'The prices that rose and fell most in a country.',
    input: {
      market_code,
      range,
      limit: LimitArgument(10, { per: 'list', max: 100 }),
      category_slug: Type.Optional(Type.String({ description: 'A slug from the categories.' })),
    },
    output: Movers,
    whenUnavailable: NO_MOVERS,
    run: (args, context) =>
      forCountry(args.market_code, context, NO_MOVERS, (prices) =>
        moversOf(prices, { ...args, category: args.category_slug }, context),
      ),
  }),
  defineRoute({
    ...common,
    path: `${BASE}/list-retailer-price-spreads`,
    description: 'Always without retailers, and not covered: open prices name no shops.',
    input: { market_code, basket_slug },
    output: Spreads,
    whenUnavailable: NO_RETAILERS,
    run: (args, context) =>
      forCountry<typeof Spreads.static>(args.market_code, context, NO_RETAILERS, (prices) => ({
        ...headingOf(prices),
        ...NO_RETAILERS,
      })),
  }),
  defineRoute({
    ...common,
    path: `${BASE}/get-consumer-price-freshness`,
    description: "How old a country's prices are.",
    input: { market_code },
    output: Freshness,
    whenUnavailable: NO_RETAILERS,
    run: (args, context) => forCountry(args.market_code, context, NO_RETAILERS, freshnessOf),
  }),
];
