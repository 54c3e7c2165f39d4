import type { Catalogue } from '../../core/catalogue.ts';
import type { Source } from '../../core/dataset/dataset.ts';
import type { Version } from '../../core/dataset/freshness.ts';
import type { Origin } from '../../core/dataset/status.ts';
import { currentShape } from '../../core/dataset/stored.ts';
import { messageOf, ProviderError } from '../../core/errors.ts';
import { sha256OfList } from '../../lib/hash.ts';
import type { DataStore } from '../../store/data-store.ts';
import { withoutRetracted } from '../../store/retraction/without-retracted.ts';
import { learnSeries, seriesOf } from '../../store/series/learning.ts';
import { noteClock } from '../../store/snapshots/clock-jumps.ts';
import { moveBackFutureDates } from '../../store/snapshots/future-dates.ts';
import { packSnapshot } from '../../store/snapshots/snapshots.ts';
import { type Candidate, reasonToReject } from './accept.ts';
import { draftsOf, type EarlierDraft, earlierDrafts, partsOf } from './drafts.ts';
import { recordChanges } from './ledger-changes.ts';
import type { ParsedRun } from './parse.ts';

export interface Accepted extends Pick<ParsedRun, 'skipped' | 'heldBack'> {
  readonly status: 'published' | 'unchanged';
  readonly rows: number;
  readonly ledgerEntries: number;
  readonly missing?: string;
  readonly note?: string;
  /** Why a derived dataset could not write its records. */
  readonly findingsError?: string;
}

export interface NotAccepted {
  readonly status: 'failed' | 'rejected';
  readonly error: string;
  /** When the provider said that it may be asked again. */
  readonly retryAt?: number;
}

export type Outcome = Accepted | NotAccepted;

export function isAccepted(outcome: Outcome): outcome is Accepted {
  return outcome.status === 'published' || outcome.status === 'unchanged';
}

/** A run that has just been published. */
export interface PublishedRun {
  readonly catalogue: Catalogue;
  readonly source: Source;
  readonly origin: Origin;
  readonly fetchedAt: number;
  /** When files were given by hand, which may be long after they were fetched. */
  readonly ingestedAt?: number;
}

/** Undefined for the demo, whose times are invented. */
export function wallClockOf(run: Pick<PublishedRun, 'origin' | 'fetchedAt' | 'ingestedAt'>): number | undefined {
  return run.origin === 'live' ? run.fetchedAt : run.ingestedAt;
}

export function failedRun(error: unknown, shown: (text: string) => string): NotAccepted {
  const retryAt = error instanceof ProviderError ? error.details.retryAt : undefined;
  return { status: 'failed', error: shown(messageOf(error)), retryAt };
}

export interface Submission extends Candidate, Pick<PublishedRun, 'ingestedAt'> {
  readonly reusedFrom?: number;
  /** A stored version that is in memory already. */
  readonly loaded?: { readonly version: Version; readonly data: unknown };
}

/** From the version before this run or, for a row that had left it, from the one that the record was last entered from. */
function earlierDraftsOf({ snapshots }: DataStore, source: Source, { fetchedAt, loaded }: Submission): EarlierDraft {
  const draftAt = earlierDrafts((time) => {
    const isLoaded = loaded && Bun.deepEquals(loaded.version, snapshots.versionAt(source.id, time));
    const data = isLoaded ? loaded.data : snapshots.dataAt(source, time);
    return data === undefined ? [] : partsOf(source, data);
  });
  return (keys, enteredAt) => draftAt(keys, fetchedAt) ?? draftAt(keys, enteredAt);
}

/** Accepts a run and stores its snapshot, ledger entries and series in one transaction, or stores nothing. */
export function publish(store: DataStore, source: Source, submission: Submission): Outcome {
  const { parsed, fetchedAt, origin, reusedFrom } = submission;
  const { missing, note, skipped, heldBack } = parsed;
  const now = wallClockOf(submission);
  const whole = packSnapshot(parsed.data);

  return store.write((): Outcome => {
    const reason = reasonToReject(source, submission, store.snapshots.versionAt(source.id, fetchedAt));
    if (reason) return { status: 'rejected', error: reason };

    // Under the lock, so that a retraction cannot fall between this and the write.
    const data = withoutRetracted(source, parsed.data, store.retractions.of(source));
    const snapshot = data === parsed.data ? whole : packSnapshot(data);
    if (snapshot.hash !== whole.hash) store.keptReplies.forget(source.id);
    if (now !== undefined) {
      noteClock(store, now);
      moveBackFutureDates(store, source.id, fetchedAt, now);
    }
    const previous = store.snapshots.versionAt(source.id, fetchedAt);
    const newest = store.snapshots.versionAt(source.id);
    const backDated = newest !== undefined && newest.fetchedAt > fetchedAt;
    const unchanged = previous?.hash === snapshot.hash && previous.shape === currentShape(source);
    const nothingToLearn = unchanged && previous.missing === null;
    const { id, domain, provider, register = false } = source;
    const author = { id, domain, publisher: provider.name, register };
    const complete = parsed.isComplete ?? !missing;
    const earlierDraft = earlierDraftsOf(store, source, submission);
    const publication = { author, learnedAt: fetchedAt, complete, isFirstRun: !newest, backDated, earlierDraft };
    const ledgerEntries =
      source.records && !nothingToLearn ? recordChanges(store, { ...publication, drafts: draftsOf(source, data) }) : 0;

    if (source.series) {
      const series = seriesOf(source, data, parsed.series);
      // Most runs repeat the last, and need not be compared with what is stored, unless pruning takes points.
      const digest = sha256OfList(series);
      const isRepeat = !provider.keepDays && store.fact(`series-digest:${id}`) === `${previous?.fetchedAt} ${digest}`;
      const run = { dataset: id, learnedAt: fetchedAt, isBackfill: !newest || backDated };
      if (!isRepeat) learnSeries(store, series, { ...run, nextRunAt: store.snapshots.nextFetchAfter(id, fetchedAt) });
      store.setFact(`series-digest:${id}`, `${fetchedAt} ${digest}`);
    }

    const rows = source.countRows(data);
    store.snapshots.add(source, snapshot, {
      fetchedAt,
      reusedFrom,
      observedAt: parsed.observedAt ?? null,
      origin,
      rowCount: rows,
      missing: missing ?? null,
      note: note ?? null,
    });
    if (origin === 'live') store.sourceFailures.clear(source.id);
    const status = unchanged ? 'unchanged' : 'published';
    return { status, rows, ledgerEntries, missing, note, skipped, heldBack };
  });
}
