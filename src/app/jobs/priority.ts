import { readFileSync, writeFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../core/errors.ts';

/** Linux takes one such change in this time from all unprivileged processes together. */
const GROUP_CHANGE_GAP_MS = 100;
const MOST_TRIES = 10;

/** Callers come first on a small machine, so a worker takes the processor time that the server leaves. */
export async function lowerPriority(nice: number): Promise<void> {
  if (process.platform !== 'win32') setPriority(nice);
  for (let tries = 0; tries < MOST_TRIES && lowerOwnGroup(nice) === 'too soon'; tries++)
    await sleep(GROUP_CHANGE_GAP_MS);
}

/** Linux may share the processor between sessions first. A worker with its own would then get as much as the server. */
function lowerOwnGroup(nice: number): 'too soon' | undefined {
  try {
    const [, , , session] = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1)?.split(' ') ?? [];
    // Any other session is the server's, and perhaps a terminal's.
    if (Number(session) === process.pid) writeFileSync('/proc/self/autogroup', String(nice));
  } catch (error) {
    if (codeOf(error) === 'EAGAIN') return 'too soon';
    // This system has no such groups, or a sandbox hides them.
  }
  return undefined;
}
