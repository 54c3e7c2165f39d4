import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../lib/collections.ts';
import { DATABASES } from '../../store/formats.ts';

/** In bytes. */
export function diskUse(folder: string): { used: number; free: number } {
  const files = DATABASES.flatMap((name) => [name, `${name}-wal`]);
  const { bavail, bsize } = statfsSync(folder);
  return {
    used: sum(files.map((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0)),
    free: bavail * bsize,
  };
}
