import type { Database } from 'bun:sqlite';
import { MINUTE } from '../../lib/time/time.ts';
import { LocalRateLimiter, type RateLimiter } from './rate-limiter.ts';

/** A window closes after this long without a call. */
export const WINDOW_IDLE_GAP = 15 * MINUTE;

/** One call, and the most calls and windows that its caller may have in the day. */
export interface Reservation {
  readonly caller: string;
  readonly day: string;
  readonly at: number;
  readonly daily: number;
  readonly windows: number;
}

/** What every request counts. It is too frequent for a write of its own, so each database has its own way. */
export interface Counters {
  /** Gives the day's calls with this one, once that is committed, or undefined if it would pass a limit. */
  reserve(reservation: Reservation): Promise<number | undefined>;
  /** Gives back any of the caller's calls that this process has counted before they came. */
  settle?(caller: string): Promise<void>;
  /** Nodes share the counts of limiters that have the same name. */
  rateLimiter(name: string, windowMs: number): RateLimiter;
}

const IS_OPEN = `(allowances.window_calls > 0 AND allowances.last_at > excluded.last_at - ${WINDOW_IDLE_GAP})`;
const RESERVE = `INSERT INTO allowances (caller, day, used, windows, window_calls, last_at) VALUES (?1, ?2, ?3, 1, ?3, ?4)
  ON CONFLICT (caller, day) DO UPDATE SET
    used = allowances.used + ?3,
    windows = allowances.windows + CASE WHEN ${IS_OPEN} THEN 0 ELSE 1 END,
    window_calls = CASE WHEN ${IS_OPEN} THEN allowances.window_calls + ?3 ELSE ?3 END,
    last_at = excluded.last_at
  WHERE allowances.used + ?3 <= ?5 AND (${IS_OPEN} OR allowances.windows < ?6)`;
/** Not RETURNING, for which SQLite builds a temporary table each time. */
const USED = 'SELECT used FROM allowances WHERE caller = ? AND day = ?';

/** Reservations that are the same in every field. */
interface Alike {
  readonly reservation: Reservation;
  readonly waiting: PromiseWithResolvers<number | undefined>[];
}

const isSame = (a: Reservation, b: Reservation): boolean =>
  a.at === b.at && a.day === b.day && a.daily === b.daily && a.windows === b.windows;

/** Reservations that come together share a commit, and like ones a statement. */
export class SqliteCounters implements Counters {
  private readonly batch: Alike[] = [];
  /** Each caller's latest in the batch. */
  private latest = new Map<string, Alike>();
  private readonly grantTogether: (batch: readonly Alike[]) => (number | undefined)[][];

  constructor(private readonly database: Database) {
    this.grantTogether = database.transaction((batch: readonly Alike[]) =>
      batch.map((alike) => this.grant(alike)),
    ).immediate;
  }

  reserve(reservation: Reservation): Promise<number | undefined> {
    let alike = this.latest.get(reservation.caller);
    if (!alike || !isSame(alike.reservation, reservation)) {
      alike = { reservation, waiting: [] };
      this.latest.set(reservation.caller, alike);
      if (this.batch.push(alike) === 1) process.nextTick(() => this.commitBatch());
    }
    const outcome = Promise.withResolvers<number | undefined>();
    alike.waiting.push(outcome);
    return outcome.promise;
  }

  rateLimiter(_name: string, windowMs: number): RateLimiter {
    return new LocalRateLimiter(windowMs);
  }

  private commitBatch(): void {
    const batch = this.batch.splice(0);
    this.latest = new Map();
    try {
      const counts = this.grantTogether(batch);
      batch.forEach(({ waiting }, group) => {
        waiting.forEach(({ resolve }, place) => void resolve(counts[group]?.[place]));
      });
    } catch (error) {
      for (const { reject } of batch.flatMap(({ waiting }) => waiting)) reject(error);
    }
  }

  /** All at once if they fit, and else one by one, up to the limit. */
  private grant({ reservation, waiting }: Alike): (number | undefined)[] {
    const used = this.count(reservation, waiting.length);
    return waiting.map((_, place) =>
      used === undefined ? this.count(reservation, 1) : used - waiting.length + place + 1,
    );
  }

  private count({ caller, day, at, daily, windows }: Reservation, calls: number): number | undefined {
    // The day's first row is inserted without the statement's condition.
    if (calls > daily) return undefined;
    const { database } = this;
    if (database.query(RESERVE).run(caller, day, calls, at, daily, windows).changes === 0) return undefined;
    return database.query<{ used: number }, string[]>(USED).get(caller, day)?.used;
  }
}
