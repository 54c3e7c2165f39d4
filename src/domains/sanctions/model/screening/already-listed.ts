import { type Static, Type } from '@sinclair/typebox';
import type { Source } from '../../../../core/dataset/dataset.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { distinct } from '../../../../lib/collections.ts';
import { sentences } from '../../../../lib/text/text.ts';
import { pacer } from '../../../../lib/time/pacing.ts';
import type { SanctionsList } from '../entry.ts';
import { gapIn } from './gaps.ts';
import { indexOf } from './list-index.ts';
import { LIST_IDS, LISTS } from './lists.ts';
import { DEFAULT_THRESHOLD, matchesIn } from './matches.ts';

export const AlreadyListed = Type.Object(
  {
    matches: Type.Array(
      Type.Object({
        name: Type.String(),
        list: Type.String(),
        id: Type.String(),
        listedName: Type.String(),
        score: Type.Number(),
      }),
      { description: "Each name's best, the highest first." },
    ),
    note: Type.Optional(Type.String({ description: 'Why other names may be listed too.' })),
  },
  { description: 'With names: those on a list now, which give no hit until their entry changes.' },
);
export type AlreadyListed = Static<typeof AlreadyListed>;

const READABLE: readonly (string | undefined)[] = ['ok', 'stale', 'partial'];

/** A list without data is not read, because a call that has read nothing but such lists is refused. */
export async function alreadyListed(
  names: readonly string[],
  context: Pick<OperationContext<Source<SanctionsList>>, 'read' | 'inspect'>,
): Promise<AlreadyListed> {
  const best = new Map<string, AlreadyListed['matches'][number]>();
  const gaps: (string | undefined)[] = [];
  const pause = pacer();
  for (const list of LIST_IDS) {
    const reading = READABLE.includes(context.inspect(LISTS[list])?.state) ? context.read(LISTS[list]) : undefined;
    gaps.push(gapIn(list, context));
    if (!reading?.ok) continue;
    const index = await indexOf(reading.data);
    for (const name of distinct(names)) {
      const [match] = matchesIn(index, { name }, DEFAULT_THRESHOLD);
      if (match && match.score > (best.get(name)?.score ?? 0))
        best.set(name, { name, list, id: match.entry.id, listedName: match.entry.name, score: match.score });
      await pause();
    }
  }
  return { matches: [...best.values()].sort((a, b) => b.score - a.score), note: sentences(...gaps) };
}
