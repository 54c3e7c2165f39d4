import { sourcesBehind } from '../core/dataset.ts';
import type { DataStore } from '../store/data-store.ts';
import { moveBackFutureDates } from '../store/future-dates.ts';
import { Reader } from '../store/reader.ts';
import { ledgerChanges } from './ledger-changes.ts';
import type { Arrival } from './publish.ts';

/** Whatever is stored was collected with the operator's consent. */
export const ALL_STORED = { choice: { enable: ['all'], disable: [], commercial: false, keys: {} }, offline: true };

/** Appends to the ledger what derived datasets find, now that `source` has a version from `fetchedAt`. */
export function recordFindings(store: DataStore, { catalogue, source, origin, fetchedAt }: Arrival): void {
  const reader = new Reader(store, ALL_STORED);
  for (const dataset of catalogue.datasets) {
    if (dataset.kind !== 'derived' || !dataset.findings) continue;
    const sources = sourcesBehind(dataset);
    if (!sources.includes(source)) continue;

    const { reading } = reader.read(dataset, { now: fetchedAt, asOf: fetchedAt });
    if (!reading.ok) continue;
    const { domain, publisher } = dataset.findings;
    const drafts = dataset.findings.records(reading.data);
    store.write(() => {
      if (origin === 'live') moveBackFutureDates(store, dataset.id, fetchedAt);
      const backDated = store.snapshots.hasVersionAfter(source.id, fetchedAt);
      const isFirstRun = store.snapshots.firstVersion(source.id)?.fetchedAt === fetchedAt;
      const author = { id: dataset.id, domain, publisher, register: false };
      const changes = ledgerChanges(store.ledger, { author, drafts, learnedAt: fetchedAt, complete: false, backDated });
      for (const change of changes) store.ledger.append(change, isFirstRun || backDated);
    });
  }
}
