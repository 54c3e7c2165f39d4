import { Database } from 'bun:sqlite';
import { chmodSync, statSync } from 'node:fs';
import { codeOf, SetupError } from '../core/errors.ts';

export const BUSY_TIMEOUT_MS = 15_000;

// By default only 20 prepared statements are kept, fewer than one busy second uses.
Database.MAX_QUERY_CACHE_SIZE = 256;

export function isBusy(error: unknown): boolean {
  return codeOf(error).startsWith('SQLITE_BUSY');
}

/** False if `work` met another writer's lock. SQLite would wait for it by blocking the thread. */
export function withoutWaiting(database: Database, work: () => void): boolean {
  database.run('PRAGMA busy_timeout = 0');
  try {
    work();
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw error;
  } finally {
    database.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

/** Rolled back unless it is committed before it is disposed of. */
export interface Transaction extends Disposable {
  commit(): void;
}

export function beginWriting(database: Database): Transaction {
  database.run('BEGIN IMMEDIATE');
  return {
    commit: () => database.run('COMMIT'),
    [Symbol.dispose]: () => database.inTransaction && database.run('ROLLBACK'),
  };
}

export function formatOf(database: Database): number {
  return database.query<{ user_version: number }, []>('PRAGMA user_version').get()?.user_version ?? 0;
}

/** Opens a database and brings it to the newest format. `migrations[n]` leads from format n to n + 1. */
export function openDatabase(path: string, migrations: readonly string[]): Database {
  const database = new Database(path, { create: true, strict: true });
  try {
    database.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    const format = formatOf(database);
    if (format > migrations.length) {
      throw new SetupError(
        `${path} has format ${format}, and this release reads up to ${migrations.length}. Use the newer release that wrote it.`,
      );
    }
    closeToOthers(path);
    useWriteAheadLog(database);
    database.run('PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216');
    if (format < migrations.length) migrate(database, migrations);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A folder that the operator made may be open to all. SQLite gives a new log the mode of its database. */
function closeToOthers(path: string): void {
  for (const file of [path, `${path}-wal`, `${path}-shm`]) {
    try {
      const { mode } = statSync(file);
      if (mode & 0o007) chmodSync(file, mode & 0o770);
    } catch {
      // It is not there, is another user's, or is on a disk without modes. `doctor` reports what stays open.
    }
  }
}

/** This switch ignores the busy timeout, and two commands may open a new folder at once. */
function useWriteAheadLog(database: Database): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      database.run('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      Bun.sleepSync(10);
    }
  }
}

function migrate(database: Database, migrations: readonly string[]): void {
  database
    .transaction(() => {
      // Read again under the lock: another process may have migrated meanwhile.
      for (const migration of migrations.slice(formatOf(database))) database.run(migration);
      database.run(`PRAGMA user_version = ${migrations.length}`);
    })
    .immediate();
}
