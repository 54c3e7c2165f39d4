import type { Document } from '../../core/dataset/document.ts';
import type { ProviderChoice } from '../../core/dataset/provider.ts';
import { ApiError, InputError } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { Receipt } from '../../core/ports/screenings.ts';
import type {
  ExportFormat,
  FileChoices,
  FilePreview,
  FileScreener,
  Progress,
  Review,
  ReviewQuery,
} from '../../core/screening/files.ts';
import { GC_SETTINGS } from '../../engine/collect/gc-settings.ts';
import { ownCommand, SCREENING_WORKER_ARGUMENT } from '../../engine/collect/worker-process.ts';
import { oneAtATime } from '../../lib/time/pacing.ts';
import { describeDuration, MINUTE } from '../../lib/time/time.ts';
import type { SharedDatabase } from '../../store/postgres/replica.ts';
import { type AppContext, choiceOf } from '../context.ts';

/** Each holds its upload in memory while it waits. */
const MOST_WAITING = 6;
const DEADLINES = { preview: MINUTE, export: 1.5 * MINUTE, record: 15 * MINUTE };

export type ScreeningTask =
  | { readonly kind: 'preview'; readonly file: Document }
  | { readonly kind: 'record'; readonly file: Document; readonly choices: FileChoices; readonly caller: Caller }
  | { readonly kind: 'export'; readonly receipt: string; readonly format: ExportFormat; readonly caller: Caller };

export interface ScreeningJob {
  readonly task: ScreeningTask;
  readonly dataDirPath: string;
  readonly shared?: SharedDatabase;
  readonly choice: ProviderChoice;
  readonly offline: boolean;
  /** The server's time, which the worker's clock starts from. */
  readonly now: number;
}

export type ScreeningReply =
  | { readonly progress: Parameters<Progress> }
  | { readonly result: unknown }
  | { readonly refusal: string }
  | { readonly fault: string };

/** One piece of work at a time, with a quick refusal once too many wait. */
function shortQueue(): <T>(work: () => Promise<T>) => Promise<T> {
  const inTurn = oneAtATime();
  let waiting = 0;
  return async (work) => {
    if (waiting >= MOST_WAITING)
      throw new ApiError('too-fast', 'The server is busy with other files. Try again in a minute.');
    waiting++;
    return inTurn(work).finally(() => waiting--);
  };
}

/** For the server. Each file is read, screened or written in a process of its own, so that none can stall a request. */
export class WorkerScreener implements FileScreener {
  private readonly screenings = shortQueue();
  /** Apart, so that they never wait for a long screening. */
  private readonly shortTasks = shortQueue();

  constructor(
    private readonly app: AppContext,
    private readonly local: Pick<FileScreener, 'review'>,
  ) {}

  /** One page is little work, and needs the lists that the server has loaded anyway. */
  review(query: ReviewQuery, caller: Caller): Promise<Review> {
    return this.local.review(query, caller);
  }

  preview(file: Document): Promise<FilePreview> {
    return this.shortTasks(() => this.run({ kind: 'preview', file }));
  }

  record(file: Document, choices: FileChoices, caller: Caller, onProgress: Progress): Promise<Receipt> {
    return this.screenings(() => this.run({ kind: 'record', file, choices, caller }, onProgress));
  }

  export(receipt: string, format: ExportFormat, caller: Caller): Promise<Uint8Array | string> {
    return this.shortTasks(() => this.run({ kind: 'export', receipt, format, caller }));
  }

  private async run<T>(task: ScreeningTask, onProgress?: Progress): Promise<T> {
    const { dataDir, routing, clock } = this.app;
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const deadline = AbortSignal.timeout(DEADLINES[task.kind]);
    const worker = Bun.spawn([...ownCommand(), SCREENING_WORKER_ARGUMENT], {
      env: { ...Bun.env, ...GC_SETTINGS },
      stdio: ['ignore', 'ignore', 'inherit'],
      signal: deadline,
      killSignal: 'SIGKILL',
      ipc(reply: ScreeningReply) {
        if ('progress' in reply) onProgress?.(...reply.progress);
        else if ('result' in reply) resolve(reply.result as T);
        else reject('refusal' in reply ? new InputError(reply.refusal) : new Error(reply.fault));
      },
      onExit(_, code, signal) {
        const tooLong = new InputError(`The file took over ${describeDuration(DEADLINES[task.kind])}. Split it.`);
        reject(deadline.aborted ? tooLong : new Error(`The screening worker ended early (${code ?? signal}).`));
      },
    });
    const choice = choiceOf(this.app);
    const job = {
      task,
      dataDirPath: dataDir.path,
      shared: dataDir.shared,
      choice: { ...choice, keys: { ...choice.keys } },
      offline: routing.offline,
      now: clock(),
    };
    worker.send(job satisfies ScreeningJob);
    return promise.finally(() => worker.kill('SIGKILL'));
  }
}
