import { SEVERITIES } from '../../core/dataset/record.ts';
import type { LedgerScope, MostSevereChanges, MostSevereQuery } from '../../core/ports/history.ts';
import type { DataStore } from '../data-store.ts';
import { type Bindings, IS_CURRENT, scopeBindings } from './scope-sql.ts';

const GRAVITY = `CASE record ->> 'severity' ${SEVERITIES.map((severity, rank) => `WHEN '${severity}' THEN ${rank}`).join(' ')} END`;

// A first run brings a source's whole past, and only what has just happened in it is news.
const OF_DATASET = `SELECT seq, count(*) OVER () AS matched FROM ledger INDEXED BY ledger_by_dataset
  WHERE dataset = $dataset AND learned_at > $since AND ${IS_CURRENT}
    AND (NOT first_run OR record ->> 'occurredAt' > $since)
  ORDER BY ${GRAVITY} DESC, seq DESC LIMIT $rows`;

export function mostSevere(
  store: DataStore,
  scope: LedgerScope,
  { datasets, since, each }: MostSevereQuery,
): MostSevereChanges {
  const query = store.database.query<{ seq: number; matched: number }, Bindings>(OF_DATASET);
  const found = datasets.map((dataset) => query.all({ ...scopeBindings(scope), dataset, since, rows: each }));
  return {
    entries: store.ledger.entries(found.flat().map(({ seq }) => seq)),
    matched: found.reduce((total, [first]) => total + (first?.matched ?? 0), 0),
  };
}
