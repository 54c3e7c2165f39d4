import type { Database } from 'bun:sqlite';

/** What a source's next run should know, besides its failures. */
export interface NextRun {
  /** When the operator asked for a run that has not yet begun. */
  readonly askedAt: number | null;
  /** When to ask again for the parts that the last run lacked, and how often that was done already. */
  readonly retryAt: number | null;
  readonly retries: number;
  /** The parts whose timeouts ended the last run early. */
  readonly timedOut: readonly string[];
}

export class NextRuns {
  constructor(private readonly database: Database) {}

  of(source: string): NextRun {
    const sql =
      'SELECT asked_at AS askedAt, retry_at AS retryAt, retries, timed_out AS timedOut FROM next_runs WHERE source = ?';
    const row = this.database.query<Omit<NextRun, 'timedOut'> & { timedOut: string }, [string]>(sql).get(source);
    return row
      ? { ...row, timedOut: JSON.parse(row.timedOut) }
      : { askedAt: null, retryAt: null, retries: 0, timedOut: [] };
  }

  update(source: string, changes: Partial<NextRun>): void {
    const next = { ...this.of(source), ...changes };
    this.database
      .query('INSERT OR REPLACE INTO next_runs VALUES ($source, $askedAt, $retryAt, $retries, $timedOut)')
      .run({ source, ...next, timedOut: JSON.stringify(next.timedOut) });
  }
}
