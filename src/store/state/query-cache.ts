import type { Database } from 'bun:sqlite';
import { Gathering } from './gathering.ts';

const MOST_KEPT = 10_000;

/** What every request reads from state.db, kept until the database changes, in any process. */
export class QueryCache {
  private kept = new Map<string, unknown>();
  private version: unknown;
  /** A look takes a file lock, so requests that arrive together wait for the same one. */
  private readonly look = new Gathering(() => this.lookForChanges());

  constructor(private readonly database: Database) {}

  cached<T>(key: string, load: () => Promise<T>): Promise<T> {
    return this.look.join().then(() => (this.kept.has(key) ? (this.kept.get(key) as T) : this.keep(key, load)));
  }

  /** For this connection's own writes, which SQLite's version does not count. */
  forget(): void {
    this.kept = new Map();
  }

  private async keep<T>(key: string, load: () => Promise<T>): Promise<T> {
    // If all is forgotten during the load, its result goes into the map that was dropped.
    const { kept } = this;
    const value = await load();
    kept.set(key, value);
    return value;
  }

  private lookForChanges(): void {
    const version = this.database.query('PRAGMA data_version').values()[0]?.[0];
    if (version !== this.version || this.kept.size >= MOST_KEPT) this.forget();
    this.version = version;
  }
}
