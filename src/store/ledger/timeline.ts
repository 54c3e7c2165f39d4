import type { History, HistoryFilter, LedgerScope } from '../../core/ports/history.ts';
import type { DataStore } from '../data-store.ts';
import { type Bindings, filterBindings, IS_CURRENT } from './scope-sql.ts';

// `+` hides a value from SQLite's planner, which would otherwise compile the query again for each one.
const BY_DOMAIN = `SELECT seq, happened_at AS at FROM ledger INDEXED BY ledger_by_time
  WHERE domain = +$domain AND happened_at BETWEEN $from AND $to AND ${IS_CURRENT}
  ORDER BY happened_at DESC, seq DESC LIMIT $rows + 0`;

const BY_COUNTRY = `SELECT named.seq, named.happened_at AS at
  FROM ledger_countries AS named INDEXED BY ledger_countries_by_time CROSS JOIN ledger USING (seq)
  WHERE country = +$country AND named.domain = +$domain AND placed = +$placed AND named.happened_at BETWEEN $from AND $to
    AND ${IS_CURRENT}
  ORDER BY named.happened_at DESC, named.seq DESC LIMIT $rows + 0`;

/** Each stretch of an index is read newest first and no further than the page, so the size of the ledger does not matter. */
export function timeline(store: DataStore, scope: LedgerScope, filter: HistoryFilter): ReturnType<History['timeline']> {
  const { country, limit } = filter;
  const query = store.database.query<{ seq: number; at: number }, Bindings>(country ? BY_COUNTRY : BY_DOMAIN);
  const bindings: Bindings = { ...filterBindings(scope, filter), rows: limit + 1 };
  let rows: { seq: number; at: number }[] = [];
  for (const domain of scope.domains) {
    for (const placed of country ? [0, 1] : [0]) {
      // Once the page is full, nothing older than its end can get onto it.
      const from = rows[limit]?.at ?? bindings.from ?? null;
      rows.push(...query.all({ ...bindings, domain, placed, from }));
      rows = rows.sort((a, b) => b.at - a.at || b.seq - a.seq).slice(0, limit + 1);
    }
  }
  return { entries: store.ledger.entries(rows.slice(0, limit).map(({ seq }) => seq)), hasMore: rows.length > limit };
}
