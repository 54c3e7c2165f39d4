import type { DataStore } from '../data-store.ts';

export interface Fetch {
  readonly at: number;
  readonly hash: string;
}

/** Each batch is a transaction of a few milliseconds. The pause lets a collector that is waiting take the lock. */
const [ROWS_AT_ONCE, SNAPSHOTS_AT_ONCE, PAUSE_MS] = [200, 20, 2];

/** The deletions that retention asks for, in small batches. */
export class Pruning {
  constructor(private readonly store: DataStore) {}

  /** The fetches up to `until` whose content is still kept, oldest first. */
  keptFetches(dataset: string, until: number): Fetch[] {
    const sql = `SELECT fetched_at AS at, hash FROM fetches
                 WHERE dataset = ? AND fetched_at <= ? AND hash NOT NULL ORDER BY fetched_at`;
    return this.store.database.query<Fetch, [string, number]>(sql).all(dataset, until);
  }

  /** Keeps the time of these fetches, and lets their content go. */
  thin(dataset: string, times: readonly number[]): Promise<void> {
    return this.changeFetches('UPDATE fetches SET hash = NULL, missing = NULL, note = NULL', dataset, times);
  }

  /** Forgets the fetches before `time`. */
  forgetFetches(dataset: string, time: number): Promise<void> {
    const sql = 'SELECT fetched_at FROM fetches WHERE dataset = ? AND fetched_at < ?';
    const times = this.store.database.query(sql).values(dataset, time).flat() as number[];
    if (times.length > 0) this.store.write(() => this.store.retentionBoundaries.advance(dataset, time));
    return this.changeFetches('DELETE FROM fetches', dataset, times);
  }

  /** Deletes the snapshots that no fetch refers to, and gives their number. */
  async dropUnusedSnapshots(dataset: string): Promise<number> {
    const { database } = this.store;
    const unused = 'dataset = ?1 AND hash NOT IN (SELECT hash FROM fetches WHERE dataset = ?1 AND hash NOT NULL)';
    const hashes = database.query(`SELECT hash FROM snapshots WHERE ${unused}`).values(dataset).flat();
    // Asked again under the lock, since the same content may have been published meanwhile.
    const drop = database.query(`DELETE FROM snapshots WHERE hash IN (SELECT value FROM json_each(?2)) AND ${unused}`);
    await this.inBatches(hashes, SNAPSHOTS_AT_ONCE, (batch) => drop.run(dataset, JSON.stringify(batch)));
    return hashes.length;
  }

  /** The entries that were learned before `time`, and not replaced after it. */
  expiredEntries(dataset: string, time: number): { seq: number; id: string; isCurrent: number }[] {
    const sql = `SELECT seq, record_id AS id, superseded_at IS NULL AND op <> 'removed' AS isCurrent FROM ledger
                 WHERE dataset = ?1 AND learned_at < ?2 AND coalesce(superseded_at, learned_at) < ?2 ORDER BY seq`;
    return this.store.database
      .query<{ seq: number; id: string; isCurrent: number }, [string, number]>(sql)
      .all(dataset, time);
  }

  /** `seqs` ascend. Each batch is noted as a round, so that a cursor from before it is refused. */
  dropEntries(domain: string, seqs: readonly number[]): Promise<void> {
    const { database } = this.store;
    return this.inBatches(seqs, ROWS_AT_ONCE, (batch) => {
      const last = batch.at(-1) ?? 0;
      database.query('DELETE FROM ledger WHERE seq IN (SELECT value FROM json_each(?))').run(JSON.stringify(batch));
      database.query('DELETE FROM ledger_prunings WHERE domain = ? AND seq <= ?').run(domain, last);
      database.query('INSERT INTO ledger_prunings VALUES (NULL, ?, ?)').run(domain, last);
    });
  }

  private changeFetches(change: string, dataset: string, times: readonly number[]): Promise<void> {
    const statement = this.store.database.query(
      `${change} WHERE dataset = ? AND fetched_at IN (SELECT value FROM json_each(?))`,
    );
    return this.inBatches(times, ROWS_AT_ONCE, (batch) => statement.run(dataset, JSON.stringify(batch)));
  }

  private async inBatches<T>(
    items: readonly T[],
    size: number,
    change: (batch: readonly T[]) => unknown,
  ): Promise<void> {
    for (let at = 0; at < items.length; at += size) {
      if (at > 0) await Bun.sleep(PAUSE_MS);
      this.store.write(() => change(items.slice(at, at + size)));
    }
  }
}
