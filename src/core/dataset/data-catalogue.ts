import type { Dataset, Source } from './dataset.ts';
import type { Lookup } from './lookup.ts';
import type { ListReader, OperatorList } from './operator-list.ts';
import type { Outlet } from './outlet.ts';
import type { Provider } from './provider.ts';

/** The part of the catalogue that says what data there is. */
export interface DataCatalogue {
  readonly providers: readonly Provider[];
  readonly datasets: readonly Dataset[];
  readonly sources: readonly Source[];
  readonly lookups: readonly Lookup[];
  readonly lists: readonly OperatorList[];
  outlets(list: ListReader): readonly Outlet[];
}
