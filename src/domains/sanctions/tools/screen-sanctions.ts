import { type Static, Type } from '@sinclair/typebox';
import type { Reading } from '../../../core/dataset/reading.ts';
import { selecting } from '../../../core/operation/argument-types.ts';
import { defineTool } from '../../../core/operation/operation.ts';
import { Choice, Nullable } from '../../../core/schema.ts';
import { sentences } from '../../../lib/text/text.ts';
import { pacer } from '../../../lib/time/pacing.ts';
import { toIso } from '../../../lib/time/time.ts';
import { LISTED_TYPES, type SanctionsList } from '../model/entry.ts';
import { gapIn } from '../model/screening/gaps.ts';
import { indexOf, type ListIndex } from '../model/screening/list-index.ts';
import { LIST_IDS, LISTS, type ListId } from '../model/screening/lists.ts';
import { DEFAULT_THRESHOLD, MATCH_FROM, matchesIn } from '../model/screening/matches.ts';
import { flawOfName, Subject } from '../model/screening/subject.ts';

export const MAX_SUBJECTS = 100;
const MAX_MATCHES = 10;
const VERSION_LENGTH = 12;

const Match = Type.Object({
  id: Type.String({ description: "The list's own." }),
  list: Choice(LIST_IDS),
  name: Type.String(),
  matchedName: Type.String(),
  type: Choice(LISTED_TYPES),
  programs: Type.Array(Type.String()),
  score: Type.Number(),
  why: Type.String({ description: "In brackets: each word's weight (1 is rarest), and what each detail added." }),
});

const Result = Type.Object({
  subject: Subject,
  outcome: Choice(['match', 'possible', 'clear', 'not_screened']),
  matches: Type.Array(Match, { description: `The best ${MAX_MATCHES}.` }),
  matched: Type.Integer({ description: 'All entries at or over the threshold.' }),
  note: Type.Optional(Type.String({ description: 'Why the screening is not complete.' })),
});
type Result = Static<typeof Result>;

const ListUsed = Type.Object({
  id: Choice(LIST_IDS),
  version: Nullable(Type.String(), { description: 'A digest of its content. Null if the list is missing.' }),
  fetchedAt: Nullable(Type.String()),
  issuedAt: Type.Optional(Type.String()),
  state: Type.String({ description: 'As in dataStatus. Only ok can clear a name.' }),
});

const Screening = Type.Object({ results: Type.Array(Result), lists: Type.Array(ListUsed), threshold: Type.Number() });
export type Screening = Static<typeof Screening>;

function describeList(id: ListId, reading: Reading<SanctionsList>): Static<typeof ListUsed> {
  if (!reading.ok) return { id, version: null, fetchedAt: null, state: reading.state };
  const { data, fetchedAt, state } = reading;
  const issuedAt = data.issuedAt === undefined ? undefined : toIso(data.issuedAt);
  return { id, version: data.digest.slice(0, VERSION_LENGTH), fetchedAt: toIso(fetchedAt), issuedAt, state };
}

function resultFor(
  subject: Subject,
  indexes: ReadonlyMap<ListId, ListIndex>,
  threshold: number,
  gaps: string | undefined,
): Result {
  const matches = [...indexes]
    .flatMap(([list, index]) =>
      matchesIn(index, subject, threshold).map(({ entry: { id, name, type, programs }, matchedName, score, why }) => ({
        id,
        list,
        name,
        matchedName,
        type,
        programs,
        score,
        why,
      })),
    )
    .sort((a, b) => b.score - a.score);
  const note = sentences(flawOfName(subject.name), gaps);
  const [best] = matches;
  const withoutMatch = note ? 'not_screened' : 'clear';
  const outcome = best ? (best.score >= MATCH_FROM ? 'match' : 'possible') : withoutMatch;
  return { subject, outcome, matches: matches.slice(0, MAX_MATCHES), matched: matches.length, note };
}

export const screenSanctions = defineTool({
  name: 'screen_sanctions',
  toolset: 'sanctions',
  title: 'Screen names against sanctions lists',
  description:
    'Checks people, companies and ships against the OFAC, UN, EU and UK lists, in any spelling or script. ' +
    'A match or possible needs human review; not_screened is not clear. Ownership is not checked.',
  access: 'subscription',
  core: true,
  budgetBytes: 1024 * 1024,
  reads: Object.values(LISTS),
  input: {
    subjects: Type.Array(Subject, { minItems: 1, maxItems: MAX_SUBJECTS, description: 'The parties to check.' }),
    lists: Type.Optional(Type.Array(Choice(LIST_IDS), { description: 'Default all.' })),
    threshold: Type.Number({
      minimum: 0.5,
      maximum: 1,
      default: DEFAULT_THRESHOLD,
      description: 'The least score that is a hit.',
    }),
  },
  example: { subjects: [{ name: 'Kaweh Demovani' }] },
  output: Screening,
  async run({ subjects, lists: asked, threshold }, context) {
    const pause = pacer();
    const indexes = new Map<ListId, ListIndex>();
    const lists: Screening['lists'] = [];
    const gaps: (string | undefined)[] = [];
    for (const id of LIST_IDS.filter(selecting(asked))) {
      const reading = context.read(LISTS[id]);
      lists.push(describeList(id, reading));
      gaps.push(gapIn(id, context));
      await pause();
      if (reading.ok) indexes.set(id, await indexOf(reading.data));
    }
    const results: Result[] = [];
    for (const subject of subjects) {
      results.push(resultFor(subject, indexes, threshold, sentences(...gaps)));
      await pause();
    }
    return { results, lists, threshold };
  },
});
