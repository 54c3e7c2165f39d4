import type { Source } from '../../core/dataset/dataset.ts';
import type { DomainName } from '../../core/dataset/domain-names.ts';
import { MINUTE, SECOND } from '../../lib/time/time.ts';
import type { PlannedRun } from './schedule.ts';

/*
 * Which runs may go on together. Parsing takes a core and much memory, so few runs may be busy. A run that only waits
 * for its provider costs an idle process: it gives up its place among the busy, and asks for one again to parse.
 * A heavy run takes the memory of five others, so it is busy alone.
 */

const MOST_BUSY = 3;
/** A run that is still fetching after this long is waiting on its provider, or on its pace. */
const BUSY_FETCHING_FOR = 10 * SECOND;
/** Most runs fetch or parse in this time, so a heavy one waits so long for them to go. */
const USUAL_PHASE = 3 * SECOND;
/** After this a heavy run holds up no light or time-critical one. It may be fetching again, without its history. */
const ALONE_FOR = MINUTE;
/** Embedding gives way to many runs only so long, or a server that always has many would never embed. */
const CROWDED_FOR = 10 * MINUTE;
const URGENT_DOMAINS: readonly DomainName[] = ['hazards', 'news', 'sanctions'];

export interface Candidate {
  readonly source: Source;
  readonly plan: PlannedRun;
}

export interface ActiveRun extends Candidate {
  /** `ready`: it has its replies, and waits for its turn to parse. */
  readonly phase: 'fetching' | 'ready' | 'parsing';
  /** When that phase began. */
  readonly since: number;
}

const isUrgent = ({ source }: Candidate): boolean => URGENT_DOMAINS.includes(source.domain);
const isLarge = ({ source }: Candidate): boolean => source.isLarge === true;
export const isHeavy = ({ source }: Candidate): boolean => Boolean(source.isLarge || source.runsModel);
const isFailing = ({ plan }: Candidate): boolean => plan.failures >= 2 || plan.kind === 'missing';
/** Its next run cannot wait until somebody's long download has timed out. */
const isTimeCritical = (run: Candidate): boolean => isUrgent(run) && run.source.every <= 15 * MINUTE && !isFailing(run);

/** How many processes each kind of run may have. What a kind may not take is left for the others. */
const LIMITS: readonly (readonly [most: number, isOfKind: (run: Candidate) => boolean])[] = [
  [6, () => true],
  [5, (run) => !isTimeCritical(run)],
  [4, (run) => !isUrgent(run)],
  [3, isFailing],
  [2, (run) => isFailing(run) && !isUrgent(run)],
  [2, (run) => isLarge(run) && isUrgent(run)],
  [1, (run) => isLarge(run) && !isUrgent(run)],
];

/** Urgent domains first, what has been working before what has not, and then whichever would first miss a whole turn. */
export function byPriority(a: Candidate, b: Candidate): number {
  const missesTurnAt = ({ source, plan }: Candidate): number => plan.at + (plan.kind === 'asked' ? 0 : source.every);
  return (
    Number(isUrgent(b)) - Number(isUrgent(a)) ||
    Number(isFailing(a)) - Number(isFailing(b)) ||
    missesTurnAt(a) - missesTurnAt(b)
  );
}

const ageOf = ({ since }: ActiveRun, now: number): number => Math.abs(now - since);

function fitsAmong(run: Candidate, busy: readonly ActiveRun[], now: number): boolean {
  const mayJoin = (heavy: ActiveRun): boolean =>
    (!isHeavy(run) || isTimeCritical(run)) && ageOf(heavy, now) >= ALONE_FOR;
  return busy.length < MOST_BUSY && busy.filter(isHeavy).every(mayJoin);
}

export function mayStart(run: Candidate, active: readonly ActiveRun[], now: number): boolean {
  const isBusy = (one: ActiveRun): boolean =>
    one.phase === 'fetching' ? ageOf(one, now) < BUSY_FETCHING_FOR : one.phase === 'parsing' || isHeavy(one);
  return (
    fitsAmong(run, active.filter(isBusy), now) &&
    active.every(({ source }) => source.provider.id !== run.source.provider.id) &&
    LIMITS.every(([most, isOfKind]) => !isOfKind(run) || active.filter(isOfKind).length < most)
  );
}

export function mayParse(run: ActiveRun, active: readonly ActiveRun[], now: number): boolean {
  const parsing = active.filter(({ phase }) => phase === 'parsing');
  const endsSoon = (one: ActiveRun): boolean =>
    !isHeavy(one) && (one.phase === 'ready' || ageOf(one, now) < USUAL_PHASE);
  return fitsAmong(run, parsing, now) && !(isHeavy(run) && active.some(endsSoon));
}

/** As many as may be busy, or a heavy one. Failing runs are left out, since they may keep their places for days. */
export function areMany(active: readonly ActiveRun[]): boolean {
  const healthy = active.filter((run) => !isFailing(run));
  return healthy.length >= MOST_BUSY || healthy.some(isHeavy);
}

/** Whether embedding must wait. `manyFor` is how long the runs have been many, or 0. */
export function isCrowded(active: readonly ActiveRun[], manyFor: number): boolean {
  return active.some((run) => isHeavy(run) && run.phase === 'parsing') || (areMany(active) && manyFor < CROWDED_FOR);
}
