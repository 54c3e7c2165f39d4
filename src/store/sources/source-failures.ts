import type { Database } from 'bun:sqlite';

/** A source's runs since its last good one. */
export interface SourceFailure {
  readonly failures: number;
  readonly retryAt: number;
  /** Both are null while the only such run is still under way. */
  readonly failedAt: number | null;
  readonly error: string | null;
}

export class SourceFailures {
  constructor(private readonly database: Database) {}

  of(source: string): SourceFailure | undefined {
    const sql = 'SELECT failures, retry_at AS retryAt, failed_at AS failedAt, error FROM setbacks WHERE source = ?';
    return this.database.query<SourceFailure, [string]>(sql).get(source) ?? undefined;
  }

  set(source: string, sourceFailure: SourceFailure): void {
    this.database
      .query('INSERT OR REPLACE INTO setbacks VALUES ($source, $failures, $retryAt, $failedAt, $error)')
      .run({ source, ...sourceFailure });
  }

  clear(source: string): void {
    this.database.query('DELETE FROM setbacks WHERE source = ?').run(source);
  }
}
