import type { Database } from 'bun:sqlite';

/** The operator's correction of an address that has moved. */
export interface UrlPrefix {
  readonly old: string;
  readonly replacement: string;
  /** Whoever has a shell may name a private address. An admin of the console may not. */
  readonly setBy: 'command' | 'console';
}

/** By the id of a source or a lookup. */
export class UrlPrefixes {
  constructor(private readonly database: Database) {}

  /** The longest first, which is the one that applies. */
  of(source: string): UrlPrefix[] {
    const sql = 'SELECT old, replacement, set_by AS setBy FROM url_prefixes WHERE source = ? ORDER BY length(old) DESC';
    return this.database.query<UrlPrefix, [string]>(sql).all(source);
  }

  set(source: string, prefix: UrlPrefix): void {
    this.database
      .query('INSERT OR REPLACE INTO url_prefixes VALUES ($source, $old, $replacement, $setBy)')
      .run({ source, ...prefix });
  }

  clear(source: string): void {
    this.database.query('DELETE FROM url_prefixes WHERE source = ?').run(source);
  }
}
