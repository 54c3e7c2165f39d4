import type { Database } from 'bun:sqlite';
import { setImmediate as endOfTurn } from 'node:timers/promises';

const MOST_KEPT = 10_000;

/** What every request reads from state.db, kept until the database changes, in any process. */
export class QueryCache {
  private kept = new Map<string, unknown>();
  private version: unknown;
  private nextLook: Promise<void> | undefined;

  constructor(private readonly database: Database) {}

  async cached<T>(key: string, load: () => Promise<T>): Promise<T> {
    // A look takes a file lock, so requests that arrive together wait for the same one.
    this.nextLook ??= endOfTurn().then(() => this.lookForChanges());
    await this.nextLook;
    // If all is forgotten during the load, its result goes into the map that was dropped.
    const { kept } = this;
    if (!kept.has(key)) kept.set(key, await load());
    return kept.get(key) as T;
  }

  /** For this connection's own writes, which SQLite's version does not count. */
  forget(): void {
    this.kept = new Map();
  }

  private lookForChanges(): void {
    this.nextLook = undefined;
    const version = this.database.query('PRAGMA data_version').values()[0]?.[0];
    if (version !== this.version || this.kept.size >= MOST_KEPT) this.forget();
    this.version = version;
  }
}
