import type { DataCatalogue } from '../../core/dataset/data-catalogue.ts';
import { type Dataset, sourcesBehind } from '../../core/dataset/dataset.ts';
import { isOverdue, noticeOf, type SeriesDescription } from '../../core/dataset/series.ts';
import {
  hasSeries,
  type Series,
  type SeriesQuery,
  type SeriesRange,
  type SeriesReader,
  type SeriesReading,
} from '../../core/ports/series.ts';
import { didYouMean, quote } from '../../lib/text/text.ts';
import { DAY } from '../../lib/time/time.ts';
import type { DataStore } from '../../store/data-store.ts';
import { advancesOf, seqAt, seqOfCursor, seriesCursor } from '../../store/series/advances.ts';
import { backlogOf, isInBacklog } from '../../store/series/backlog.ts';
import { dayOf, indexFrom, NO_POINTS, overlaid, periodOf, slice, spelled } from '../../store/series/points.ts';
import { searchSeries } from '../../store/series/search.ts';
import { idsLike } from '../../store/series/search-index.ts';
import type { SeriesHead } from '../../store/series/series-log.ts';
import type { Located, Moment, Reader } from '../../store/snapshots/reader.ts';
import { takeSeriesBacklog } from '../collect/series-backlog.ts';

export interface SeriesDependencies {
  readonly catalogue: DataCatalogue;
  readonly reader: Reader;
  readonly store: DataStore;
  /** Set where no server takes the backlog of series in the background: how long a call may spend on it. */
  readonly seriesCatchUpMs?: number;
}

const IN_BACKLOG = 'Its series are still being read from its earlier snapshots, so older points may be missing.';

/** How many more than were asked for are compared by their points. */
const RUNNERS_UP = 10;

/** The series of one call. `note` lists a dataset in its status. */
export class CallSeries implements SeriesReader {
  private readonly store: DataStore;
  private readonly reader: Reader;
  private readonly datasets: ReadonlyMap<string, Dataset>;
  private hasStored = false;

  constructor(
    { store, reader, catalogue, seriesCatchUpMs }: SeriesDependencies,
    private readonly moment: Moment,
    private readonly note: (located: Located) => void,
  ) {
    if (seriesCatchUpMs && backlogOf(store) && !store.isLocked()) takeSeriesBacklog(store, catalogue, seriesCatchUpMs);
    this.store = store;
    this.reader = reader;
    this.datasets = new Map(catalogue.datasets.filter(hasSeries).map((dataset) => [dataset.id, dataset]));
  }

  find(query: SeriesQuery): Series[] {
    return this.store.readTogether(() => {
      const known = searchSeries(this.store.database, query, this.hidden())
        .values()
        .flatMap(({ id, score }) => {
          const head = this.known(id);
          const dataset = head && this.datasets.get(head.dataset);
          if (!dataset || head.points.days.length === 0 || this.withheld(head.description, dataset)) return [];
          const series = describe(head, dataset);
          return [{ series, score: score + this.meritOf(series, head.points.days.length) }];
        });
      const ranked = known
        .take(query.limit + RUNNERS_UP)
        .toArray()
        .sort((a, b) => b.score - a.score);
      const found = ranked.slice(0, query.limit).map(({ series }) => series);
      if (query.isTentative) return found;
      for (const { dataset } of found) this.note(this.locate(dataset));
      if (found.length === 0) this.noteIfNothingIsStored();
      return found;
    });
  }

  read(id: string, { from, to, limit }: SeriesRange = {}): SeriesReading | undefined {
    return this.store.readTogether(() => {
      const newest = this.store.series.head(id.trim());
      const dataset = newest && this.datasets.get(newest.dataset);
      if (!dataset) {
        this.noteIfNothingIsStored();
        return undefined;
      }
      const located = this.withheld(newest.description, dataset) ?? this.locate(dataset);
      this.note(located);
      const known = located.content && this.known(newest.description.id, newest);
      const head = known ?? { ...newest, points: NO_POINTS };
      const { frequency } = head.description;
      const start = from === undefined ? 0 : indexFrom(head.points, dayOf(from, frequency));
      const end = to === undefined ? head.points.days.length : indexFrom(head.points, Math.floor(to / DAY) + 1);
      const first = limit === undefined ? start : Math.max(start, end - limit);
      const earlier = first > start && {
        count: first - start,
        to: periodOf(head.points.days[first - 1] ?? 0, frequency),
      };
      const points = spelled(slice(head.points, first, end), frequency);
      return { ...describe(head, dataset), points, ...(earlier && { earlier }) };
    });
  }

