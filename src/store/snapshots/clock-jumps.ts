import { DAY } from '../../lib/time/time.ts';
import type { DataStore } from '../data-store.ts';

/** A shorter step is an ordinary stop, and can cost no more history than its own length. */
const SHORTEST_JUMP = 2 * DAY;
const LONGEST_PAUSE = 7 * DAY;

/** The wall clock went from one time to the other with nothing written between. A long stop looks the same. */
export interface ClockJump {
  readonly from: number;
  readonly to: number;
}

interface ClockRecord {
  readonly seenAt: number;
  /** Until it is confirmed, or the clock goes back. */
  readonly jump?: ClockJump;
}

/** The earliest that a jump can be confirmed. */
export function pausedUntil({ from, to }: ClockJump): number {
  return to + Math.min(to - from, LONGEST_PAUSE);
}

function latest({ database }: DataStore, column: 'fetched_at' | 'observed_at'): number | undefined {
  return database.query<{ at: number | null }, []>(`SELECT max(${column}) AS at FROM fetches`).get()?.at ?? undefined;
}

/** The clock has kept going for a while, and a provider's own date says that it is right. */
function isConfirmed(store: DataStore, jump: ClockJump, now: number): boolean {
  return now >= pausedUntil(jump) && (latest(store, 'observed_at') ?? 0) >= jump.to;
}

function recordAt(store: DataStore, now: number): ClockRecord {
  const stored = store.fact('clock');
  const { seenAt, jump }: ClockRecord = stored ? JSON.parse(stored) : { seenAt: latest(store, 'fetched_at') ?? now };
  const isOpen = jump !== undefined && now > jump.from + SHORTEST_JUMP && !isConfirmed(store, jump, now);
  if (now - seenAt > SHORTEST_JUMP) return { seenAt: now, jump: { from: isOpen ? jump.from : seenAt, to: now } };
  // A clock that is set back part of the way is still in doubt.
  return isOpen ? { seenAt: now, jump: { from: jump.from, to: Math.min(jump.to, now) } } : { seenAt: now };
}

/** Call it in the transaction of anything that is dated by the wall clock, before that is written. */
export function noteClock(store: DataStore, now: number): void {
  store.setFact('clock', JSON.stringify(recordAt(store, now)));
}

export function unconfirmedJump(store: DataStore, now: number): ClockJump | undefined {
  return recordAt(store, now).jump;
}

/** The time by which things may be deleted. After a jump it stands still, so that a wrong clock destroys nothing. */
export function trustedTime(store: DataStore, now: number): number {
  return unconfirmedJump(store, now)?.from ?? now;
}
