import type { Catalogue } from '../../core/catalogue.ts';
import type { Download } from '../../core/dataset/dataset.ts';
import type { Document } from '../../core/dataset/document.ts';
import type { ProviderKeys } from '../../core/dataset/provider.ts';
import { messageOf, ProviderError } from '../../core/errors.ts';
import type { SentenceModel } from '../../core/ports/embedder.ts';
import { fetcherOf } from '../../outbound/downloads/fetcher.ts';
import { printable } from '../../outbound/downloads/redact.ts';
import type { DataStore } from '../../store/data-store.ts';
import { recordFindings } from './findings.ts';
import { advanceJournals } from './journals.ts';
import { parseRun } from './parse.ts';
import {
  type Accepted,
  failedRun,
  isAccepted,
  type NotAccepted,
  type Outcome,
  type PublishedRun,
  publish,
} from './publish.ts';
import { lacksHistory, recordDerivedSeries } from './series.ts';

/** The catalogue, or the means to load it. A run needs it only once it has published. */
export type LateCatalogue = Catalogue | (() => Promise<Catalogue>);

export const loadCatalogue = async (late: LateCatalogue): Promise<Catalogue> =>
  typeof late === 'function' ? late() : late;

export interface Run extends Omit<PublishedRun, 'catalogue'> {
  readonly catalogue: LateCatalogue;
  readonly force: boolean;
  readonly sentenceModel?: SentenceModel;
  /** Set where it takes kept replies: when the oldest of them was fetched. */
  readonly reusedFrom?: number;
  /** Files given by hand or kept from a run, or the means to fetch them. */
  readonly input: { readonly documents: readonly Document[]; readonly areKept?: boolean } | Fetching;
}

interface Fetching {
  readonly download: Download;
  readonly keys: ProviderKeys;
  /** Hides the secrets that are not among the keys, such as tokens. */
  readonly redact?: (text: string) => string;
  /** Asked when a source would take its long history. Without it, it may. */
  readonly wantsHistory?: () => boolean;
  readonly onFetched?: (documents: readonly Document[]) => Promise<void>;
}

/** Fetch, parse, accept, publish: the one way in, for the network, for files and for the demo. It reports failure, and never throws. */
export async function runSource(store: DataStore, run: Run): Promise<Outcome> {
  // A step of its own, so that the replies and what was parsed can be freed before other datasets are loaded.
  const outcome = await fetchAndPublish(store, run);
  if (!isAccepted(outcome)) return outcome;
  return loadCatalogue(run.catalogue).then(
    (catalogue) => withFindings(store, { ...run, catalogue }, outcome),
    (error: unknown) => ({ ...outcome, findingsError: messageOf(error) }),
  );
}

async function fetchAndPublish(store: DataStore, run: Run): Promise<Outcome> {
  const { source, origin, fetchedAt, reusedFrom, force, input } = run;
  const isGiven = 'documents' in input;
  const byHand = isGiven && !input.areKept;
  const shown = (text: string): string =>
    isGiven
      ? printable(text, source.provider, {})
      : printable(input.redact?.(text) ?? text, source.provider, input.keys);
  const partFailures: ProviderError[] = [];
  let hasArrived = false;
  try {
    // A parser dates what it reads by `now`, so kept replies are read as at their own time.
    const now = (isGiven && reusedFrom) || fetchedAt;
    const version = store.snapshots.versionAt(source.id, fetchedAt);
    const loaded = version && { version, data: store.snapshots.load(source, version).data };
    const context = { now, previous: loaded?.data, list: store.list };
    const wantsHistory = (!isGiven && input.wantsHistory) || (() => true);
    const documents = isGiven
      ? input.documents
      : await source.fetch?.({
          ...context,
          wantsHistory,
          lacksHistory: (id, span) => lacksHistory(store, source, id, span, now) && wantsHistory(),
          ...fetcherOf(input.download, input.keys, partFailures),
        });
    if (!documents?.length) throw partFailures[0] ?? new ProviderError('Nothing was fetched.');
    if (!isGiven) await input.onFetched?.(documents);
    hasArrived = true;

    const { missing, note, skipped, ...content } = await parseRun(
      source,
      documents,
      { ...context, byHand, force },
      run.sentenceModel,
    );
    const cause = partFailures[0] ? ` ${partFailures[0].message}` : '';
    const parsed = {
      ...content,
      skipped: skipped && { ...skipped, rows: skipped.rows.map(shown) },
      missing: missing && shown(missing + cause),
      note: note && shown(missing ? note : note + cause),
    };
    const outcome = publish(store, source, {
      parsed,
      fetchedAt,
      ingestedAt: run.ingestedAt,
      force,
      origin,
      reusedFrom,
      loaded,
    });
    if (isAccepted(outcome)) return outcome;
    const names = documents.slice(0, 4).map(({ name }) => name);
    return refused(store, run, { ...outcome, error: shown(`${names.join(', ')}: ${outcome.error}${cause}`) });
  } catch (error) {
    const outcome = failedRun(error, shown);
    return hasArrived ? refused(store, run, outcome) : outcome;
  }
}

/** What arrived may have named someone new, so a register is out of date until its next good run. */
function refused(store: DataStore, { source, fetchedAt }: Run, outcome: NotAccepted): NotAccepted {
  if (!source.register) return outcome;
  try {
    const stored = store.snapshots.versionAt(source.id, fetchedAt);
    const last = store.refusedUpdates.of(source.id).findLast(({ refusedAt }) => refusedAt <= fetchedAt);
    const isKnown = stored && last && last.refusedAt > stored.fetchedAt && last.reason === outcome.error;
    if (stored && !isKnown)
      store.write(() => store.refusedUpdates.add(source.id, { refusedAt: fetchedAt, reason: outcome.error }));
  } catch {
    // A full disk or a held lock has failed the run itself, and the outcome says so.
  }
  return outcome;
}

/** The run is published by now, so a failure here is only reported. The next run makes up for it. */
export function withFindings(store: DataStore, published: PublishedRun, outcome: Accepted): Accepted {
  try {
    recordFindings(store, published);
    advanceJournals(store, published);
    recordDerivedSeries(store, published);
    return outcome;
  } catch (error) {
    return { ...outcome, findingsError: messageOf(error) };
  }
}
