import type { Source } from '../../core/dataset/dataset.ts';
import type { Version } from '../../core/dataset/freshness.ts';
import type { Origin } from '../../core/dataset/status.ts';
import { CLOCK_TOLERANCE } from '../../core/ports/clock.ts';
import { firstMismatch } from '../../core/schema.ts';
import { counted, formatCount } from '../../lib/text/text.ts';
import { toIso } from '../../lib/time/time.ts';
import type { ParsedRun } from './parse.ts';
import { FEWEST_ROWS_TO_COMPARE } from './removals.ts';

export interface Candidate {
  readonly parsed: ParsedRun;
  readonly fetchedAt: number;
  /** Waives the row floor and the limit on shrinkage. */
  readonly force: boolean;
  readonly origin: Origin;
}

/** Why a run must not replace `previous`, or undefined if it may. Old content passes, and reads as stale. */
export function reasonToReject(
  source: Source,
  candidate: Candidate,
  previous: Version | undefined,
): string | undefined {
  const mismatch = firstMismatch(source.schema, candidate.parsed.data);
  if (mismatch) return `a value is out of place. ${mismatch}.`;
  return (
    badDates(source, candidate, previous) ?? (candidate.force ? undefined : tooFewRows(source, candidate, previous))
  );
}

/**
 * An earlier date is mostly that of a stale copy. But the newest row may also have been unreadable, or withdrawn, and a
 * source must not stay rejected for that: a date that stays back is taken once the stored version is stale.
 */
function mayGoBack(source: Source, { parsed, fetchedAt, origin }: Candidate, previous: Version): boolean {
  if (source.health.datesMayRegress) return true;
  if (source.register) return false;
  return parsed.skipped !== undefined || (origin === 'live' && fetchedAt - previous.fetchedAt > source.maxFetchAge);
}

function badDates(source: Source, candidate: Candidate, previous: Version | undefined): string | undefined {
  const { parsed, fetchedAt } = candidate;
  const { observedAt } = parsed;
  if (observedAt === undefined) return undefined;
  if (!Number.isInteger(observedAt)) return 'its date cannot be read.';
  if (observedAt > fetchedAt + CLOCK_TOLERANCE) {
    return `it is dated ${toIso(observedAt)}, which is after the time of the fetch, ${toIso(fetchedAt)}.`;
  }
  if (previous?.observedAt && observedAt < previous.observedAt && !mayGoBack(source, candidate, previous)) {
    return `it is dated ${toIso(observedAt)}, which is before the stored version, ${toIso(previous.observedAt)}.`;
  }
  return undefined;
}

function tooFewRows(
  source: Source,
  { parsed, fetchedAt, origin }: Candidate,
  previous: Version | undefined,
): string | undefined {
  const { minRowsByHand, maxShrink } = source.health;
  const minRows = (origin === 'import' ? minRowsByHand : undefined) ?? source.health.minRows;
  const rows = source.countRows(parsed.data);
  const remedy = 'If that is right, take it with --force.';
  if (rows < minRows)
    return `it has ${counted(rows, 'row')}, and a whole one has at least ${formatCount(minRows)}. ${remedy}`;
  if (!previous || previous.rowCount < FEWEST_ROWS_TO_COMPARE) return undefined;
  // A rolling window that stays small has really shrunk, so the stored count stops being the measure once it is stale.
  // A register that shrinks would declare people delisted, so there the operator must decide.
  const comparable = source.register || fetchedAt - previous.fetchedAt <= source.maxFetchAge;
  if (comparable && rows < previous.rowCount * (1 - maxShrink)) {
    return `it has ${counted(rows, 'row')}, where the stored version has ${formatCount(previous.rowCount)}. ${remedy}`;
  }
  return undefined;
}
