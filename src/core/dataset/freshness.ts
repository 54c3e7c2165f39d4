import { describeDuration, toIso } from '../../lib/time/time.ts';
import { CLOCK_TOLERANCE } from '../ports/clock.ts';
import type { Source } from './dataset.ts';
import type { DatasetState, Origin } from './status.ts';

/** One accepted run of a source. */
export interface Version {
  readonly hash: string;
  /** Which of its dataset's schemas the content has, counted from 1. */
  readonly shape: number;
  readonly fetchedAt: number;
  /** Set where the run took kept replies: when the oldest of them was fetched. */
  readonly reusedFrom?: number | null;
  readonly observedAt: number | null;
  readonly origin: Origin;
  readonly rowCount: number;
  readonly missing: string | null;
  readonly note: string | null;
}

export interface Verdict {
  readonly state: DatasetState;
  readonly reason?: string;
}

/** What a version's age is counted from. */
export function oldestReplyAt({ fetchedAt, reusedFrom }: Version): number {
  return Math.min(reusedFrom ?? fetchedAt, fetchedAt);
}

/** Two clocks: the fetch time shows that our collector lives, and the newest date inside that the provider does. */
export function judgeVersion(source: Source, version: Version, at: number): Verdict {
  const { maxFetchAge, maxContentAge } = source;
  if (version.fetchedAt > at + CLOCK_TOLERANCE) {
    return {
      state: 'stale',
      reason: "Its fetch is dated in the future, so its age is unknown. Check this machine's clock.",
    };
  }
  if (at - oldestReplyAt(version) > maxFetchAge) {
    return { state: 'stale', reason: `Last fetched more than ${describeDuration(maxFetchAge)} ago.` };
  }
  const { observedAt } = version;
  const allowedAge = typeof maxContentAge === 'function' ? maxContentAge(observedAt ?? at) : maxContentAge;
  if (allowedAge !== undefined && observedAt !== null && at - observedAt > allowedAge) {
    return { state: 'stale', reason: `The provider has published nothing since ${toIso(observedAt)}.` };
  }
  if (version.missing !== null) return { state: 'partial' };
  return { state: version.rowCount === 0 ? 'empty' : 'ok' };
}
