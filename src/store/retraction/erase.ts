import type { Catalogue } from '../../core/catalogue.ts';
import { type Dataset, sourcesBehind } from '../../core/dataset/dataset.ts';
import type { Version } from '../../core/dataset/freshness.ts';
import type { LedgerRecord } from '../../core/dataset/record.ts';
import { currentShape, type Stored } from '../../core/dataset/stored.ts';
import type { Position } from '../bundles/format.ts';
import type { DataStore } from '../data-store.ts';
import { packSnapshot, VERSION_COLUMNS } from '../snapshots/snapshots.ts';
import { holdsCopy, withoutEntriesOn } from './copies.ts';
import { withoutRetracted } from './without-retracted.ts';

export interface Erased {
  /** The records that were copies of a retracted one. */
  readonly records: number;
  readonly versions: number;
}

export function restsOnArticles(dataset: Dataset): boolean {
  return sourcesBehind(dataset).every(({ relaysArticles }) => relaysArticles);
}

function retractCopies(store: DataStore, { id }: Dataset, afterSeq: number, now: number): number {
  const fingerprints = store.retractions.fingerprints();
  if (fingerprints.size === 0) return 0;
  const entries = store.database.query<Pick<LedgerRecord, 'id' | 'title' | 'url'>, [string, number]>(
    "SELECT record_id AS id, record ->> 'title' AS title, record ->> 'url' AS url FROM ledger WHERE dataset = ? AND seq > ?",
  );
  const copies = new Set<string>();
  for (const entry of entries.iterate(id, afterSeq)) if (holdsCopy(entry, fingerprints)) copies.add(entry.id);
  store.write(() => {
    for (const copy of copies) store.retract(copy, now);
  });
  return copies.size;
}

/** Stores each version again as `rewrite` leaves it, in a transaction of its own so that collectors can go on. */
function rewriteVersions(
  store: DataStore,
  stored: Stored & { countRows?(data: unknown): number },
  afterSeq: number,
  rewrite: (data: unknown) => unknown,
): number {
  const { database, snapshots } = store;
  const versions = database.query<Version, [string, number]>(
    `SELECT ${VERSION_COLUMNS} FROM fetches WHERE dataset = ? AND seq > ? AND hash NOT NULL GROUP BY hash, shape`,
  );
  const repoint = database.query(
    'UPDATE fetches SET hash = ?, shape = ?, row_count = coalesce(?, row_count) WHERE dataset = ? AND hash = ? AND shape = ?',
  );
  let rewritten = 0;
  for (const version of versions.all(stored.id, afterSeq)) {
    const { data } = snapshots.load(stored, version);
    const rest = data === undefined ? data : rewrite(data);
    if (Bun.deepEquals(rest, data)) continue;
    const snapshot = packSnapshot(rest);
    store.write(() => {
      snapshots.addContent(stored.id, snapshot);
      const rows = stored.countRows?.(rest) ?? null;
      repoint.run(snapshot.hash, currentShape(stored), rows, stored.id, version.hash, version.shape);
      snapshots.removeUnusedContent(stored.id);
    });
    rewritten++;
  }
  return rewritten;
}

function eraseFromVersions(store: DataStore, dataset: Dataset, afterSeq: number): number {
  if (dataset.kind === 'derived' && dataset.journal) {
    const fingerprints = store.retractions.fingerprints();
    if (fingerprints.size === 0) return 0;
    return rewriteVersions(store, dataset.journal, afterSeq, (data) => withoutEntriesOn(data, fingerprints));
  }
  if (dataset.kind !== 'source') return 0;
  const retracted = store.retractions.of(dataset);
  if (retracted.keys.size + retracted.fingerprints.size === 0) return 0;
  store.write(() => store.keptReplies.forget(dataset.id));
  return rewriteVersions(store, dataset, afterSeq, (data) => withoutRetracted(dataset, data, retracted));
}

/** Takes all that is marked as retracted out of what was stored after `after`. Repeating it completes one that was stopped. */
export function eraseRetracted(store: DataStore, { datasets }: Catalogue, after: Position, now: number): Erased {
  let [records, versions] = [0, 0];
  for (const dataset of datasets.filter(restsOnArticles)) records += retractCopies(store, dataset, after.ledger, now);
  for (const dataset of datasets) versions += eraseFromVersions(store, dataset, after.fetches);
  return { records, versions };
}
