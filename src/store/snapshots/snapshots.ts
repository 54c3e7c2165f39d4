import type { Database } from 'bun:sqlite';
import type { Version } from '../../core/dataset/freshness.ts';
import { currentShape, type Loaded, type Stored, upgraded } from '../../core/dataset/stored.ts';
import { sha256 } from '../../lib/hash.ts';
import { fromJsonBytes, jsonBytes } from '../../lib/json-bytes.ts';

export interface PackedSnapshot {
  readonly hash: string;
  readonly compressed: Uint8Array;
}

export function packSnapshot(data: unknown): PackedSnapshot {
  const json = jsonBytes(data);
  return { hash: sha256(json), compressed: Bun.zstdCompressSync(json) };
}

export const VERSION_COLUMNS =
  'hash, shape, fetched_at AS fetchedAt, reused_from AS reusedFrom, observed_at AS observedAt, origin, row_count AS rowCount, missing, note';

/**
 * Every accepted fetch is listed; its content is stored once, under its hash.
 * `+?` hides a value from SQLite's planner, which would otherwise compile a sorted query again for each one.
 */
export class Snapshots {
  constructor(private readonly database: Database) {}

  /** The last version up to `time` that is still kept; by default, the newest. */
  versionAt(dataset: string, time = Number.MAX_SAFE_INTEGER): Version | undefined {
    const sql = `SELECT ${VERSION_COLUMNS} FROM fetches WHERE dataset = +? AND fetched_at <= ? AND hash NOT NULL
                 ORDER BY fetched_at DESC LIMIT 1`;
    return this.database.query<Version, [string, number]>(sql).get(dataset, time) ?? undefined;
  }

  hasVersionAfter(dataset: string, time: number): boolean {
    return (this.versionAt(dataset)?.fetchedAt ?? 0) > time;
  }

  /** When the last accepted fetch up to `time` was made, whether or not its content is still kept. */
  lastFetchAt(dataset: string, time: number): number | undefined {
    const sql = 'SELECT max(fetched_at) AS at FROM fetches WHERE dataset = ? AND fetched_at <= ?';
    return this.database.query<{ at: number | null }, [string, number]>(sql).get(dataset, time)?.at ?? undefined;
  }

  /** When the first accepted fetch after `time` was made, among those stored up to the one numbered `seq`. */
  nextFetchAfter(dataset: string, time: number, seq = Number.MAX_SAFE_INTEGER): number | undefined {
    const sql = 'SELECT min(fetched_at) AS at FROM fetches WHERE dataset = ? AND fetched_at > ? AND seq <= ?';
    return (
      this.database.query<{ at: number | null }, [string, number, number]>(sql).get(dataset, time, seq)?.at ?? undefined
    );
  }

  firstVersion(dataset: string): Version | undefined {
    const sql = `SELECT ${VERSION_COLUMNS} FROM fetches WHERE dataset = +? AND hash NOT NULL ORDER BY fetched_at LIMIT 1`;
    return this.database.query<Version, [string]>(sql).get(dataset) ?? undefined;
  }

  /** The one way to a version's data: it is checked against its hash, upgraded, and checked against today's schema. */
  load(stored: Stored, { hash, shape }: Version): Loaded {
    const content = this.content(stored.id, hash);
    if (content !== undefined) return upgraded(stored, shape, content);
    return { fault: `The stored copy of ${stored.id} is damaged. Collect it again.` };
  }

  /** The data of the last version up to `time`; undefined if there is none, or it cannot be read. */
  dataAt(stored: Stored, time?: number): unknown {
    const version = this.versionAt(stored.id, time);
    return version && this.load(stored, version).data;
  }

  /** The data of the last version up to `time` that can be read. */
  lastSound(stored: Stored, time: number): unknown {
    for (let version = this.versionAt(stored.id, time); version; ) {
      const { data } = this.load(stored, version);
      if (data !== undefined) return data;
      version = this.versionAt(stored.id, version.fetchedAt - 1);
    }
    return undefined;
  }

  private content(dataset: string, hash: string): unknown {
    const row = this.database
      .query<{ body: Uint8Array }, [string, string]>(
        'SELECT zstd_json AS body FROM snapshots WHERE dataset = ? AND hash = ?',
      )
      .get(dataset, hash);
    try {
      const json = row && Bun.zstdDecompressSync(row.body);
      return json && sha256(json) === hash ? fromJsonBytes(json) : undefined;
    } catch {
      return undefined;
    }
  }

  add(stored: Stored, snapshot: PackedSnapshot, version: Omit<Version, 'hash' | 'shape'>): void {
    this.addContent(stored.id, snapshot);
    this.addFetch(stored.id, { hash: snapshot.hash, shape: currentShape(stored), ...version });
  }

  addContent(dataset: string, { hash, compressed }: PackedSnapshot): void {
    // The update mends a damaged copy of the same content.
    this.database
      .query(`INSERT INTO snapshots VALUES (?, ?, ?)
              ON CONFLICT DO UPDATE SET zstd_json = excluded.zstd_json WHERE zstd_json <> excluded.zstd_json`)
      .run(dataset, hash, compressed);
  }

  addFetch(dataset: string, version: Version): void {
    this.database.query("UPDATE folder SET value = value + 1 WHERE name = 'fetch-count'").run();
    this.database
      .query(`INSERT OR REPLACE INTO fetches (dataset, fetched_at, reused_from, hash, shape, observed_at, origin, row_count, missing, note, seq)
              SELECT $dataset, $fetchedAt, $reusedFrom, $hash, $shape, $observedAt, $origin, $rowCount, $missing, $note, value
              FROM folder WHERE name = 'fetch-count'`)
      .run({ dataset, ...version, reusedFrom: version.reusedFrom ?? null });
  }

  /** Dates the fetches from after `after` in the milliseconds before `before`, in their order. */
  moveBack(dataset: string, after: number, before: number): void {
    const sql = 'SELECT fetched_at FROM fetches WHERE dataset = ? AND fetched_at > ? ORDER BY fetched_at DESC';
    const move = this.database.query(
      'UPDATE OR REPLACE fetches SET fetched_at = ? WHERE dataset = ? AND fetched_at = ?',
    );
    for (const [index, [time]] of this.database.query(sql).values(dataset, after).entries())
      move.run(before - 1 - index, dataset, time as number);
  }

  /** A fetch whose content has been thinned away, on either side, counts as the same. */
  hasFetch(dataset: string, { fetchedAt, hash }: Version): boolean {
    const sql = 'SELECT 1 FROM fetches WHERE dataset = ? AND fetched_at = ? AND coalesce(hash = ?, TRUE)';
    return this.database.query(sql).get(dataset, fetchedAt, hash) !== null;
  }

  removeUnusedContent(dataset: string): void {
    this.database
      .query(`DELETE FROM snapshots WHERE dataset = ?1
              AND hash NOT IN (SELECT hash FROM fetches WHERE dataset = ?1 AND hash IS NOT NULL)`)
      .run(dataset);
  }

  holdsRealData(): boolean {
    return this.database.query("SELECT 1 FROM fetches WHERE origin <> 'demo' LIMIT 1").get() !== null;
  }
}
