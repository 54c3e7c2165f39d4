import { LRUCache } from 'lru-cache';
import type { Source } from '../../../../core/dataset/dataset.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import type { History } from '../../../../core/ports/history.ts';
import { addTo, distinct } from '../../../../lib/collections.ts';
import { memoised } from '../../../../lib/memo.ts';
import { pacer } from '../../../../lib/time/pacing.ts';
import { MINUTE } from '../../../../lib/time/time.ts';
import type { SanctionsList } from '../entry.ts';
import { changedEntries } from './changed-entries.ts';
import { buildIndex, type ListIndex, weightsOf } from './list-index.ts';
import { LISTS } from './lists.ts';
import { DEFAULT_THRESHOLD, matchesIn } from './matches.ts';

/** Enough for the first run of every list. Their index takes some 5 kB for each. */
export const MOST_RESCREENED = 50_000;

type Context = Pick<OperationContext<Source<SanctionsList>>, 'read' | 'services'>;

/** Changes of the lists, with an index for each list in which an entry's id is its change's `seq`. */
interface Batch {
  readonly seqs: ReadonlySet<number>;
  readonly indexes: readonly ListIndex[];
}

/** Every name watch asks about the same changes, soon after they are published. */
const batchesOf = memoised(
  (_: History) =>
    new LRUCache<object, Batch>({
      max: 8,
      maxSize: MOST_RESCREENED,
      sizeCalculation: ({ seqs }) => seqs.size,
      ttl: MINUTE,
      ttlAutopurge: true,
    }),
);

async function buildBatch(seqs: readonly number[], context: Context): Promise<Batch> {
  const indexes: ListIndex[] = [];
  for (const [source, changed] of await changedEntries(seqs, Object.values(LISTS), context)) {
    const reading = context.read(source);
    indexes.push(await buildIndex(changed, reading.ok ? await weightsOf(reading.data) : undefined));
  }
  return { seqs: new Set(seqs), indexes };
}

/** Only the changes that no kept batch has are indexed, so watches at different places share the work too. */
async function indexesWith(seqs: readonly number[], context: Context): Promise<ListIndex[]> {
  const batches = batchesOf(context.services.history);
  const used = [...batches.values()].filter((batch) => seqs.some((seq) => batch.seqs.has(seq)));
  const unknown = seqs.filter((seq) => !used.some((batch) => batch.seqs.has(seq)));
  if (unknown.length > 0) used.push(await buildBatch(unknown, context));
  // The largest is then the last to be dropped.
  for (const batch of used.sort((a, b) => a.seqs.size - b.seqs.size)) batches.set(batch, batch);
  return used.flatMap(({ indexes }) => indexes);
}

/**
 * By `seq`, those of `names` that match the entry that a change is about, before or after it.
 * An entry is passed over only if it is known to have addresses, and nothing in any of `countries`.
 */
export async function rescreen(
  { names, countries = [] }: { readonly names: readonly string[]; readonly countries?: readonly string[] },
  seqs: readonly number[],
  context: Context,
): Promise<Map<number, string[]>> {
  const matched = new Map<number, string[]>();
  if (seqs.length === 0) return matched;
  const indexes = await indexesWith(seqs, context);
  const pause = pacer();
  for (const name of distinct(names)) {
    for (const { entry } of indexes.flatMap((index) => matchesIn(index, { name }, DEFAULT_THRESHOLD))) {
      const mayBeThere =
        countries.length === 0 ||
        entry.countries.length === 0 ||
        entry.countries.some((code) => countries.includes(code));
      if (mayBeThere) addTo(matched, Number(entry.id), name);
    }
    await pause();
  }
  // With one watch after another, the heap otherwise grows to several times what is in use.
  Bun.gc(false);
  return matched;
}
