import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, SetupError } from '../core/errors.ts';
import { finishSwap, isSwapUnfinished } from './backup/swap.ts';
import { refuseLostDatabase } from './data-dir-check.ts';
import { tryLock } from './data-dir-lock.ts';
import { type DataDirFact, DataStore } from './data-store.ts';
import { storageProblem } from './files.ts';
import { DATABASES, MIGRATIONS, type Migrations, migrateDataDir, needsMigration } from './formats.ts';
import { removeOtherCopies } from './postgres/copy.ts';
import { refuseNodeFolder } from './postgres/node-folder.ts';
import { PostgresSql } from './postgres/postgres-sql.ts';
import { Replica, type SharedDatabase } from './postgres/replica.ts';
import { BUSY_TIMEOUT_MS, openDatabase } from './sqlite.ts';
import { STATE_MIGRATIONS } from './state/migrations.ts';
import { SqliteSql } from './state/sql.ts';
import { StateStore } from './state/state-store.ts';

export type DataDirUse = 'real' | 'demo';

const busy = (path: string): SetupError =>
  new SetupError(`${path} is being restored or upgraded, or an older release has it open. Stop that, or wait.`);

export function remedyForDamage(shared: SharedDatabase | undefined): string {
  return shared
    ? 'Stop the node and delete the copy-* files in its folder. It will make them again.'
    : 'Restore a backup with `worldmonitor restore`.';
}

/** Throws, with nothing changed, for a folder that this release must not open. */
function mustMigrate(path: string, migrations: Migrations): boolean {
  const isOlder = needsMigration(path, migrations);
  refuseLostDatabase(path);
  return isOlder;
}

/** False if someone else has the folder open. */
function prepareAlone(path: string, migrations: Migrations): boolean {
  using alone = tryLock(path, 'use', 'exclusive');
  if (!alone) return false;
  finishSwap(path);
  if (mustMigrate(path, migrations)) migrateDataDir(path, migrations);
  return true;
}

/** Gives a shared lock on a folder that is ready to open. Finishing a restore, or migrating, first needs it alone. */
export function enterDataDir(path: string, migrations = MIGRATIONS, patienceMs = BUSY_TIMEOUT_MS): Disposable {
  const deadline = Date.now() + patienceMs;
  do {
    {
      using held = new DisposableStack();
      const isShared = held.use(tryLock(path, 'use', 'shared', patienceMs));
      if (isShared && !isSwapUnfinished(path) && !mustMigrate(path, migrations)) return held.move();
    }
    if (prepareAlone(path, migrations)) return enterDataDir(path, migrations, patienceMs);
    // Two commands may be at this point together.
    Bun.sleepSync(20 + Math.random() * 50);
  } while (Date.now() < deadline);
  throw busy(path);
}

function openReplica(path: string, shared: SharedDatabase, held: DisposableStack): Replica {
  const enter = (): void => {
    if (!held.use(tryLock(path, 'use', 'shared', BUSY_TIMEOUT_MS))) throw busy(path);
  };
  let replica: Replica;
  {
    using alone = tryLock(path, 'use', 'exclusive');
    if (!alone) enter();
    replica = held.use(new Replica(path, shared));
    if (!alone) return replica;
    removeOtherCopies(replica.path);
  }
  enter();
  return replica;
}

/**
 * Two databases, so that a big publish never stalls a request that counts against a limit.
 * With `shared`, PostgreSQL holds both, and the folder only a copy of the collected data.
 */
export class DataDir implements Disposable {
  readonly data: DataStore;
  readonly state: StateStore;
  readonly replica: Replica | undefined;
  private readonly held = new DisposableStack();

  constructor(
    readonly path: string,
    shared?: SharedDatabase,
  ) {
    try {
      mkdirSync(path, { recursive: true, mode: 0o700 });
      accessSync(path, constants.W_OK);
      if (shared) this.replica = openReplica(path, shared, this.held);
      else {
        refuseNodeFolder(path);
        this.held.use(enterDataDir(path));
      }
      this.data = this.held.adopt(new DataStore(this.replica ?? join(path, 'data.db')), (store) => store.close());
      const sql = shared
        ? new PostgresSql(shared.url, shared.term)
        : new SqliteSql(openDatabase(join(path, 'state.db'), STATE_MIGRATIONS));
      this.state = this.held.adopt(new StateStore(sql), (store) => store.close());
    } catch (error) {
      this.held.dispose();
      if (error instanceof SetupError) throw error;
      const isDamaged = /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
      const remedy = isDamaged ? remedyForDamage(shared) : 'Name a writable folder with --data.';
      throw new SetupError(`Cannot use ${path} as the data folder (${storageProblem(error)}). ${remedy}`);
    }
  }

  /** For a worker to open the same. */
  get shared(): SharedDatabase | undefined {
    return this.replica?.shared;
  }

  /** The SQLite databases in the folder. */
  get files(): string[] {
    return this.replica ? [this.replica.path] : DATABASES.map((name) => join(this.path, name));
  }

  /** As `data.fact`, also where a command has not filled its copy. */
  fact(name: DataDirFact): string | undefined {
    return this.replica && !this.replica.hasCaughtUp ? this.replica.fact(name) : this.data.fact(name);
  }

  get isDemo(): boolean {
    return this.data.fact('use') === 'demo';
  }

  /** Invented and real data never share a folder. */
  dedicateTo(use: DataDirUse): void {
    if (this.data.fact('use') === use) return;
    this.data.write(() => {
      if (use === 'real' && this.isDemo) {
        throw new SetupError(`${this.path} holds the demo's invented data. Name another folder with --data.`);
      }
      if (use === 'demo' && this.data.snapshots.holdsRealData()) {
        throw new SetupError(
          `${this.path} holds real data, so the demo will not use it. Name another folder with --data.`,
        );
      }
      this.data.setFact('use', use);
    });
  }

  [Symbol.dispose](): void {
    this.held.dispose();
  }
}
