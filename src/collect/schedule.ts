import { isCollectable, type Source } from '../core/dataset.ts';
import { CLOCK_TOLERANCE } from '../core/freshness.ts';
import { type ProviderChoice, standingOf } from '../core/provider.ts';
import { DAY, HOUR, MINUTE } from '../lib/time.ts';
import type { DataStore } from '../store/data-store.ts';
import type { NotAccepted } from './publish.ts';

const FIRST_RETRY = MINUTE;
const LONGEST_RETRY = HOUR;

/** 1, 2, 4… minutes, up to an hour. */
function backoff(failures: number): number {
  return Math.min(FIRST_RETRY * 2 ** (failures - 1), LONGEST_RETRY);
}

export function isScheduled(source: Source, choice: ProviderChoice): boolean {
  return isCollectable(source) && standingOf(source, choice).status === 'on';
}

export function makeDue(store: DataStore, source: Source, now: number): void {
  store.write(() => {
    const { failures = 0, failedAt = null, error = null } = store.setbacks.of(source.id) ?? {};
    store.setbacks.set(source.id, { failures, retryAt: now, failedAt, error });
  });
}

/** Follows from what is stored, so the schedule and the backoff outlast a restart. */
export function nextRunAt(store: DataStore, source: Source, now: number): number {
  const retryAt = store.setbacks.of(source.id)?.retryAt;
  // No wait is longer than a day; one that seems so is left from a clock that was set back.
  if (retryAt !== undefined) return retryAt - now > DAY ? now : retryAt;
  const version = store.snapshots.versionAt(source.id, now);
  // A version from the future reads as stale until a run takes its place.
  if (!version || store.snapshots.hasVersionAfter(source.id, now + CLOCK_TOLERANCE)) return 0;
  return version.fetchedAt + (version.missing === null ? source.every : Math.min(source.every, LONGEST_RETRY));
}

/** Counts a run as failed before it starts, so that one which crashes the process is backed off too. Success clears it. */
export function recordStart(store: DataStore, source: Source, now: number): void {
  store.write(() => {
    const { failures = 0, failedAt = null, error = null } = store.setbacks.of(source.id) ?? {};
    store.setbacks.set(source.id, { failures: failures + 1, retryAt: now + backoff(failures + 1), failedAt, error });
  });
}

export function recordFailure(store: DataStore, source: Source, outcome: NotAccepted, now: number): void {
  store.write(() => {
    const failures = store.setbacks.of(source.id)?.failures ?? 1;
    const retryAt = Math.max(now + backoff(failures), outcome.retryAt ?? 0);
    store.setbacks.set(source.id, { failures, retryAt, failedAt: now, error: outcome.error });
  });
}
