import type { Database } from 'bun:sqlite';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getLoadablePath } from 'sqlite-vec';
import { randomHex } from '../../lib/hash.ts';

/** SQLite cannot load a library from inside the executable. It is written afresh each time, so no stale copy is run. */
function unpacked(dataDir: string): string {
  const embedded = join(import.meta.dir, 'sqlite-vec');
  const [name = ''] = readdirSync(embedded);
  const path = join(dataDir, 'lib', name);
  const draft = `${path}.${randomHex(4)}`;
  mkdirSync(join(dataDir, 'lib'), { recursive: true, mode: 0o700 });
  writeFileSync(draft, readFileSync(join(embedded, name)), { mode: 0o700, flag: 'wx' });
  renameSync(draft, path);
  return path;
}

/** False where sqlite-vec cannot load: with musl, with Apple's SQLite, or from a folder mounted noexec. */
export function loadVectorExtension(database: Database, dataDir: string): boolean {
  try {
    database.loadExtension(Bun.isStandaloneExecutable ? unpacked(dataDir) : getLoadablePath());
    return true;
  } catch {
    return false;
  }
}
