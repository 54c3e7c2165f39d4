import { addTo } from '../collections.ts';
import { compareText } from '../text/text.ts';
import { keywordsOf, tokensOf } from './tokens.ts';

export type Cluster<T> = readonly [T, ...T[]];

const LEAST_SIMILARITY = 0.5;

/**
 * In order, each item that is still free starts a cluster and takes every later free item whose tokens have a Jaccard
 * similarity of 0.5 or more with its own. Only items that share a token are compared.
 */
export function clusterByTitle<T extends { readonly title: string }>(items: readonly T[]): Cluster<T>[] {
  const tokens = items.map(({ title }) => tokensOf(title));
  const itemsWith = new Map<string, number[]>();
  tokens.forEach((own, index) => {
    for (const token of own) addTo(itemsWith, token, index);
  });

  const isTaken = new Uint8Array(items.length);
  const shared = new Uint16Array(items.length);
  const clusters: Cluster<T>[] = [];
  items.forEach((starter, index) => {
    if (isTaken[index]) return;
    isTaken[index] = 1;
    const own = tokens[index] ?? [];
    const candidates: number[] = [];
    for (const token of own) {
      for (const other of itemsWith.get(token) ?? []) {
        if (isTaken[other]) continue;
        if (!shared[other]) candidates.push(other);
        shared[other] = (shared[other] ?? 0) + 1;
      }
    }
    const members: number[] = [];
    for (const other of candidates) {
      const common = shared[other] ?? 0;
      shared[other] = 0;
      if (common < LEAST_SIMILARITY * (own.length + (tokens[other]?.length ?? 0) - common)) continue;
      isTaken[other] = 1;
      members.push(other);
    }
    clusters.push([starter, ...members.sort((a, b) => a - b).map((member) => items[member] as T)]);
  });
  return clusters;
}

/** The words found in most of the titles; ties in alphabetical order. */
export function topKeywords(titles: readonly string[], count = 5): string[] {
  return [...Map.groupBy(titles.flatMap(keywordsOf), (word) => word)]
    .sort(([a, withA], [b, withB]) => withB.length - withA.length || compareText(a, b))
    .slice(0, count)
    .map(([word]) => word);
}
