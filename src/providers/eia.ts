import { Type } from '@sinclair/typebox';
import type { ProviderRequest } from '../core/dataset.ts';
import { type Document, readJson } from '../core/document.ts';
import type { Provider, ProviderKeys } from '../core/provider.ts';
import { type DatedValue, Maybe } from '../core/schema.ts';
import { parseNumber } from '../lib/numbers.ts';
import { compareText } from '../lib/text.ts';

export const eia: Provider = {
  id: 'eia',
  name: 'US Energy Information Administration',
  hosts: ['api.eia.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'US Energy Information Administration',
  redistributable: true,
  key: { variables: ['EIA_API_KEY'], required: true },
  pace: { gapMs: 1000 },
};

interface EiaQuery {
  readonly name: string;
  /** Such as `petroleum/stoc/wstk`. */
  readonly route: string;
  readonly series: readonly string[];
  /** For each series. */
  readonly weeks: number;
}

export function weeklyEiaRequest({ name, route, series, weeks }: EiaQuery, keys: ProviderKeys): ProviderRequest {
  const query = new URLSearchParams({
    api_key: keys.EIA_API_KEY ?? '',
    frequency: 'weekly',
    'data[0]': 'value',
    'sort[0][column]': 'period',
    'sort[0][direction]': 'desc',
    length: String(weeks * series.length),
  });
  for (const id of series) query.append('facets[series][]', id);
  return { name, url: `https://api.eia.gov/v2/${route}/data/?${query}` };
}

const Row = Type.Object({
  period: Type.String({ pattern: '^[0-9]{4}(-[0-9]{2}){0,2}$' }),
  series: Type.String(),
  value: Maybe(Type.Union([Type.String(), Type.Number()])),
});
const Reply = Type.Object({ response: Type.Object({ data: Type.Array(Row) }) });

/** Oldest first, without nulls, each dated by its week's last day. The rest of the reply repeats our key, and is dropped. */
export function readEia(document: Document): (DatedValue & { series: string })[] {
  return readJson(document, Reply)
    .response.data.flatMap(({ series, period: date, value: sent }) => {
      const value = parseNumber(String(sent));
      return value === undefined ? [] : [{ series, date, value }];
    })
    .sort((a, b) => compareText(a.date, b.date));
}
