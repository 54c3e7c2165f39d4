import { Type } from '@sinclair/typebox';
import type { ProviderRequest } from '../core/dataset/dataset.ts';
import type { Document } from '../core/dataset/document.ts';
import type { Provider, ProviderKeys } from '../core/dataset/provider.ts';
import type { RowReader } from '../core/dataset/rows.ts';
import { Maybe } from '../core/schema.ts';
import { readJson } from '../formats/documents.ts';
import { percentChange } from '../lib/numbers.ts';
import { SECOND } from '../lib/time/time.ts';

export const finnhub: Provider = {
  id: 'finnhub',
  name: 'Finnhub',
  hosts: ['finnhub.io'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'Finnhub terms of service; the free plan is for personal use',
  attribution: 'Finnhub',
  redistributable: false,
  key: { variables: ['FINNHUB_API_KEY'], required: true },
  // The free plan allows 60 calls a minute.
  pace: { gapMs: 1100 },
};

export function finnhubRequest(
  name: string,
  path: string,
  query: Readonly<Record<string, string>>,
  keys: ProviderKeys,
): ProviderRequest {
  return {
    name,
    url: `https://finnhub.io/api/v1/${path}?${new URLSearchParams(query)}`,
    headers: { 'x-finnhub-token': keys.FINNHUB_API_KEY ?? '' },
    timeoutMs: 15 * SECOND,
  };
}

/** US listings only. The reply does not repeat the symbol, so it is named `<symbol>.json`. */
export function finnhubQuoteRequest(symbol: string, keys: ProviderKeys): ProviderRequest {
  return finnhubRequest(`${symbol}.json`, 'quote', { symbol }, keys);
}

const Reply = Type.Object({ c: Type.Unknown(), t: Type.Unknown() });
const Quote = Type.Object({ c: Type.Number(), pc: Maybe(Type.Number()), t: Type.Integer({ minimum: 0 }) });

/** Undefined for a bad quote, and for a symbol that Finnhub does not know, which it answers with zeros. */
export function readFinnhubQuote(
  document: Document,
  rows: RowReader,
): { price: number; changePct: number | undefined; quotedAt: number } | undefined {
  const [quote] = rows.read(document, [readJson(document, Reply)], {
    from: Quote,
    key: () => document.name,
    read({ c: price, pc: previousClose, t: seconds }) {
      if (seconds === 0) return undefined;
      if (price <= 0) throw new Error('it has no price');
      return { price, changePct: percentChange(previousClose, price), quotedAt: seconds * SECOND };
    },
    datedBy: ({ quotedAt }) => quotedAt,
  });
  return quote;
}
