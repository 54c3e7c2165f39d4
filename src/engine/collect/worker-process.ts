import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { Source } from '../../core/dataset/dataset.ts';
import { describeDuration, MINUTE } from '../../lib/time/time.ts';
import type { Routing } from '../../outbound/downloads/routing.ts';
import type { SharedDatabase } from '../../store/postgres/replica.ts';
import type { ModelChoice } from '../search/model.ts';
import { BATCH_GC_SETTINGS } from './gc-settings.ts';
import type { Outcome } from './publish.ts';

/** The first argument that makes the program a worker. */
export const WORKER_ARGUMENT = 'internal-worker';
export const SCREENING_WORKER_ARGUMENT = 'internal-screening';
/** The line by which a worker asks for its turn to parse. Any line in answer gives it. */
export const READY_TO_PARSE = 'ready';
export const RUN_DEADLINE = 15 * MINUTE;

export interface CollectJob {
  readonly dataDirPath: string;
  readonly shared?: SharedDatabase;
  readonly source: Pick<Source, 'id' | 'domain'>;
  readonly routing: Routing;
  readonly model?: ModelChoice;
  /** Parses the kept replies instead of fetching. */
  readonly isReparse?: boolean;
}

interface WorkerOptions {
  readonly signal?: AbortSignal;
  readonly turnToParse?: () => Promise<void>;
  readonly command?: readonly string[];
  /** Null for a stream, which ends itself when it falls silent. */
  readonly deadlineMs?: number | null;
}

/** Run from source, it needs the launcher's flags again, or Bun would obey a .env or bunfig.toml in the user's folder. */
export function ownCommand(): string[] {
  if (Bun.isStandaloneExecutable) return [process.execPath];
  const own = (path: string): string => join(import.meta.dir, '../../..', path);
  return [process.execPath, '--no-env-file', '--no-install', `--config=${own('bunfig.toml')}`, own('src/main.ts')];
}

/** A worker may die before it has read its job, and its exit then says more than the pipe does. */
const ignoringClosedPipe = (write: () => unknown): Promise<unknown> => Promise.try(write).catch(() => undefined);

/**
 * Runs a job in a process of its own. Unlike a thread, a process can always be killed, cannot take the server down,
 * and gives back all the memory that a large file took.
 */
export async function runInWorker(job: CollectJob, options: WorkerOptions = {}): Promise<Outcome> {
  const { signal, turnToParse, command = ownCommand(), deadlineMs = RUN_DEADLINE } = options;
  const deadline = deadlineMs === null ? new AbortController().signal : AbortSignal.timeout(deadlineMs);
  const worker = Bun.spawn([...command, WORKER_ARGUMENT], {
    env: { ...process.env, ...BATCH_GC_SETTINGS },
    stdin: 'pipe',
    stdout: 'pipe',
    stderr: 'inherit',
    signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    killSignal: 'SIGKILL',
    // Its own process group, so that Ctrl-C reaches only the server, which then stops it.
    detached: true,
  });
  // The pipe stays open: its end tells the worker that the server is gone.
  const tell = (line: string): Promise<unknown> =>
    ignoringClosedPipe(() => Promise.all([worker.stdin.write(`${line}\n`), worker.stdin.flush()]));
  await tell(JSON.stringify(job));
  let report = '';
  for await (const line of createInterface({ input: Readable.from(worker.stdout) })) {
    // Not awaited, because the worker may be killed before its turn comes.
    if (line === READY_TO_PARSE) void Promise.resolve(turnToParse?.()).then(() => tell('go'));
    else report = line;
  }
  const exitCode = await worker.exited;
  await ignoringClosedPipe(() => worker.stdin.end());
  if (exitCode === 0) return JSON.parse(report);
  if (deadlineMs !== null && deadline.aborted)
    throw new Error(`The run was stopped after ${describeDuration(deadlineMs)}.`);
  throw new Error(`The collecting process ended early (${worker.signalCode ?? `exit code ${exitCode}`}).`);
}
