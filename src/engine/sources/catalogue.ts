import type { Catalogue } from '../../core/catalogue.ts';
import type { Source } from '../../core/dataset/dataset.ts';
import type { DataStore } from '../../store/data-store.ts';
import type { AddedSource } from '../../store/sources/added-sources.ts';
import { declaredSource } from './declared-source.ts';

type Listings = Pick<Catalogue, 'providers' | 'datasets' | 'sources'>;

export const sourceOf = ({ definition, addedBy }: AddedSource): Source =>
  declaredSource(JSON.parse(definition), addedBy);

export function isTaken({ providers, datasets, lookups }: Catalogue, id: string): boolean {
  return id === 'all' || [...providers, ...datasets, ...lookups].some((other) => other.id === id);
}

function listingsOf(builtIn: Catalogue, added: readonly AddedSource[]): Listings {
  const sources = added.filter(({ id }) => !isTaken(builtIn, id)).map(sourceOf);
  return {
    providers: [...builtIn.providers, ...sources.map(({ provider }) => provider)],
    datasets: [...builtIn.datasets, ...sources],
    sources: [...builtIn.sources, ...sources],
  };
}

/** The catalogue with the sources that the operator has added to this folder. It follows what any process adds or removes. */
export function withAddedSources(builtIn: Catalogue, store: DataStore): Catalogue {
  let [revision, described, listings]: [number, string, Listings] = [-1, '[]', builtIn];
  function current(): Listings {
    const latest = store.revision();
    if (latest === revision) return listings;
    const added = store.addedSources.all().filter(({ isRemoved }) => !isRemoved);
    const description = JSON.stringify(added);
    if (description !== described) listings = listingsOf(builtIn, added);
    [revision, described] = [latest, description];
    return listings;
  }
  return {
    ...builtIn,
    get providers() {
      return current().providers;
    },
    get datasets() {
      return current().datasets;
    },
    get sources() {
      return current().sources;
    },
  };
}

/** For what works on history: it has the removed sources too, whose records remain. */
export function withEverySource(builtIn: Catalogue, store: DataStore): Catalogue {
  return { ...builtIn, ...listingsOf(builtIn, store.addedSources.all()) };
}
