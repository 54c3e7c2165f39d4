import type { Database } from 'bun:sqlite';
import { setImmediate as endOfTurn } from 'node:timers/promises';

const MOST_KEPT = 10_000;
/** The longest wait, in turns of the event loop. */
const MOST_TURNS = 3;

/** What every request reads from state.db, kept until the database changes, in any process. */
export class QueryCache {
  private kept = new Map<string, unknown>();
  private version: unknown;
  private arrivals = 0;
  private nextLook: Promise<void> | undefined;

  constructor(private readonly database: Database) {}

  cached<T>(key: string, load: () => Promise<T>): Promise<T> {
    // A look takes a file lock, so requests that arrive together wait for the same one.
    this.arrivals++;
    this.nextLook ??= this.lookOnceGathered();
    return this.nextLook.then(() => (this.kept.has(key) ? (this.kept.get(key) as T) : this.keep(key, load)));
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

  /** Waits for a turn that brings no new request, because those that are let go together also share a commit. */
  private async lookOnceGathered(): Promise<void> {
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const before = this.arrivals;
      await endOfTurn();
      if (this.arrivals === before) break;
    }
    this.nextLook = undefined;
    const version = this.database.query('PRAGMA data_version').values()[0]?.[0];
    if (version !== this.version || this.kept.size >= MOST_KEPT) this.forget();
    this.version = version;
  }
}
