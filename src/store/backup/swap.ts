import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DATABASES } from '../formats.ts';

/**
 * Two files cannot be replaced at once, so a restore is committed by giving this name to the folder that holds them.
 * Whoever next finds it finishes the job, so it must be a name that no operator would give to a folder.
 */
const COMMITTED = 'restoring.committed';

export function isSwapUnfinished(dataDir: string): boolean {
  return existsSync(join(dataDir, COMMITTED));
}

export function commitSwap(dataDir: string, staged: string): void {
  renameSync(staged, join(dataDir, COMMITTED));
}

/** Safe to repeat from any point. Nobody may have the folder open. */
export function finishSwap(dataDir: string): void {
  for (const name of DATABASES) {
    const replacement = join(dataDir, COMMITTED, name);
    if (!existsSync(replacement)) continue;
    for (const suffix of ['-wal', '-shm']) rmSync(join(dataDir, name + suffix), { force: true });
    renameSync(replacement, join(dataDir, name));
  }
  rmSync(join(dataDir, COMMITTED), { recursive: true, force: true });
}
