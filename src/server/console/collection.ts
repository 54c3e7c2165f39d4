import { audit } from '../../access/accounts/audit.ts';
import type { Catalogue } from '../../core/catalogue.ts';
import type { Source } from '../../core/dataset/dataset.ts';
import type { ProviderChoice } from '../../core/dataset/provider.ts';
import type { DatasetStatus } from '../../core/dataset/status.ts';
import { InputError } from '../../core/errors.ts';
import type { Clock } from '../../core/ports/clock.ts';
import type { Outcome } from '../../engine/collect/publish.ts';
import { isScheduled, makeDue } from '../../engine/collect/schedule.ts';
import type { Edit } from '../../engine/sources/adding.ts';
import type { DataStore } from '../../store/data-store.ts';
import type { Done } from '../http/pages/page.ts';
import type { PageContext, PageProps } from '../http/pages/page-context.ts';

/** What the pages on sources need to know of collection. */
export interface Collection {
  readonly catalogue: Catalogue;
  readonly store: DataStore;
  readonly choice: ProviderChoice;
  /** The time that data is judged by. */
  readonly dataClock: Clock;
  statuses(): readonly ProviderState[];
  /** In a process of its own, as every parser runs. */
  reparse(source: Source): Promise<Outcome>;
}

export interface CollectionProps extends PageProps {
  readonly collection: Collection;
}

export interface ProviderState {
  readonly source: Source;
  readonly status: DatasetStatus;
}

export const isCollecting = ({ access }: PageContext): boolean => !access.routing.offline && !access.isDemo;

export const mayRepair = ({ user, access }: PageContext): boolean => user?.role === 'admin' && !access.isDemo;

export async function edit<T>(context: PageContext, collection: Collection, change: (edit: Edit) => T): Promise<T> {
  if (!mayRepair(context)) throw new InputError("The demo's sources cannot be changed.");
  const { catalogue, store, dataClock } = collection;
  let result: T | undefined;
  await store.writeWhenFree(() => {
    result = change({ catalogue, store, by: 'console', now: dataClock() });
  }, context.request.signal);
  return result as T;
}

/** For the form's `source`. */
export async function askForRun(context: PageContext, collection: Collection): Promise<Done> {
  const source = collection.catalogue.sources.find(({ id }) => id === context.field('source'));
  if (!source || !isCollecting(context) || !isScheduled(source, collection.choice))
    throw new InputError('This server does not collect that source.');
  await edit(context, collection, ({ store, now }) => makeDue(store, source, now));
  await audit(context.access, context.actor, 'run asked', source.id);
  return { done: `${source.id} is due, and runs as soon as there is room. Open this page again to see how it went.` };
}
