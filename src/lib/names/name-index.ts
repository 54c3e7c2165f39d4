import { LRUCache } from 'lru-cache';
import { addTo, sum } from '../collections.ts';
import { type Comparison, compareNames, isInitial, joinLikeness, joinsOf, type Name, type Term } from './comparison.ts';
import { joinedSpelling, keysOf, likeness, type Spelling, spellingOf } from './spelling.ts';
import { GENERIC_WORDS } from './vocabulary.ts';
import { type NameWord, wordsOfName } from './words.ts';

const PARTICLE_WEIGHT = 0.05;
const LEAST_WEIGHT = 0.25;
const GENERIC_WEIGHT = 0.35;
const INITIAL_WEIGHT = 0.3;
/** A short list says little about which words are common. */
const FEWEST_OWNERS = 1000;
/** Words are told apart by the bits of one integer. */
export const MOST_WORDS = 29;
/** Set where one of our words stands for two of theirs. */
const JOINED = 1 << MOST_WORDS;
/** A name that has less than this share of the weight asked for is not compared. */
const LEAST_SHARE = 0.4;

interface Listed<T> {
  readonly label: T;
  readonly isPerson: boolean | undefined;
  readonly words: readonly IndexedWord[];
  readonly tellingWords: number;
}

interface IndexedWord extends Spelling {
  readonly role: NameWord['role'];
  /** Places in `names`. */
  readonly names: number[];
}

/** Two words of the name at `place` that someone may write as one. Their spelling is not kept, to save memory. */
interface ListedJoin {
  readonly first: IndexedWord;
  readonly last: IndexedWord;
  readonly place: number;
}

/** The places of the names that one word may stand in. */
interface Neighbours {
  /** For each word that is like it. */
  readonly alike: readonly number[][];
  /** Where it is like two words together. */
  readonly joined: readonly number[];
}

const isTelling = (word: Spelling & Pick<Term, 'role'>): boolean =>
  word.role === 'word' && !isInitial(word) && !GENERIC_WORDS.has(word.text);

/** The names of one list, found by any spelling. Words weigh by how rare they are in that list. */
export class NameIndex<T extends { readonly name: string }> {
  private readonly names: Listed<T>[] = [];
  private readonly words = new Map<string, IndexedWord>();
  private readonly wordsByKey = new Map<string, IndexedWord[]>();
  private readonly joinsBySkeleton = new Map<string, ListedJoin[]>();
  private readonly ownersBySound = new Map<string, number>();
  /** Common words come again and again, and have the most neighbours. */
  private readonly neighbours = new LRUCache<string, Neighbours>({ max: 2000 });
  private owners = 0;

  /** For a few names out of a list: the index of that list, whose weights then hold. */
  constructor(private readonly whole?: NameIndex<T>) {}

  /** All the names of one owner, which counts once for each word however many of its names have it. */
  add(labels: readonly T[], isPerson: boolean | undefined): void {
    const sounds = new Set<string>();
    for (const label of labels) {
      const words = wordsOfName(label.name).map((word) => this.indexed(word));
      const place = this.names.push({ label, isPerson, words, tellingWords: words.filter(isTelling).length }) - 1;
      for (const word of words) {
        sounds.add(word.sound);
        if (word.role === 'word') word.names.push(place);
      }
      for (const { spelling, from, count } of joinsOf(words)) {
        const [first, last] = [words[from], words[from + count - 1]] as [IndexedWord, IndexedWord];
        addTo(this.joinsBySkeleton, spelling.skeleton, { first, last, place });
      }
    }
    for (const sound of sounds) this.ownersBySound.set(sound, (this.ownersBySound.get(sound) ?? 0) + 1);
    this.owners++;
    if (this.neighbours.size > 0) this.neighbours.clear();
  }

  /** The names that score at least `least`. */
  search(text: string, least: number): (Comparison & { readonly label: T })[] {
    const asked = this.weighed(text);
    return this.candidates(asked).flatMap(({ label, isPerson, words }) => {
      const comparison = compareNames(
        asked,
        { terms: words.map((word) => this.term(word, word.role)), joins: joinsOf(words) },
        isPerson,
      );
      return comparison.score >= least ? [{ ...comparison, label }] : [];
    });
  }

