import type { Source } from '../../core/dataset/dataset.ts';
import { messageOf } from '../../core/errors.ts';
import type { Clock } from '../../core/ports/clock.ts';
import type { Log } from '../../core/ports/log.ts';
import { MINUTE, SECOND } from '../../lib/time/time.ts';
import type { DataStore } from '../../store/data-store.ts';
import {
  type ActiveRun,
  areMany,
  byPriority,
  type Candidate,
  isCrowded,
  isHeavy,
  mayParse,
  mayStart,
} from './concurrency.ts';
import { isAccepted, type Outcome } from './publish.ts';
import { plannedRun, recordFailure } from './schedule.ts';

const TICK = SECOND;
/** Holds even when a full disk keeps a failure from being stored. */
const MIN_GAP = MINUTE / 2;

export interface RunControl {
  readonly signal: AbortSignal;
  /** To be awaited between fetching and parsing. */
  readonly turnToParse: () => Promise<void>;
}

export interface SchedulerOptions {
  readonly store: DataStore;
  /** Asked at every tick, because the operator may add and remove sources. */
  readonly sources: () => readonly Source[];
  /** Rejects if the run could not report an outcome itself, as when its worker crashed. */
  readonly run: (source: Source, control: RunControl) => Promise<Outcome>;
  /** Called before a heavy run parses. */
  readonly makeRoom?: () => void;
  readonly clock: Clock;
  readonly log: Log;
}

interface Run extends ActiveRun {
  phase: ActiveRun['phase'];
  since: number;
  readonly turn: PromiseWithResolvers<void>;
  readonly ending: AbortController;
  readonly finished: PromiseWithResolvers<void>;
}

/** Starts each source when it is due and `concurrency.ts` has room for it. */
export class Scheduler {
  private readonly running = new Map<string, Run>();
  private readonly lastRuns = new Map<string, { readonly plan: ActiveRun['plan']; readonly startedAt: number }>();
  private roomy = new AbortController();
  private manySince: number | undefined;
  private isStopped = false;
  private timer: Timer | undefined;

  constructor(private readonly options: SchedulerOptions) {}

  start(): void {
    this.timer = setInterval(() => this.tick(), TICK);
    this.tick();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.isStopped = true;
    for (const { ending } of this.running.values()) ending.abort();
    await this.idle();
  }

  async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running.values().map(({ finished }) => finished.promise));
  }

  /** Aborted when the runs take much memory, or already if they do. Other work that needs much then gives way. */
  get untilCrowded(): AbortSignal {
    return this.roomy.signal;
  }

  tick(): void {
    if (this.isStopped) return;
    const { store, sources, clock, log } = this.options;
    this.giveTurns();
    try {
      const now = clock();
      const candidates = store.readTogether(() =>
        sources().map((source) => ({ source, plan: plannedRun(store, source, now) })),
      );
      this.endOutdated(candidates);
      for (const candidate of candidates.filter((one) => this.isDue(one, now)).sort(byPriority)) {
        const hasRoom = candidate.source.stream !== undefined || mayStart(candidate, this.activeRuns(), now);
        // A run that began during an import could store nothing, and would count as a failure.
        if (hasRoom && !store.isLocked()) this.launch(candidate, now);
      }
    } catch (error) {
      log.error({ error: messageOf(error) }, 'the schedule cannot be read');
    }
    this.noteCrowding();
  }

  /** A stream runs for days, so it takes none of the places. */
  private activeRuns(): Run[] {
    return [...this.running.values()].filter(({ source }) => !source.stream);
  }

  private giveTurns(): void {
    const [active, now] = [this.activeRuns(), this.options.clock()];
    for (const run of active.filter(({ phase }) => phase === 'ready').sort(byPriority)) {
      if (!mayParse(run, active, now)) continue;
      [run.phase, run.since] = ['parsing', now];
      this.noteCrowding();
      if (isHeavy(run)) this.options.makeRoom?.();
      run.turn.resolve();
    }
  }

  private noteCrowding(): void {
    const [active, now] = [this.activeRuns(), this.options.clock()];
    this.manySince = areMany(active) ? (this.manySince ?? now) : undefined;
    if (isCrowded(active, Math.abs(now - (this.manySince ?? now)))) this.roomy.abort();
    else if (this.roomy.signal.aborted) this.roomy = new AbortController();
  }

  /** Whether the operator has asked for a run since the last one was started. */
  private isAskedAnew({ source, plan }: Candidate): boolean {
    const last = this.lastRuns.get(source.id);
    return plan.kind === 'asked' && (last?.plan.kind !== 'asked' || last.plan.at !== plan.at);
  }

  /** Ends the run of a source that was removed, and a stream that was asked to run, which then connects again. */
  private endOutdated(candidates: readonly Candidate[]): void {
    for (const { source, ending } of this.running.values()) {
      const candidate = candidates.find((one) => one.source.id === source.id);
      if (!candidate || (source.stream && this.isAskedAnew(candidate))) ending.abort();
    }
  }

  private isDue(candidate: Candidate, now: number): boolean {
    const { source, plan } = candidate;
    if ((plan.at > now && plan.kind !== 'asked') || this.running.has(source.id)) return false;
    return this.isAskedAnew(candidate) || Math.abs(now - (this.lastRuns.get(source.id)?.startedAt ?? 0)) >= MIN_GAP;
  }

  private launch({ source, plan }: Candidate, startedAt: number): void {
    const [turn, finished] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const run: Run = {
      source,
      plan,
      phase: 'fetching',
      since: startedAt,
      turn,
      finished,
      ending: new AbortController(),
    };
    this.running.set(source.id, run);
    this.lastRuns.set(source.id, { plan, startedAt });
    void this.supervise(run)
      .catch((error) =>
        this.options.log.error({ source: source.id, error: messageOf(error) }, 'a failure cannot be stored'),
      )
      .finally(() => {
        this.running.delete(source.id);
        this.tick();
        finished.resolve();
      });
  }

  private async supervise(run: Run): Promise<void> {
    const { store, clock, log } = this.options;
    const { source, ending, turn } = run;
    const turnToParse = (): Promise<void> => {
      [run.phase, run.since] = ['ready', clock()];
      this.giveTurns();
      return turn.promise;
    };
    const began = performance.now();
    try {
      const outcome = await this.options.run(source, { signal: ending.signal, turnToParse });
      const fields = { source: source.id, ms: Math.round(performance.now() - began), ...outcome };
      if (isAccepted(outcome)) log.info(fields, 'collected');
      else log.warn(fields, 'not collected; the last good data stays');
    } catch (error) {
      if (ending.signal.aborted) return;
      log.error({ source: source.id, error: messageOf(error) }, 'not collected; the last good data stays');
      const outcome = { status: 'failed', error: messageOf(error) } as const;
      await store.writeWhenFree(() => recordFailure(store, source, outcome, clock()), ending.signal);
    }
  }
}
