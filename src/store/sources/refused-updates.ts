import type { Database } from 'bun:sqlite';

/** An update of a register that arrived and was not taken. */
export interface RefusedUpdate {
  readonly refusedAt: number;
  readonly reason: string;
}

/** Unlike a failure, a refusal outlasts the next good run, so that `as_of` and a bundle's receiver know of it too. */
export class RefusedUpdates {
  constructor(private readonly database: Database) {}

  add(source: string, { refusedAt, reason }: RefusedUpdate): void {
    this.database.query('INSERT OR IGNORE INTO refusals VALUES (?, ?, ?)').run(source, refusedAt, reason);
  }

  /** Oldest first. */
  of(source: string): RefusedUpdate[] {
    const sql = 'SELECT refused_at AS refusedAt, reason FROM refusals WHERE source = ? ORDER BY refused_at';
    return this.database.query<RefusedUpdate, [string]>(sql).all(source);
  }
}
