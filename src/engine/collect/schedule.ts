import { isCollectable, type Source } from '../../core/dataset/dataset.ts';
import { oldestReplyAt } from '../../core/dataset/freshness.ts';
import { type ProviderChoice, providerStateOf } from '../../core/dataset/provider.ts';
import type { ProviderError } from '../../core/errors.ts';
import { CLOCK_TOLERANCE } from '../../core/ports/clock.ts';
import { DAY, HOUR, MINUTE } from '../../lib/time/time.ts';
import type { DataStore } from '../../store/data-store.ts';
import type { NotAccepted } from './publish.ts';

const FIRST_RETRY = MINUTE;
const FIRST_RETRY_OF_PARTS = 5 * MINUTE;
const LONGEST_RETRY = HOUR;

/** Doubles, up to an hour. */
function backoff(failures: number, first = FIRST_RETRY): number {
  return Math.min(first * 2 ** (failures - 1), LONGEST_RETRY);
}

export function isScheduled(source: Source, choice: ProviderChoice): boolean {
  return isCollectable(source) && providerStateOf(source, choice).status === 'on';
}

/** Asks for a whole run that begins after now, so one that is under way does not count. */
export function makeDue(store: DataStore, source: Source, now: number): void {
  store.write(() => store.nextRuns.update(source.id, { askedAt: now }));
}

export interface PlannedRun {
  readonly at: number;
  /** `missing`: it asks only for the parts that the last run lacked. */
  readonly kind: 'asked' | 'whole' | 'missing';
  /** Of the runs just before it. */
  readonly failures: number;
}

/** Follows from what is stored, so the schedule and the backoff outlast a restart. */
export function plannedRun(store: DataStore, source: Source, now: number): PlannedRun {
  const { askedAt, retryAt } = store.nextRuns.of(source.id);
  if (askedAt !== null) return { at: askedAt, kind: 'asked', failures: 0 };
  const sourceFailure = store.sourceFailures.of(source.id);
  // No wait is longer than a day; one that seems so is left from a clock that was set back.
  if (sourceFailure)
    return {
      at: sourceFailure.retryAt - now > DAY ? now : sourceFailure.retryAt,
      kind: 'whole',
      failures: sourceFailure.failures,
    };
  const version = store.snapshots.versionAt(source.id, now);
  // A version from the future reads as stale until a run takes its place.
  if (!version || store.snapshots.hasVersionAfter(source.id, now + CLOCK_TOLERANCE))
    return { at: now, kind: 'whole', failures: 0 };
  const wholeAt = oldestReplyAt(version) + source.every;
  const isWorthIt = retryAt !== null && version.origin === 'live' && Math.max(retryAt, now) + MINUTE < wholeAt;
  return isWorthIt ? { at: retryAt, kind: 'missing', failures: 0 } : { at: wholeAt, kind: 'whole', failures: 0 };
}

/** Counts a run as failed before it starts, so that one which crashes the process is backed off too. Success clears it. */
export function recordStart(store: DataStore, source: Source, now: number): void {
  store.write(() => {
    const { failures = 0, failedAt = null, error = null } = store.sourceFailures.of(source.id) ?? {};
    store.sourceFailures.set(source.id, {
      failures: failures + 1,
      retryAt: now + backoff(failures + 1),
      failedAt,
      error,
    });
    store.nextRuns.update(source.id, { askedAt: null, retryAt: null });
  });
}

export function recordFailure(store: DataStore, source: Source, outcome: NotAccepted, now: number): void {
  store.write(() => {
    const failures = store.sourceFailures.of(source.id)?.failures ?? 1;
    const retryAt = Math.max(now + backoff(failures), outcome.retryAt ?? 0);
    store.sourceFailures.set(source.id, { failures, retryAt, failedAt: now, error: outcome.error });
  });
}

/** After 5, 10, 20… minutes, `retries` counting from 0. A part that is gone or forbidden waits the whole hour. */
export function retryTimeOf(failures: readonly ProviderError[], retries: number, now: number): number {
  const times = failures.map(({ details: { status = 500, retryAt = 0 } }) => {
    const mayPass = status >= 500 || status === 408 || status === 429;
    return Math.max(retryAt, now + (mayPass ? backoff(retries + 1, FIRST_RETRY_OF_PARTS) : LONGEST_RETRY));
  });
  return Math.min(...times);
}
