import type { Log } from '../../core/ports/log.ts';
import { SECOND } from '../../lib/time/time.ts';
import { tryLock } from '../../store/data-dir-lock.ts';

const LOOK_EVERY = 2 * SECOND;

/** Background work that has been started. */
export interface Job {
  stop(): Promise<void>;
}

/** Runs `work` now, and again `pauseMs` after each run ends. A failure is logged, and the next run still comes. */
export function repeating(name: string, pauseMs: number, log: Log, work: (signal: AbortSignal) => unknown): Job {
  const stopping = new AbortController();
  let timer: Timer | undefined;
  let running: Promise<void>;
  function run(): void {
    running = Promise.try(work, stopping.signal)
      .catch((err: unknown) => stopping.signal.aborted || log.error({ err }, `${name} failed`))
      .then(() => {
        if (!stopping.signal.aborted) timer = setTimeout(run, pauseMs);
      });
  }
  run();
  return {
    async stop() {
      stopping.abort();
      clearTimeout(timer);
      await running;
    },
  };
}

/**
 * Of the processes on a folder, the leader does the background work, and another takes over when it ends.
 * A standby, as `stdio` is, steps back while there is a server, which has the operator's keys and settings.
 */
export function whileLeader(
  dataDir: string,
  role: 'server' | 'standby',
  log: Log,
  start: () => readonly Job[],
  pollMs = LOOK_EVERY,
): Job {
  const presence = role === 'server' ? tryLock(dataDir, 'server', 'shared', LOOK_EVERY) : undefined;
  let turn: { lock: Disposable; jobs: readonly Job[] } | undefined;

  function hasServer(): boolean {
    using probe = tryLock(dataDir, 'server', 'exclusive', 50);
    return !probe;
  }

  async function stepBack(): Promise<void> {
    await Promise.all(turn?.jobs.map((job) => job.stop()) ?? []);
    turn?.lock[Symbol.dispose]();
    turn = undefined;
  }

  const looking = repeating('becoming the leader', pollMs, log, async () => {
    if (role === 'standby' && hasServer()) return stepBack();
    const lock = turn ? undefined : tryLock(dataDir, 'duties', 'exclusive');
    if (!lock) return;
    // Held first, so that the lock is given back even if `start` throws.
    turn = { lock, jobs: [] };
    turn = { lock, jobs: start() };
  });
  return {
    async stop() {
      await looking.stop();
      await stepBack();
      presence?.[Symbol.dispose]();
    },
  };
}
