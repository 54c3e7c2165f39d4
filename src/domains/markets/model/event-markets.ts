import { type Static, Type } from '@sinclair/typebox';
import { distinctBy } from '../../../lib/collections.ts';
import { newest } from '../../../lib/time/time.ts';
import { byVolume, PredictionMarket } from './prediction-market.ts';

// Both venues nest markets in events. Each event is a row, and then each market.

/** An event that has not launched has no list at all. */
export function marketsIn(list: unknown = []): unknown[] {
  if (Array.isArray(list)) return list;
  throw new Error('its markets are not a list');
}

export function offersOf<Event extends { readonly markets: readonly unknown[] }>(
  event: Event,
): { event: Event; market: unknown }[] {
  return event.markets.map((market) => ({ event, market }));
}

export const PricedMarket = Type.Object({
  eventId: Type.String(),
  market: PredictionMarket,
  updatedAt: Type.Optional(Type.Integer()),
});

export interface BusiestMarkets {
  /** One for each event, the busiest first. */
  readonly markets: PredictionMarket[];
  readonly updatedAt: number | undefined;
}

export function busiestOf(priced: readonly Static<typeof PricedMarket>[]): BusiestMarkets {
  const sorted = priced.toSorted((a, b) => byVolume(a.market, b.market));
  return {
    markets: distinctBy(sorted, ({ eventId }) => eventId).map(({ market }) => market),
    updatedAt: newest(priced.map(({ updatedAt }) => updatedAt)),
  };
}
