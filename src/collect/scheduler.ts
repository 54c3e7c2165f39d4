import type { Clock } from '../core/clock.ts';
import type { Source } from '../core/dataset.ts';
import { messageOf } from '../core/errors.ts';
import type { Log } from '../core/log.ts';
import { MINUTE, SECOND } from '../lib/time.ts';
import type { DataStore } from '../store/data-store.ts';
import { isAccepted, type Outcome } from './publish.ts';
import { nextRunAt, recordFailure } from './schedule.ts';

const TICK = SECOND;
const MAX_RUNNING = 3;
/** Holds even when a full disk keeps a failure from being stored. */
const MIN_GAP = MINUTE / 2;

export interface SchedulerOptions {
  readonly store: DataStore;
  readonly sources: readonly Source[];
  /** Rejects if the run could not report an outcome itself, as when its worker crashed. */
  readonly run: (source: Source, signal: AbortSignal) => Promise<Outcome>;
  readonly clock: Clock;
  readonly log: Log;
}

/** Starts each source when it is due: the longest overdue first, and one at a time for each provider. */
export class Scheduler {
  private readonly running = new Map<Source, Promise<void>>();
  private readonly lastStart = new Map<Source, number>();
  private readonly stopping = new AbortController();
  private roomy = new AbortController();
  private timer: Timer | undefined;

  constructor(private readonly options: SchedulerOptions) {}

  start(): void {
    this.timer = setInterval(() => this.tick(), TICK);
    this.tick();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.stopping.abort();
    await this.idle();
  }

  async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running.values());
  }

  /** Aborted when a large source starts, or already if one is running. Other work that needs much memory gives way to it. */
  get whileRoomy(): AbortSignal {
    return this.roomy.signal;
  }

  tick(): void {
    if (this.stopping.signal.aborted) return;
    try {
      for (const source of this.dueSources()) {
        // A run that began during an import could store nothing, and would count as a failure.
        if (this.hasRoomFor(source) && !this.options.store.isLocked()) this.launch(source);
      }
    } catch (error) {
      this.options.log.error({ error: messageOf(error) }, 'the schedule cannot be read');
    }
  }

  /** A stream runs for days, so it takes none of the places. */
  private hasRoomFor(source: Source): boolean {
    if (source.stream) return !this.running.has(source);
    if (source.isLarge && this.whileRoomy.aborted) return false;
    const fetching = [...this.running.keys()].filter(({ stream }) => !stream);
    return fetching.length < MAX_RUNNING && fetching.every(({ provider }) => provider.id !== source.provider.id);
  }

  private dueSources(): Source[] {
    const { store, sources, clock } = this.options;
    const now = clock();
    return sources
      .filter((source) => Math.abs(now - (this.lastStart.get(source) ?? 0)) >= MIN_GAP)
      .map((source) => ({ source, dueAt: nextRunAt(store, source, now) }))
      .filter(({ dueAt }) => dueAt <= now)
      .toSorted((a, b) => a.dueAt - b.dueAt)
      .map(({ source }) => source);
  }

  private launch(source: Source): void {
    this.lastStart.set(source, this.options.clock());
    if (source.isLarge) this.roomy.abort();
    const finished = this.supervise(source)
      .catch((error) =>
        this.options.log.error({ source: source.id, error: messageOf(error) }, 'a failure cannot be stored'),
      )
      .finally(() => {
        this.running.delete(source);
        if (source.isLarge) this.roomy = new AbortController();
        this.tick();
      });
    this.running.set(source, finished);
  }

  private async supervise(source: Source): Promise<void> {
    const { store, run, clock, log } = this.options;
    const began = performance.now();
    try {
      const outcome = await run(source, this.stopping.signal);
      const fields = { source: source.id, ms: Math.round(performance.now() - began), ...outcome };
      if (isAccepted(outcome)) log.info(fields, 'collected');
      else log.warn(fields, 'not collected; the last good data stays');
    } catch (error) {
      if (this.stopping.signal.aborted) return;
      log.error({ source: source.id, error: messageOf(error) }, 'not collected; the last good data stays');
      const outcome = { status: 'failed', error: messageOf(error) } as const;
      await store.writeWhenFree(() => recordFailure(store, source, outcome, clock()), this.stopping.signal);
    }
  }
}
