import type { ProviderRequest } from '../core/dataset/dataset.ts';
import type { Document } from '../core/dataset/document.ts';
import type { Provider } from '../core/dataset/provider.ts';
import { readText } from '../formats/documents.ts';

export const eurostat: Provider = {
  id: 'eurostat',
  name: 'Eurostat',
  hosts: ['ec.europa.eu'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'Free reuse with the source named',
  attribution: 'Eurostat',
  redistributable: true,
  pace: { gapMs: 1000 },
};

/** Its reply is named `<dataset>.json`, and is read by `readJsonStat`. */
export function eurostatRequest(
  dataset: string,
  filters: Readonly<Record<string, string | readonly string[]>>,
): ProviderRequest {
  const query = new URLSearchParams({ format: 'JSON', lang: 'EN' });
  for (const [dimension, codes] of Object.entries(filters)) {
    for (const code of [codes].flat()) query.append(dimension, code);
  }
  const url = `https://ec.europa.eu/eurostat/api/dissemination/statistics/1.0/data/${dataset}?${query}`;
  return { name: `${dataset}.json`, url };
}

/** For `claims`: a reply names its dataset. */
export function holdsEurostatDataset(document: Document, dataset: string): boolean {
  return document.name.toLowerCase().startsWith(dataset) || readText(document).includes(`"${dataset.toUpperCase()}"`);
}
