import type { Database } from 'bun:sqlite';
import { Recollection } from './query-cache.ts';

export type SqlValue = string | number | null;

/** The one way into state.db. It is asynchronous, and its users write portable SQL, so that another database can stand behind it. */
export interface Sql {
  all<Row>(statement: string, ...values: SqlValue[]): Promise<Row[]>;
  first<Row>(statement: string, ...values: SqlValue[]): Promise<Row | undefined>;
  /** Gives the number of rows changed. */
  run(statement: string, ...values: SqlValue[]): Promise<number>;
  /** For what every request reads. What `load` gives may be kept under `key` until the database changes, other than by `tally`. */
  recall<T>(key: string, load: () => Promise<T>): Promise<T>;
  /** As `first`, for what every request writes. Those that come together may share a commit, which each waits for. */
  tally<Row>(statement: string, ...values: SqlValue[]): Promise<Row | undefined>;
}

interface Tally {
  readonly statement: string;
  readonly values: SqlValue[];
  resolve(row: unknown): void;
  reject(error: unknown): void;
}

export class SqliteSql implements Sql {
  private readonly recollection: Recollection;
  private readonly tallies: Tally[] = [];
  private readonly runTogether: (tallies: readonly Tally[]) => unknown[];

  constructor(private readonly database: Database) {
    this.recollection = new Recollection(database);
    this.runTogether = database.transaction((tallies: readonly Tally[]) =>
      tallies.map(({ statement, values }) => this.rowsOf(statement, values)[0]),
    ).immediate;
  }

  async all<Row>(statement: string, ...values: SqlValue[]): Promise<Row[]> {
    if (!statement.startsWith('SELECT')) this.recollection.forget();
    return this.rowsOf(statement, values);
  }

  async first<Row>(statement: string, ...values: SqlValue[]): Promise<Row | undefined> {
    // Not `get`: a write with RETURNING commits at its last step, and a failure to commit must reach the caller.
    return (await this.all<Row>(statement, ...values))[0];
  }

  async run(statement: string, ...values: SqlValue[]): Promise<number> {
    this.recollection.forget();
    return this.database.query(statement).run(...values).changes;
  }

  recall<T>(key: string, load: () => Promise<T>): Promise<T> {
    return this.recollection.recall(key, load);
  }

  tally<Row>(statement: string, ...values: SqlValue[]): Promise<Row | undefined> {
    return new Promise((resolve, reject) => {
      if (this.tallies.push({ statement, values, resolve, reject }) === 1) process.nextTick(() => this.commitTallies());
    });
  }

  private rowsOf<Row>(statement: string, values: SqlValue[]): Row[] {
    return this.database.query<Row, SqlValue[]>(statement).all(...values);
  }

  private commitTallies(): void {
    const tallies = this.tallies.splice(0);
    try {
      const rows = this.runTogether(tallies);
      for (const [index, { resolve }] of tallies.entries()) resolve(rows[index]);
    } catch (error) {
      for (const { reject } of tallies) reject(error);
    }
  }
}
