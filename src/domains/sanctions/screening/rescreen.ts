import type { Source } from '../../../core/dataset.ts';
import type { Reading } from '../../../core/reading.ts';
import type { LedgerEntry } from '../../../core/record.ts';
import { distinct } from '../../../lib/collections.ts';
import { pacer } from '../../../lib/pacing.ts';
import { LISTED_TYPES, type ListEntry, type SanctionsList } from '../entry.ts';
import { aliasesInSummary } from '../records.ts';
import { buildIndex, weightsOf } from './list-index.ts';
import { LISTS } from './lists.ts';
import { DEFAULT_THRESHOLD, matchesIn } from './matches.ts';

/** A removed entry has only its record. The list's present entry adds the aliases that a long record was cut before. */
function changedEntry({ seq, record }: LedgerEntry, present: ListEntry | undefined): ListEntry {
  const { aliases, weakAliases } = aliasesInSummary(record.summary);
  return {
    id: String(seq),
    name: record.title,
    type: LISTED_TYPES.find((type) => type === record.category) ?? 'unknown',
    programs: [],
    countries: [],
    aliases: distinct([...aliases, ...(present?.aliases ?? [])]),
    weakAliases: distinct([...weakAliases, ...(present?.weakAliases ?? [])]),
  };
}

/** For each change's `seq`, those of `names` that match the entry that it changed. */
export async function rescreen(
  names: readonly string[],
  changes: readonly LedgerEntry[],
  read: (list: Source<SanctionsList>) => Reading<SanctionsList>,
): Promise<Map<number, string[]>> {
  const matched = new Map<number, string[]>(changes.map(({ seq }) => [seq, []]));
  const pause = pacer();
  for (const list of Object.values(LISTS)) {
    const own = changes.filter(({ record }) => record.dataset === list.id);
    if (own.length === 0) continue;
    const reading = read(list);
    const present = new Map((reading.ok ? reading.data.entries : []).map((entry) => [`${list.id}:${entry.id}`, entry]));
    const entries = own.map((change) => changedEntry(change, present.get(change.record.id)));
    const index = await buildIndex(entries, reading.ok ? await weightsOf(reading.data) : undefined);
    for (const name of distinct(names)) {
      for (const { entry } of matchesIn(index, { name }, DEFAULT_THRESHOLD)) matched.get(Number(entry.id))?.push(name);
      await pause();
    }
  }
  return matched;
}
