import { memoised } from '../../../lib/memo.ts';
import { identifierKey } from '../../../lib/names/identifiers.ts';
import { NameIndex } from '../../../lib/names/name-index.ts';
import { pacer } from '../../../lib/pacing.ts';
import type { ListEntry, SanctionsList } from '../entry.ts';

export interface ListedName {
  readonly entry: ListEntry;
  readonly name: string;
  readonly kind: 'name' | 'alias' | 'weak alias';
}

export interface ListIndex {
  readonly names: NameIndex<ListedName>;
  readonly byIdentifier: ReadonlyMap<string, ReadonlySet<ListEntry>>;
}

/** With `weighedAs`, words weigh what they do in that list. */
export async function buildIndex(entries: readonly ListEntry[], weighedAs?: ListIndex): Promise<ListIndex> {
  const names = new NameIndex<ListedName>(weighedAs?.names);
  const byIdentifier = new Map<string, Set<ListEntry>>();
  const pause = pacer();
  for (const entry of entries) {
    const labelled = (kind: ListedName['kind'], texts: readonly string[] = []): ListedName[] =>
      texts.map((name) => ({ entry, name, kind }));
    names.add(
      [
        ...labelled('name', [entry.name]),
        ...labelled('alias', entry.aliases),
        ...labelled('weak alias', entry.weakAliases),
      ],
      entry.type === 'unknown' ? undefined : entry.type === 'individual',
    );
    for (const key of [entry.imo ?? '', ...(entry.identifiers ?? [])].map(identifierKey).filter(Boolean)) {
      byIdentifier.getOrInsertComputed(key, () => new Set()).add(entry);
    }
    await pause();
  }
  return { names, byIdentifier };
}

let building: Promise<unknown> = Promise.resolve();

/**
 * An index lasts as long as the reader keeps that version of its list in memory.
 * One is built at a time, so that calls with many values of `as_of` cannot crowd out other requests.
 */
export const indexOf = memoised((list: SanctionsList): Promise<ListIndex> => {
  const index = building.then(() => buildIndex(list.entries));
  building = index.then(
    () => undefined,
    () => undefined,
  );
  return index;
});
