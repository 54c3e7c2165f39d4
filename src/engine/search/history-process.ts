import type { Subprocess } from 'bun';
import { messageOf } from '../../core/errors.ts';
import { noSentenceModel, type SentenceModel, type SentenceVectors } from '../../core/ports/embedder.ts';
import type { LedgerScope, SearchQuery, SearchResult } from '../../core/ports/history.ts';
import { MINUTE, SECOND } from '../../lib/time/time.ts';
import type { SharedDatabase } from '../../store/postgres/replica.ts';
import { BATCH_GC_SETTINGS, GC_SETTINGS } from '../collect/gc-settings.ts';
import { ownCommand } from '../collect/worker-process.ts';
import { locateSentenceModel, type ModelChoice } from './model.ts';

/** The first argument that makes the program this worker. */
export const HISTORY_WORKER_ARGUMENT = 'internal-memory';
/** Has its setup as JSON. Other users of the machine could read an argument, and the database's password in it. */
export const HISTORY_WORKER_VARIABLE = 'WORLDMONITOR_HISTORY_WORKER';
/** After a search it holds the index, which is slower to load than the model alone. */
const IDLE_LIFE = { afterSearch: 10 * MINUTE, otherwise: 20 * SECOND };

export interface HistoryWorkerSetup {
  readonly dataDirPath: string;
  readonly shared?: SharedDatabase;
  readonly model: ModelChoice;
  /** How long a search may first spend on embedding what is waiting. */
  readonly catchUpMs?: number;
  readonly isBackground?: boolean;
}

export interface HistoryJobs {
  search(scope: LedgerScope, query: SearchQuery): Promise<SearchResult>;
  /** Gives the count. Only with `mayReplace` does it drop the vectors of another model, which may be hours of work. */
  embed(forMs: number, mayReplace: boolean): Promise<number>;
  vectorsOf(texts: readonly string[]): Promise<SentenceVectors>;
  /** Gives whether more remains. */
  takeSeriesBacklog(forMs: number): Promise<boolean>;
  prune(): Promise<{ entries: number; versions: number }>;
}

export interface JobRequest {
  readonly id: number;
  readonly job: keyof HistoryJobs;
  readonly args: unknown[];
}

export type JobReply = { readonly id: number } & ({ readonly result: unknown } | { readonly error: string });

interface Worker {
  readonly process: Subprocess;
  readonly waiting: Map<number, PromiseWithResolvers<unknown>>;
}

/** A process for work that would block the server. It starts when first asked, and ends when idle, giving its memory back. */
export class HistoryProcess {
  private worker: Worker | undefined;
  private idleTimer: Timer | undefined;
  private lastId = 0;
  private searchedAt = Number.NEGATIVE_INFINITY;

  /** Where there is no model, the worker is not started. */
  readonly sentenceModel: SentenceModel = {
    vectorsOf: (texts) => {
      const place = locateSentenceModel(this.setup.model, this.setup.dataDirPath);
      if ('absence' in place) return noSentenceModel(place.absence).vectorsOf(texts);
      return this.ask('vectorsOf', texts).catch((error) => noSentenceModel(messageOf(error)).vectorsOf(texts));
    },
  };

  constructor(private readonly setup: HistoryWorkerSetup) {}

  async ask<CollectJob extends keyof HistoryJobs>(
    job: CollectJob,
    ...args: Parameters<HistoryJobs[CollectJob]>
  ): Promise<Awaited<ReturnType<HistoryJobs[CollectJob]>>> {
    clearTimeout(this.idleTimer);
    this.worker ??= this.start();
    const { process, waiting } = this.worker;
    const [id, reply] = [++this.lastId, Promise.withResolvers<unknown>()];
    try {
      process.ref();
      process.send({ id, job, args } satisfies JobRequest);
      waiting.set(id, reply);
      return (await reply.promise) as Awaited<ReturnType<HistoryJobs[CollectJob]>>;
    } finally {
      waiting.delete(id);
      if (job === 'search') this.searchedAt = performance.now();
      if (waiting.size === 0 && this.worker?.process === process) {
        process.unref();
        const life = Math.max(IDLE_LIFE.otherwise, this.searchedAt + IDLE_LIFE.afterSearch - performance.now());
        this.idleTimer = setTimeout(() => this.close(), life).unref();
      }
    }
  }

  /** For work that needs much memory: it ends now if it is idle and holds only the model. */
  giveWay(): void {
    const holdsIndex = performance.now() - this.searchedAt < IDLE_LIFE.afterSearch;
    if (this.worker?.waiting.size === 0 && !holdsIndex) this.close();
  }

  close(): void {
    clearTimeout(this.idleTimer);
    this.worker?.process.kill('SIGKILL');
    this.worker = undefined;
  }

  private start(): Worker {
    const waiting: Worker['waiting'] = new Map();
    const process = Bun.spawn([...ownCommand(), HISTORY_WORKER_ARGUMENT], {
      env: {
        ...Bun.env,
        ...(this.setup.isBackground ? BATCH_GC_SETTINGS : GC_SETTINGS),
        [HISTORY_WORKER_VARIABLE]: JSON.stringify(this.setup),
      },
      stdio: ['ignore', 'ignore', 'inherit'],
      // Its own process group, so that Ctrl-C reaches only the server, which then stops it.
      detached: true,
      ipc(reply: JobReply) {
        if ('error' in reply) waiting.get(reply.id)?.reject(new Error(reply.error));
        else waiting.get(reply.id)?.resolve(reply.result);
      },
      onExit: (ended, code, signal) => {
        if (this.worker?.process === ended) this.worker = undefined;
        for (const { reject } of waiting.values())
          reject(new Error(`The history worker ended early (${code ?? signal}).`));
      },
    });
    return { process, waiting };
  }
}
