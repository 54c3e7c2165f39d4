import type { Database } from 'bun:sqlite';

/** A source's runs since its last good one. */
export interface Setback {
  readonly failures: number;
  readonly retryAt: number;
  /** Both are null while the only such run is still under way. */
  readonly failedAt: number | null;
  readonly error: string | null;
}

export class Setbacks {
  constructor(private readonly database: Database) {}

  of(source: string): Setback | undefined {
    const sql = 'SELECT failures, retry_at AS retryAt, failed_at AS failedAt, error FROM setbacks WHERE source = ?';
    return this.database.query<Setback, [string]>(sql).get(source) ?? undefined;
  }

  set(source: string, setback: Setback): void {
    this.database
      .query('INSERT OR REPLACE INTO setbacks VALUES ($source, $failures, $retryAt, $failedAt, $error)')
      .run({ source, ...setback });
  }

  clear(source: string): void {
    this.database.query('DELETE FROM setbacks WHERE source = ?').run(source);
  }
}
