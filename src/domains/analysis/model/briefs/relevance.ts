import { addTo } from '../../../../lib/collections.ts';
import { countriesIn } from '../../../../lib/headlines/countries.ts';
import { keywordsOf } from '../../../../lib/headlines/tokens.ts';
import { memoised } from '../../../../lib/memo.ts';
import { wordSet } from '../../../../lib/text/text.ts';
import { type Chokepoint, chokepoints } from '../../../maritime/index.ts';

/** A place counts for two words, so one shared word is not enough. */
const LEAST_RELEVANCE = 2;
const STEM_LENGTH = 5;
/** Words that frame a question, or that many places have in their names. */
const EMPTY_WORDS =
  wordSet(`follow follows happen happens happening likely next risk risks impact effect effects situation
  outlook mean means going strait canal cape good hope`);

const stemsOf = (text: string): Set<string> =>
  new Set(keywordsOf(text).flatMap((word) => (EMPTY_WORDS.has(word) ? [] : word.slice(0, STEM_LENGTH))));

const stemsOfName = memoised(({ name }: Chokepoint) => stemsOf(name));

/** "Hormuz" names a strait by itself. "Taiwan" does so only beside a word for a waterway. */
export function chokepointsIn(text: string): Chokepoint[] {
  const stems = stemsOf(text);
  const namesWaterway = /strait|canal|shipping|transit/i.test(text);
  return chokepoints.data.filter((chokepoint) => {
    const { name } = chokepoint;
    if (text.toLowerCase().includes(name.toLowerCase())) return true;
    return !stemsOfName(chokepoint).isDisjointFrom(stems) && (namesWaterway || countriesIn(name).length === 0);
  });
}

export interface Subject {
  readonly stems: ReadonlySet<string>;
  readonly countries: readonly string[];
  readonly passages: readonly Chokepoint[];
}

export function subjectOf(question: string): Subject {
  return { stems: stemsOf(question), countries: countriesIn(question), passages: chokepointsIn(question) };
}

type Description = readonly [text: string, countries: readonly string[]];

/** Gives a function that picks the rows which bear most on a subject. Those that are equally relevant keep their order. */
export function relevanceBy<T>(
  describe: (row: T) => Description,
): (rows: readonly T[], subject: Subject, count: number) => T[] {
  const placesByTerm = memoised((rows: readonly T[]) => {
    const places = new Map<string, number[]>();
    for (const [place, row] of rows.entries()) {
      const [text, countries] = describe(row);
      // Stems are in lower case and country codes in capitals, so they never collide.
      for (const term of [...stemsOf(text), ...countries]) addTo(places, term, place);
    }
    return places;
  });
  return (rows, { stems, countries, passages }, count) => {
    const placesOf = (term: string): number[] => placesByTerm(rows).get(term) ?? [];
    const there = [...countries, ...passages.flatMap((passage) => [...stemsOfName(passage)])].flatMap(placesOf);
    const relevance = new Map(there.map((place) => [place, LEAST_RELEVANCE]));
    for (const place of [...stems].flatMap(placesOf)) relevance.set(place, (relevance.get(place) ?? 0) + 1);
    return [...relevance]
      .filter(([, points]) => points >= Math.min(LEAST_RELEVANCE, stems.size))
      .sort(([placeA, a], [placeB, b]) => b - a || placeA - placeB)
      .slice(0, count)
      .map(([place]) => rows[place] as T);
  };
}
