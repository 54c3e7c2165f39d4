import { type Static, Type } from '@sinclair/typebox';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { flagOf } from '../../../lib/geo/countries.ts';
import { type Coin, coinIds } from '../datasets/crypto-quotes.ts';
import { isOldQuote, type Quote } from '../datasets/quotes.ts';
import { Doubts } from './quote-checks.ts';
import { type AssetClass, gulfCountryOf, SECTORS, symbols } from './symbols.ts';

type Quotes = ReadonlyMap<string, Quote>;

const OptionalText = Type.Optional(Type.String());
export const dating = {
  asOf: Type.String({ description: 'The time of the quote, or the date of a daily close.' }),
  stale: Type.Optional(Type.Boolean({ description: 'Over two business days old.' })),
};

export function datingOf(asOf: string, now: number): { asOf: string; stale?: true } {
  return { asOf, ...(isOldQuote(Date.parse(asOf), now) && { stale: true }) };
}

export const QuoteRow = Type.Object({
  symbol: Type.String(),
  name: Type.String(),
  display: Type.String(),
  price: Type.Number(),
  change: Type.Optional(Type.Number({ description: '% on the close before.' })),
  currency: Type.Optional(Type.String({ description: 'GBp is pence, and USX cents.' })),
  sparkline: Type.Optional(Type.Array(Type.Number(), { description: 'Daily closes, oldest first.' })),
  ...dating,
  source: Type.String(),
  proxy: Type.Optional(
    Type.String({ description: 'What the price really is, where it only stands in for the symbol.' }),
  ),
  ...Doubts.properties,
});
export type QuoteRow = Static<typeof QuoteRow>;

export function quoteRows(assetClass: AssetClass, quotes: Quotes, { list, now }: OperationContext): QuoteRow[] {
  return list(symbols).flatMap(({ symbol, ...listing }) => {
    const quote = listing.class === assetClass && quotes.get(symbol);
    if (!quote) return [];
    const display = symbol.replace(/^\^|=[FX]$/g, '');
    return [{ symbol, display, ...quote, name: listing.name ?? quote.name ?? symbol, ...datingOf(quote.asOf, now) }];
  });
}

export const GulfRow = Type.Object({
  ...QuoteRow.properties,
  country: OptionalText,
  flag: OptionalText,
  type: Choice(['index', 'currency', 'stock']),
});

export function gulfRows(quotes: Quotes, context: OperationContext): Static<typeof GulfRow>[] {
  return quoteRows('gulf', quotes, context).map((row) => {
    const country = gulfCountryOf(row.symbol);
    const listedType = /^\^|GI\.AE$/.test(row.symbol) ? 'index' : 'stock';
    return {
      ...row,
      country,
      flag: country && flagOf(country),
      type: row.symbol.endsWith('=X') ? 'currency' : listedType,
    };
  });
}

export const SectorRow = Type.Pick(QuoteRow, ['symbol', 'name', 'change', 'asOf', 'stale', 'caution']);

export function sectorRows(quotes: Quotes, { now }: OperationContext): Static<typeof SectorRow>[] {
  return Object.entries(SECTORS).flatMap(([symbol, name]) => {
    const quote = quotes.get(symbol);
    return quote ? [{ symbol, name, change: quote.change, caution: quote.caution, ...datingOf(quote.asOf, now) }] : [];
  });
}

export function coinRows(coins: readonly Static<typeof Coin>[], { list }: OperationContext): Static<typeof Coin>[] {
  return coinIds(list).flatMap((id) => coins.find((coin) => coin.id === id) ?? []);
}
