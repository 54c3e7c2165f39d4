import { LRUCache } from 'lru-cache';
import type { RateLimitState } from '../../core/errors.ts';
import { MINUTE, SECOND } from '../../lib/time/time.ts';

const MAX_SUBJECTS = 50_000;

/** A sliding window: no stretch of `windowMs` holds more than the limit. Refused requests do not count. */
export class RateLimiter {
  private readonly admitted = new LRUCache<string, number[]>({ maxSize: MAX_SUBJECTS, sizeCalculation: () => 1 });

  constructor(
    private readonly windowMs = MINUTE,
    /** Must not jump when the wall clock is set. */
    private readonly monotonicNow: () => number = () => performance.now(),
  ) {}

  /** Counts one request, or says when the next may come. */
  exceeded(subject: string, limit: number | null): RateLimitState | undefined {
    if (limit === null || limit === Number.POSITIVE_INFINITY) return undefined;
    const now = this.monotonicNow();
    const times = this.admitted.get(subject) ?? [];
    while ((times[0] ?? now) <= now - this.windowMs) times.shift();
    if (times.length < limit) {
      times.push(now);
      this.admitted.set(subject, times);
      return undefined;
    }
    const freeAt = (times[times.length - limit] ?? now) + this.windowMs;
    return {
      limit,
      windowSeconds: this.windowMs / SECOND,
      retryAfterSeconds: Math.max(1, Math.ceil((freeAt - now) / SECOND)),
    };
  }

  /** Takes back the latest request that was counted. */
  forgive(subject: string): void {
    this.admitted.get(subject)?.pop();
  }
}
