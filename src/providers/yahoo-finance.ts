import { Type } from '@sinclair/typebox';
import type { ProviderRequest } from '../core/dataset.ts';
import { type Document, readJson, unreadable } from '../core/document.ts';
import type { Provider } from '../core/provider.ts';
import { Maybe, Nullable } from '../core/schema.ts';
import { percentChange } from '../lib/numbers.ts';
import { cleanText, optionalText } from '../lib/text.ts';
import { localDay, SECOND, utcDay } from '../lib/time.ts';

export const yahooFinance: Provider = {
  id: 'yahoo-finance',
  name: 'Yahoo Finance',
  hosts: ['query1.finance.yahoo.com'],
  kind: 'structured',
  originCountry: 'US',
  // Yahoo offers no official API.
  terms: 'opt-in',
  licence: 'Yahoo terms of service',
  attribution: 'Yahoo Finance',
  redistributable: false,
  pace: { gapMs: 1000 },
};

/** Daily bars of one symbol. Its reply is named `<symbol>.json`, with `_` for signs such as `^` and `=`. */
export function chartRequest(symbol: string, range: '1mo' | '3mo' | '1y' = '1mo'): ProviderRequest {
  return {
    name: `${symbol.replace(/[^\w.-]/g, '_')}.json`,
    url: `https://query1.finance.yahoo.com/v8/finance/chart/${encodeURIComponent(symbol)}?range=${range}&interval=1d`,
    timeoutMs: 15 * SECOND,
  };
}

const Numbers = Type.Optional(Type.Array(Nullable(Type.Number())));
const Result = Type.Object({
  meta: Type.Object({
    symbol: Type.String(),
    currency: Maybe(Type.String()),
    longName: Maybe(Type.String()),
    shortName: Maybe(Type.String()),
    exchangeTimezoneName: Maybe(Type.String()),
    gmtoffset: Type.Integer(),
    regularMarketPrice: Type.Number(),
    regularMarketTime: Type.Integer({ minimum: 1 }),
    regularMarketVolume: Maybe(Type.Number()),
    previousClose: Maybe(Type.Number()),
  }),
  timestamp: Type.Optional(Type.Array(Type.Integer())),
  indicators: Type.Object({ quote: Type.Array(Type.Object({ close: Numbers, volume: Numbers })) }),
});
const Reply = Type.Object({ chart: Type.Object({ result: Nullable(Type.Array(Result)) }) });

export interface Chart {
  readonly symbol: string;
  readonly name: string | undefined;
  /** `GBp` is pence. */
  readonly currency: string | undefined;
  readonly price: number;
  readonly quotedAt: number;
  /** The day of the quote at its exchange. */
  readonly date: string;
  /** Against the close of the session before. Undefined where the reply lacks that close. */
  readonly changePct: number | undefined;
  readonly volume: number | undefined;
  /** Oldest first, one for each day at the exchange. The last may be a session in progress. */
  readonly bars: { readonly date: string; readonly close: number; readonly volume: number | undefined }[];
}

/** A reply with holidays in it still has the session before within this many days. */
const LONGEST_CLOSURE_DAYS = 14;

export function readChart(document: Document): Chart {
  const result = readJson(document, Reply).chart.result?.[0];
  if (!result) throw unreadable(document, 'Yahoo Finance does not know this symbol.');
  const { meta, timestamp = [], indicators } = result;
  const { close = [], volume = [] } = indicators.quote[0] ?? {};
  // `gmtoffset` is today's. A future's or a currency's bar starts at midnight, so in winter it would date summer's a day early.
  const dayOf = (seconds: number): string =>
    meta.exchangeTimezoneName
      ? localDay(seconds * SECOND, meta.exchangeTimezoneName)
      : utcDay((seconds + meta.gmtoffset) * SECOND);
  const barsByDay = new Map<string, Chart['bars'][number]>();
  timestamp.forEach((seconds, at) => {
    const [date, price] = [dayOf(seconds), close[at]];
    // Closes carry the noise of 32-bit floats.
    if (typeof price === 'number') {
      barsByDay.set(date, { date, close: Number(price.toPrecision(7)), volume: volume[at] ?? undefined });
    }
  });
  const bars = [...barsByDay.values()];
  const date = dayOf(meta.regularMarketTime);
  const oldestUsable = dayOf(meta.regularMarketTime - LONGEST_CLOSURE_DAYS * 86_400);
  // `chartPreviousClose` is the close before the whole range, so it is of no use here.
  // A session's bar can be null, and an older close would pass two days' change off as one's.
  const sessionBefore = timestamp.map(dayOf).findLast((day) => day < date && day >= oldestUsable);
  const previous = meta.previousClose ?? barsByDay.get(sessionBefore ?? '')?.close;
  return {
    symbol: cleanText(meta.symbol, 30),
    name: optionalText(meta.longName ?? meta.shortName, 100),
    currency: optionalText(meta.currency, 3),
    price: meta.regularMarketPrice,
    quotedAt: meta.regularMarketTime * SECOND,
    date,
    changePct: percentChange(previous, meta.regularMarketPrice),
    volume: meta.regularMarketVolume ?? undefined,
    bars,
  };
}
