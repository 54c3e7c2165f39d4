import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../lib/collections.ts';
import { DATABASES } from '../../store/formats.ts';

/** In bytes. */
export function diskUse(dataDir: string): { used: number; free: number } {
  const files = DATABASES.flatMap((name) => [name, `${name}-wal`]);
  const { bavail, bsize } = statfsSync(dataDir);
  return {
    used: sum(files.map((name) => statSync(join(dataDir, name), { throwIfNoEntry: false })?.size ?? 0)),
    free: bavail * bsize,
  };
}
