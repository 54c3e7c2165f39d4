import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../../core/ports/log.ts';
import type { Scheduler } from '../../engine/collect/scheduler.ts';
import { MemoryProcess, type MemoryWorkerSetup } from '../../engine/search/history-process.ts';
import { defaultModelFolder, locateModel } from '../../engine/search/model.ts';
import { HOUR, MINUTE, SECOND } from '../../lib/time/time.ts';
import { DEFAULT_MODEL, pullModel } from '../../outbound/models/model-hub.ts';
import type { Installation } from '../context.ts';
import { type Duty, repeating } from './job.ts';

/** A worker notices only between turns that the server is gone. */
const EMBEDDING_TURN = 5 * SECOND;
const EMBEDDING_RETRY = 2 * MINUTE;

/** Who else works on the folder. */
interface Company {
  readonly isGuest: boolean;
  readonly scheduler: Pick<Scheduler, 'whileRoomy'> | undefined;
}

export function workerSetup({ folder, model = {} }: Installation): MemoryWorkerSetup {
  return { folder: folder.path, model };
}

function hasModel({ folder, model = {} }: Installation): boolean {
  return !('absence' in locateModel(model, folder.path));
}

async function inWorker<T>(
  installation: Installation,
  signal: AbortSignal,
  use: (worker: MemoryProcess) => Promise<T>,
): Promise<T> {
  const worker = new MemoryProcess({ ...workerSetup(installation), isBackground: true });
  const close = (): void => worker.close();
  signal.addEventListener('abort', close);
  try {
    return await use(worker);
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

function pulling(installation: Installation, log: Log): Duty {
  return repeating('model download', HOUR, log, async (signal) => {
    if (hasModel(installation)) return;
    await sleep(2 * SECOND, undefined, { signal });
    await pullModel(defaultModelFolder(installation.folder.path), { mirror: installation.routing.mirror, signal });
    log.info({ model: DEFAULT_MODEL.name }, 'model downloaded');
  });
}

function embedding(installation: Installation, { isGuest, scheduler }: Company, log: Log): Duty {
  let [embeddedThrough, retryAt] = [0, 0];
  return repeating('embedding', 20 * SECOND, log, async (stopping) => {
    const signal = scheduler ? AbortSignal.any([stopping, scheduler.whileRoomy]) : stopping;
    const lastSeq = installation.folder.data.ledger.lastSeq();
    if (signal.aborted || lastSeq === embeddedThrough || Date.now() < retryAt || !hasModel(installation)) return;
    if (installation.folder.data.isLocked()) return;
    try {
      await inWorker(installation, signal, async (worker) => {
        while ((await worker.ask('embed', EMBEDDING_TURN, !isGuest)) > 0) {
          signal.throwIfAborted();
          log.debug({}, 'embedding');
        }
      });
      embeddedThrough = lastSeq;
    } catch (error) {
      if (signal.aborted) return;
      retryAt = Date.now() + EMBEDDING_RETRY;
      throw error;
    }
  });
}

function pruning(installation: Installation, log: Log): Duty {
  return repeating('pruning', 3 * HOUR, log, async (signal) => {
    // The first minute after a start belongs to the collectors.
    await sleep(MINUTE, undefined, { signal });
    const pruned = await inWorker(installation, signal, (worker) => worker.ask('prune'));
    if (pruned.entries + pruned.versions > 0) log.info(pruned, 'pruned');
  });
}

/** Fetching the model, embedding new records and pruning old ones. A guest keeps to the server's model and retention. */
export function memoryDuties(installation: Installation, company: Company, log: Log): Duty[] {
  const { folder, routing, model } = installation;
  return [
    embedding(installation, company, log),
    ...(folder.isDemo ? [] : [pruning(installation, log)]),
    ...(folder.isDemo || routing.offline || model?.model ? [] : [pulling(installation, log)]),
  ];
}
