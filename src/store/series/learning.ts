import type { Derived, Source } from '../../core/dataset/dataset.ts';
import type { SeriesDraft } from '../../core/dataset/series.ts';
import { lazyFlatMap } from '../../lib/collections.ts';
import type { DataStore } from '../data-store.ts';
import { applied, changesTo, filter, fromDraft, NO_POINTS, overlaid, type Points, spelled, valueOn } from './points.ts';
import type { SeriesHead, SeriesUpdate } from './series-log.ts';

export interface SeriesRun extends Pick<SeriesUpdate, 'dataset' | 'learnedAt' | 'isBackfill'> {
  /** Set where the run is back-dated: when the next one was made, whose figures must stand. */
  readonly nextRunAt?: number;
}

const withdrawn = ({ days }: Points): Points => ({ days, values: new Float64Array(days.length).fill(Number.NaN) });

/** A unit that was only reworded leaves the figures as they were. */
function isRebased(known: SeriesHead, unit: string, given: Points): boolean {
  if (known.description.unit === unit) return false;
  const shared = filter(given, (day) => !Number.isNaN(valueOn(known.points, day)));
  return changesTo(known.points, shared).days.length * 2 >= shared.days.length;
}

/**
 * A later run that repeated a figure stored nothing, so a back-dated change would outlast it. These updates say again
 * what each later run gave. A period that was not known then stays, and fills in the history.
 */
function restatements(store: DataStore, update: SeriesUpdate, head: SeriesHead, nextRunAt: number): SeriesUpdate[] {
  const logged = store.series.updates(head.description.id);
  const standing = logged.findLast(({ learnedAt }) => learnedAt <= nextRunAt);
  const runs = [
    ...(standing ? [{ ...standing, learnedAt: nextRunAt }] : []),
    ...logged.filter(({ learnedAt }) => learnedAt > nextRunAt),
  ];
  const restated: SeriesUpdate[] = [];
  let open = update.points;
  for (const { learnedAt, givenFrom, unit } of runs) {
    const isOtherUnit = unit !== update.description.unit;
    const isGiven = (day: number): boolean => isOtherUnit || day >= givenFrom;
    const { days } = filter(open, isGiven);
    if (days.length === 0) continue;
    open = filter(open, (day) => !isGiven(day));
    const said = overlaid(logged.filter((one) => one.learnedAt <= learnedAt).map(({ points }) => points));
    const saidThen = overlaid(logged.filter((one) => one.learnedAt === learnedAt).map(({ points }) => points));
    const [wasSaid, wasSaidThen] = [new Set(said.days), new Set(saidThen.days)];
    const points = filter(
      { days, values: Float64Array.from(days, (day) => valueOn(said, day)) },
      (day) => (isOtherUnit || wasSaid.has(day)) && !wasSaidThen.has(day),
    );
    const description = { ...head.description, unit };
    if (points.days.length > 0)
      restated.push({ ...update, description, learnedAt, givenFrom, isBackfill: true, points });
  }
  return restated;
}

/** Stores what is new in `given`, as against what was known at its time. */
export function learnUpdate(store: DataStore, given: SeriesUpdate, nextRunAt?: number): void {
  const head = store.series.head(given.description.id);
  learn(store, given, head, store.series.headAt(given.description.id, given.learnedAt, head), nextRunAt);
}

function learn(
  store: DataStore,
  given: SeriesUpdate,
  head: SeriesHead | undefined,
  known: SeriesHead | undefined,
  nextRunAt: number | undefined,
): void {
  // The operator may list a symbol that another source has too.
  if (head && head.dataset !== given.dataset) return;
  const update = { ...given, points: changesTo(known?.points ?? NO_POINTS, given.points) };
  const isRenamed = head && known === head && !Bun.deepEquals(head.description, given.description);
  if (update.points.days.length === 0 && !isRenamed) return;
  const restated = head && nextRunAt !== undefined ? restatements(store, update, head, nextRunAt) : [];
  store.series.append(update, head);
  for (const restatement of restated) store.series.append(restatement);
}

export function seriesOf(
  dataset: Source | Derived,
  data: unknown,
  drafts: Iterable<SeriesDraft> = dataset.series?.(data) ?? [],
): Iterable<SeriesDraft> {
  const domain = dataset.kind === 'source' ? dataset.domain : 'analysis';
  return lazyFlatMap(drafts, (draft) => [{ ...draft, domain: draft.domain ?? domain }]);
}

/** Call it in the transaction that publishes the run. */
export function learnSeries(store: DataStore, drafts: Iterable<SeriesDraft>, { nextRunAt, ...run }: SeriesRun): void {
  for (const { points: drafted, joinedTo, ...description } of drafts) {
    const { id, unit, frequency } = description;
    const head = store.series.head(id);
    const known = store.series.headAt(id, run.learnedAt, head);
    const given = fromDraft(known && joinedTo ? joinedTo(spelled(known.points, frequency)) : drafted, frequency);
    const [givenFrom] = applied([given]).days;
    if (givenFrom === undefined) continue;
    const points = known && isRebased(known, unit, given) ? overlaid([withdrawn(known.points), given]) : given;
    learn(store, { ...run, description, givenFrom, points }, head, known, nextRunAt);
  }
}