  private weighed(text: string): Name {
    const terms = wordsOfName(text)
      .slice(0, MOST_WORDS)
      .map((word) => this.term(spellingOf(word.text, word.isVowelless), word.role));
    return { terms, joins: joinsOf(terms) };
  }

  private indexed({ text, isVowelless, role }: NameWord): IndexedWord {
    return this.words.getOrInsertComputed(`${text} ${isVowelless} ${role}`, () => {
      const { sound, skeleton, letters } = spellingOf(text, isVowelless);
      const word = { text, isVowelless, sound, skeleton, letters, role, names: [] };
      for (const key of new Set(keysOf(word))) addTo(this.wordsByKey, key, word);
      return word;
    });
  }

  private term({ text, isVowelless, sound, skeleton, letters }: Spelling, role: Term['role']): Term {
    return {
      text,
      isVowelless,
      sound,
      skeleton,
      letters,
      role,
      weight: (this.whole ?? this).weightOf(text, sound, role),
    };
  }

  private weightOf(text: string, sound: string, role: Term['role']): number {
    if (role !== 'word') return role === 'particle' ? PARTICLE_WEIGHT : 0;
    if (text.length === 1 && text >= 'a') return INITIAL_WEIGHT;
    const rarity = 1 - Math.log(this.ownersBySound.get(sound) ?? 1) / Math.log(Math.max(FEWEST_OWNERS, this.owners));
    return Math.max(LEAST_WEIGHT, Math.min(rarity, GENERIC_WORDS.has(text) ? GENERIC_WEIGHT : 1));
  }

  private neighboursOf(term: Term): Neighbours {
    const id = `${term.text} ${term.isVowelless}`;
    const known = this.neighbours.get(id);
    if (known) return known;
    const alike = new Set<number[]>();
    for (const key of keysOf(term)) {
      for (const word of this.wordsByKey.get(key) ?? []) if (likeness(term, word) > 0) alike.add(word.names);
    }
    const joined = (this.joinsBySkeleton.get(term.skeleton) ?? [])
      .filter(({ first, last }) => joinLikeness({ spelling: joinedSpelling(first, last) }, term) > 0)
      .map(({ place }) => place);
    const found = { alike: [...alike], joined };
    this.neighbours.set(id, found);
    return found;
  }

  /** The names with a word like one of ours, and at each one's place a bit for each of our words that it has. */
  private wordsFound({ terms, joins }: Name): { places: number[]; bitsAt: Int32Array } {
    const found = { places: [] as number[], bitsAt: new Int32Array(this.names.length) };
    const mark = (places: readonly number[], bits: number): void => {
      for (const place of places) {
        const before = found.bitsAt[place] ?? 0;
        if (before === 0) found.places.push(place);
        found.bitsAt[place] = before | bits;
      }
    };
    terms.forEach((term, at) => {
      if (term.role !== 'word') return;
      const { alike, joined } = this.neighboursOf(term);
      for (const names of alike) mark(names, 1 << at);
      mark(joined, (1 << at) | JOINED);
    });
    for (const join of joins) {
      for (const word of this.wordsByKey.get(join.spelling.skeleton) ?? []) {
        if (joinLikeness(join, word) > 0) mark(word.names, (2 ** join.count - 1) << join.from);
      }
    }
    return found;
  }

  private candidates(asked: Name): Listed<T>[] {
    const { terms } = asked;
    const weightOf = (bits: number): number => sum(terms.map(({ weight }, at) => (bits & (1 << at) ? weight : 0)));
    const least = LEAST_SHARE * weightOf(-1);
    const needsTwoWords = terms.filter(isTelling).length > 1;
    const verdicts = new Map<number, boolean>();
    const names: Listed<T>[] = [];
    const { places, bitsAt } = this.wordsFound(asked);
    for (const place of places) {
      const bits = bitsAt[place] ?? 0;
      const name = this.names[place] as Listed<T>;
      const hasOneWord = (bits & (bits - 1)) === 0;
      if (hasOneWord && needsTwoWords && name.tellingWords > 1) continue;
      if (verdicts.getOrInsertComputed(bits, () => weightOf(bits) >= least)) names.push(name);
    }
    return names;
  }
}
