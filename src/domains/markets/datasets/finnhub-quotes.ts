import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import type { ListReader } from '../../../core/dataset/operator-list.ts';
import { gatherParts, inTurn } from '../../../core/dataset/parts.ts';
import { EpochMs } from '../../../core/schema.ts';
import { readText } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { MINUTE, newest } from '../../../lib/time/time.ts';
import { finnhub, finnhubQuoteRequest, readFinnhubQuote } from '../../../providers/finnhub.ts';
import { checkChange, Doubts, reportDoubts } from '../model/quote-checks.ts';
import { SECTORS, symbols } from '../model/symbols.ts';

const US_LISTING = /^[A-Z]{1,5}(-[A-Z])?$/;

function usSymbols(list: ListReader): string[] {
  const shares = list(symbols).filter((item) => item.class === 'equity' && US_LISTING.test(item.symbol));
  return distinct([...shares.map(({ symbol }) => symbol), ...Object.keys(SECTORS)]);
}

const StoredQuote = Type.Object({
  price: Type.Number(),
  changePct: Type.Optional(Type.Number()),
  quotedAt: EpochMs,
  ...Doubts.properties,
});
type StoredQuote = Static<typeof StoredQuote>;

const checked = (quote: StoredQuote): StoredQuote => ({ ...quote, ...checkChange(quote.changePct, { isShare: true }) });

function withoutSlips(quotes: Record<string, StoredQuote>): Record<string, StoredQuote> {
  return Object.fromEntries(Object.entries(quotes).map(([symbol, quote]) => [symbol, checked(quote)]));
}

export const finnhubQuotes = defineSource({
  id: 'finnhub/quotes',
  covers: 'US shares and sectors.',
  provider: finnhub,
  domain: 'markets',
  proof: { level: 'real', note: 'A quote, and the reply for an unknown symbol.' },
  schema: Type.Record(Type.String(), StoredQuote),
  upgrades: [withoutSlips],
  every: 10 * MINUTE,
  maxFetchAge: 30 * MINUTE,
  maxContentAge: businessDays(1, US_HOLIDAYS),
  health: { minRows: 1, maxShrink: 1, datesMayRegress: true },
  lists: [symbols],
  // Finnhub writes a class of shares as BRK.B, where Yahoo writes BRK-B.
  fetch: ({ tryDownload, keys, list }) =>
    inTurn(usSymbols(list), (symbol) => tryDownload(finnhubQuoteRequest(symbol.replace('-', '.'), keys))),
  claims: (document) => readText(document).includes('"pc"'),
  parse(documents, { previous, byHand, list, rows }) {
    const parts = gatherParts(documents, {
      wanted: usSymbols(list),
      previous,
      byHand,
      read(document) {
        const quote = readFinnhubQuote(document, rows);
        const symbol = document.name.replace(/^quote-|\.json$/gi, '').toUpperCase();
        return quote && [symbol.replace('.', '-'), checked(quote)];
      },
    });
    const observedAt = newest(Object.values(parts.data).map(({ quotedAt }) => quotedAt));
    return { data: parts.data, observedAt, ...reportDoubts(parts.data, parts.missing) };
  },
  countRows: (quotes) => Object.keys(quotes).length,
});
