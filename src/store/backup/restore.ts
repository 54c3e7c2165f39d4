import {
  copyFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createZstdDecompress } from 'node:zlib';
import bytes from 'bytes';
import { extract } from 'tar-stream';
import { codeOf, SetupError } from '../../core/errors.ts';
import { holdAlone } from '../data-dir-lock.ts';
import { storageProblem, syncToDisk } from '../files.ts';
import { DATABASES, needsMigration, withDatabase } from '../formats.ts';
import { refuseNodeFolder } from '../postgres/node-folder.ts';
import { loadDatabases } from '../postgres/transfer.ts';
import { CHECKSUMS, checksumsIn } from './backup.ts';
import { commitSwap, finishSwap } from './swap.ts';

const MAX_CHECKSUMS_BYTES = 1024;
const STAGED = 'restoring.part';

export interface RestoreOptions {
  /** Needed where the folder or the database has data. */
  readonly replace: boolean;
  /** Unpacked. */
  readonly maxBytes: number;
}

async function unpack(backup: string, staged: string, maxBytes: number): Promise<void> {
  const awaited: string[] = [CHECKSUMS, ...DATABASES];
  const tar = extract();
  async function writeFiles(): Promise<void> {
    let total = 0;
    for await (const entry of tar) {
      const { name, size = 0, type } = entry.header;
      if (name !== awaited.shift() || type !== 'file' || (name === CHECKSUMS && size > MAX_CHECKSUMS_BYTES)) {
        throw new Error('it holds other files than a backup does');
      }
      total += size;
      if (total > maxBytes) throw new Error(`it unpacks to over ${bytes(maxBytes)}, the limit that --max-size sets`);
      const { bavail, bsize } = statfsSync(staged);
      if (size > bavail * bsize) throw new Error(`the disk is too full for its ${name}, of ${bytes(size)}`);
      await pipeline(entry, createWriteStream(join(staged, name), { mode: 0o600 }));
    }
  }
  const reading = pipeline(createReadStream(backup), createZstdDecompress(), tar);
  // A refusal closes the stream, and is the better message of the two.
  const [written, read] = await Promise.allSettled([writeFiles(), reading]);
  for (const outcome of [written, read]) if (outcome.status === 'rejected') throw outcome.reason;
  if (awaited.length > 0 || readFileSync(join(staged, CHECKSUMS), 'utf8') !== (await checksumsIn(staged))) {
    throw new Error('it is cut off or altered: its checksums do not match');
  }
}

function problemWith(error: unknown): string {
  const isUndecodable = /^Z(STD)?_/.test(codeOf(error)) || /tar header|end of data/i.test(String(error));
  return isUndecodable ? 'it is cut off, altered, or not a backup' : storageProblem(error).replace(/\.$/, '');
}

function checkAndPrepare(staged: string): void {
  // Called for its refusal of a newer format.
  needsMigration(staged);
  for (const name of DATABASES) {
    const verdict = withDatabase(join(staged, name), (database) =>
      database.query('PRAGMA integrity_check(1)').values(),
    );
    if (String(verdict) !== 'ok') throw new Error(`its ${name} is damaged (${verdict})`);
  }
  // Sequence numbers after the backup will be given out again, so bundles must start afresh.
  withDatabase(join(staged, 'data.db'), (database) => database.run("DELETE FROM folder WHERE name = 'sender-id'"));
  for (const name of DATABASES) syncToDisk(join(staged, name));
}

/** `backup` is a file that `backup` wrote, or the copy that an upgrade kept. Throws a reason that a sentence can end with. */
async function stage(backup: string, staged: string, maxBytes: number): Promise<void> {
  rmSync(staged, { recursive: true, force: true });
  mkdirSync(staged, { mode: 0o700 });
  if (!statSync(backup).isDirectory()) await unpack(backup, staged, maxBytes);
  else if (existsSync(join(backup, 'use.lock'))) throw new Error('it is a data folder. Run `backup` on it first');
  else if (!DATABASES.every((name) => existsSync(join(backup, name))))
    throw new Error('it is a folder, and not one that an upgrade kept. Name a backup file');
  else for (const name of DATABASES) copyFileSync(join(backup, name), join(staged, name));
  checkAndPrepare(staged);
}

function holdFolder(backup: string, dataDir: string): Disposable {
  if (!existsSync(backup)) throw new SetupError(`There is no file ${backup}.`);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  return holdAlone(dataDir);
}

export async function restoreBackup(
  backup: string,
  dataDir: string,
  { replace, maxBytes }: RestoreOptions,
): Promise<void> {
  using _alone = holdFolder(backup, dataDir);
  refuseNodeFolder(dataDir);
  finishSwap(dataDir);
  if (!replace && DATABASES.some((name) => existsSync(join(dataDir, name)))) {
    throw new SetupError(`${dataDir} already has data. Add --replace to lose it, or name another folder with --data.`);
  }

  const staged = join(dataDir, STAGED);
  try {
    await stage(backup, staged, maxBytes);
    commitSwap(dataDir, staged);
  } catch (error) {
    rmSync(staged, { recursive: true, force: true });
    throw new SetupError(`${backup} was not restored, and the folder is as it was: ${problemWith(error)}.`);
  }
  finishSwap(dataDir);
}

/** The folder only lends its disk, for the unpacking. */
export async function restoreIntoDatabase(
  backup: string,
  dataDir: string,
  url: string,
  { replace, maxBytes }: RestoreOptions,
): Promise<void> {
  using _alone = holdFolder(backup, dataDir);
  const staged = join(dataDir, STAGED);
  try {
    await stage(backup, staged, maxBytes).catch((error: unknown) => {
      throw new SetupError(`${backup} was not restored, and the database is as it was: ${problemWith(error)}.`);
    });
    await loadDatabases(url, staged, { replace });
  } finally {
    rmSync(staged, { recursive: true, force: true });
  }
}
