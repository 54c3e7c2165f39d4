import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Clock } from '../../core/ports/clock.ts';
import { toIso } from '../../lib/time/time.ts';

const NAME = /^worldmonitor-(\d{8}T\d{6}Z)\.tar\.zst$/;
const LEFT_BY_A_CRASH = /^worldmonitor-\d{8}T\d{6}Z\.tar\.zst\.\w+\.part(\.d)?$/;

export interface BackupPlan {
  readonly folder: string;
  readonly everyMs: number;
  readonly keep: number;
}

/** The newest first. Files with other names are never touched. */
function backupsIn(folder: string): { name: string; at: number }[] {
  return readdirSync(folder)
    .flatMap((name) => {
      const stamp = name.match(NAME)?.[1];
      return stamp ? [{ name, at: Temporal.Instant.from(stamp).epochMilliseconds }] : [];
    })
    .toSorted((a, b) => b.at - a.at);
}

/** Gives the new backup's path, if one was due. Old ones go only once it is whole. */
export async function backUpIfDue(
  { folder, everyMs, keep }: BackupPlan,
  clock: Clock,
  write: (path: string) => Promise<void>,
): Promise<string | undefined> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const now = clock();
  const earlier = backupsIn(folder);
  // One from a clock that ran ahead must not put the next off until that time.
  if (earlier.some(({ at }) => Math.abs(now - at) < everyMs)) return undefined;
  for (const name of readdirSync(folder).filter((file) => LEFT_BY_A_CRASH.test(file))) {
    rmSync(join(folder, name), { recursive: true, force: true });
  }
  const path = join(folder, `worldmonitor-${toIso(now).replace(/[-:]|\.\d+/g, '')}.tar.zst`);
  await write(path);
  // Nor may it outlast the ones that were made after it.
  const byAge = earlier.toSorted((a, b) => Number(a.at > now) - Number(b.at > now));
  for (const { name } of byAge.slice(keep - 1)) rmSync(join(folder, name));
  return path;
}