  explainUnknown(id: string): string {
    const hidden = this.hidden();
    const ids = idsLike(this.store.database, id).flatMap((one) => (hidden.includes(one.dataset) ? [] : one.id));
    const [byWords] = searchSeries(this.store.database, { words: id, limit: 1 }, hidden);
    const nearest = didYouMean(id, ids) || (byWords ? ` Did you mean "${byWords.id}"?` : '');
    return `There is no series ${quote(id)}.${nearest} find_series gives the ids of those that have been collected.`;
  }

  latestCursor(): string {
    return seriesCursor(this.store);
  }

  advances(id: string, start: { cursor: string } | { since: number }): ReturnType<SeriesReader['advances']> {
    const { store } = this;
    const head = store.series.head(id);
    const { asOf } = this.moment;
    const after = 'cursor' in start ? seqOfCursor(store, start.cursor) : seqAt(store, id, start.since - 1);
    const end = asOf === undefined ? store.position().fetches : Math.max(after, seqAt(store, id, asOf));
    const range = { after, through: end, since: 'since' in start ? start.since : 0 };
    const dataset = head && this.datasets.get(head.dataset);
    const isServed = dataset && !this.barredSourceOf(dataset) && !this.withheld(head.description, dataset);
    // A cursor that moved with every fetch of any source would be stored again each time.
    const hasMoved = 'since' in start || store.series.updatesAfter(id, after, 1).length > 0;
    const cursor = seriesCursor(store, hasMoved ? end : after);
    return { advances: isServed ? advancesOf(store, head.description, range) : [], cursor };
  }

  /** As it stood at the time of the call, with the zeros that are not stored. */
  private known(id: string, newest?: SeriesHead): SeriesHead | undefined {
    const head = this.store.series.headAt(id, this.moment.asOf ?? Number.MAX_SAFE_INTEGER, newest);
    const observed = head?.description.zeroWith && this.known(head.description.zeroWith);
    if (!observed) return head;
    const { days } = observed.points;
    return { ...head, points: overlaid([{ days, values: new Float64Array(days.length) }, head.points]) };
  }

  /** Undefined unless its owner's terms bar it. */
  private withheld({ id, owner }: SeriesDescription, dataset: Dataset): Located | undefined {
    if (!owner || dataset.kind !== 'source' || !this.reader.barsNoncommercial(dataset)) return undefined;
    const provider = dataset.provider.id;
    const hint = `${id} belongs to ${owner}, and is off under --commercial. With its licence, add --enable ${provider}.`;
    return {
      dataset,
      inputs: [],
      status: { id, state: 'unconfigured', provider, fetchedAt: null, observedAt: null, hint },
    };
  }

  /** Decides between series of one subject: one that goes on is better than one that has ended, and a long one than a short. */
  private meritOf(series: Series, length: number): number {
    const isEnded = isOverdue(series, series.to, this.moment.asOf ?? this.moment.now);
    return (isEnded ? -0.35 : 0) + (length < 3 ? -0.35 : 0) + Math.log10(length) / 100;
  }

  /** A derived series may rest on anything that was stored, so it goes with any such source that is switched off. */
  private barredSourceOf(dataset: Dataset): Dataset | undefined {
    return sourcesBehind(dataset).find(
      (source) => this.reader.isBarred(source) && this.store.snapshots.versionAt(source.id),
    );
  }

  private hidden(): string[] {
    return [...this.datasets.values()].filter((dataset) => this.barredSourceOf(dataset)).map(({ id }) => id);
  }

  private locate(dataset: Dataset): Located {
    const located = this.reader.locate(this.barredSourceOf(dataset) ?? dataset, this.moment);
    const { status } = located;
    if (status.state !== 'ok' || !isInBacklog(backlogOf(this.store), dataset.id)) return located;
    return { ...located, status: { ...status, state: 'partial', hint: IN_BACKLOG } };
  }

  /** So that the call is refused for want of data, with the remedies. */
  private noteIfNothingIsStored(): void {
    if (this.hasStored) return;
    const sources = [...this.datasets.values()].filter(({ kind }) => kind === 'source');
    this.hasStored = sources.some((source) => this.locate(source).content);
    if (!this.hasStored) for (const source of sources) this.note(this.locate(source));
  }
}

function describe({ description, points: { days } }: SeriesHead, dataset: Dataset): Series {
  const [from, to] = [days[0], days.at(-1)].map((day) =>
    day === undefined ? day : periodOf(day, description.frequency),
  );
  const provider = dataset.kind === 'source' ? dataset.provider.id : 'derived';
  const note = [description.note, noticeOf(description)].filter(Boolean).join(' ') || undefined;
  return { ...description, note, domain: description.domain ?? 'analysis', dataset, provider, from, to };
}
