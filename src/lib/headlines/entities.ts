import { distinctBy } from '../collections.ts';
import { countryName } from '../geo/countries.ts';
import { lazily } from '../memo.ts';
import { countryMentions } from './countries.ts';
import { ENTITY_REGISTRY, type EntityType, NOT_ENTITIES } from './entity-registry.ts';
import { keepsCapitals, PhraseBook, writtenAs } from './phrase-book.ts';
import { listed, wordsOf } from './words.ts';

export interface EntityMatch {
  readonly entityId: string;
  readonly name: string;
  readonly type: EntityType;
  readonly matchType: 'alias' | 'keyword';
  readonly matchedText: string;
  readonly confidence: number;
}

type Meaning = Omit<EntityMatch, 'matchedText' | 'confidence'>;

/** Companies whose names are ordinary words in lower case. */
const NEED_A_CAPITAL = new Set(['Apple', 'Alphabet', 'Meta', 'Intel', 'Oracle', 'Shell', 'Chevron']);

function* meanings(): Generator<[string, Meaning | null]> {
  for (const phrase of listed(NOT_ENTITIES)) yield [phrase, null];
  for (const [type, table] of Object.entries(ENTITY_REGISTRY) as [EntityType, string][]) {
    for (const line of table.trim().split('\n')) {
      const [[entityId = ''] = [], aliases = [], related = []] = line.split('|').map(listed);
      const name = (aliases[0] ?? '').replace(/^./, (first) => first.toUpperCase());
      for (const alias of entityId.length >= 3 ? [...aliases, entityId] : aliases) {
        yield [alias, { entityId, name, type, matchType: 'alias' }];
      }
      for (const term of related) yield [term, { entityId, name, type, matchType: 'keyword' }];
    }
  }
}

const book = lazily(() => new PhraseBook(meanings()));

function confidenceOf({ matchType, matchedText }: Omit<EntityMatch, 'confidence'>): number {
  if (matchType === 'keyword') return 0.7;
  return matchedText.length > 4 ? 0.95 : 0.85;
}

/** One match for each entity, the most confident first and then in the order of the text. */
export function entitiesIn(text: string): EntityMatch[] {
  const words = wordsOf(text);
  const hasCapitals = text !== text.toLowerCase();
  const registered = book()
    .findIn(words)
    .flatMap((found) => {
      const matchedText = writtenAs(text, words, found);
      const isOrdinaryWord = hasCapitals && NEED_A_CAPITAL.has(found.phrase) && /^\p{Ll}/u.test(matchedText);
      if (!found.value || isOrdinaryWord || !keepsCapitals(found, matchedText)) return [];
      return [{ ...found.value, matchedText, at: words[found.from]?.at ?? 0 }];
    });
  const countries = countryMentions(text).map(({ code, isNamed, written, at }) => ({
    entityId: code,
    name: countryName(code),
    type: 'country' as const,
    matchType: isNamed ? ('alias' as const) : ('keyword' as const),
    matchedText: written,
    at,
  }));
  const ranked = [...registered, ...countries]
    .sort((a, b) => confidenceOf(b) - confidenceOf(a) || a.at - b.at)
    .map(({ at: _, ...match }) => ({ ...match, confidence: confidenceOf(match) }));
  // Boeing's ticker is Bosnia's code.
  return distinctBy(ranked, ({ type, entityId }) => `${type} ${entityId}`);
}
