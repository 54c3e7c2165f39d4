import type { Limits } from '../../core/operation/plans.ts';
import { memoisedLast } from '../../lib/memo.ts';
import { utcDay } from '../../lib/time/time.ts';
import type { Sql } from './sql.ts';

export interface Usage {
  readonly used: number;
  readonly windows: number;
  /** The calls in the latest window. */
  readonly windowCalls: number;
  readonly lastAt: number;
}

const UNUSED: Usage = { used: 0, windows: 0, windowCalls: 0, lastAt: 0 };
const NO_LIMIT = Number.MAX_SAFE_INTEGER;
const dayAt = memoisedLast(utcDay);

/** Each caller's metered calls in a UTC day. */
export class Allowances {
  constructor(private readonly sql: Sql) {}

  /** Gives the day's calls with this one, or undefined if it would pass a limit. */
  reserve(caller: string, now: number, { daily, windows }: Limits): Promise<number | undefined> {
    if (daily === 0 || windows === 0) return Promise.resolve(undefined);
    return this.sql.counters.reserve({
      caller,
      day: dayAt(now),
      at: now,
      daily: daily ?? NO_LIMIT,
      windows: windows ?? NO_LIMIT,
    });
  }

  /** A window whose only call is given back is given back too. */
  async release(caller: string, reservedAt: number): Promise<void> {
    await this.sql.run(
      `UPDATE allowances SET
         used = used - 1,
         windows = windows - CASE WHEN window_calls = 1 THEN 1 ELSE 0 END,
         window_calls = CASE WHEN window_calls > 0 THEN window_calls - 1 ELSE 0 END
       WHERE caller = ? AND day = ? AND used > 0`,
      caller,
      utcDay(reservedAt),
    );
  }

  async usage(caller: string, now: number): Promise<Usage> {
    await this.sql.counters.settle?.(caller);
    const usage = await this.sql.first<Usage>(
      'SELECT used, windows, window_calls AS "windowCalls", last_at AS "lastAt" FROM allowances WHERE caller = ? AND day = ?',
      caller,
      utcDay(now),
    );
    return usage ?? UNUSED;
  }
}
