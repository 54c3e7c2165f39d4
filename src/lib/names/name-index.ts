import { LRUCache } from 'lru-cache';
import { sum } from '../collections.ts';
import { HashedLists } from '../hashed-lists.ts';
import { type Comparison, compareNames, isInitial, joinLikeness, joinsOf, type Name, type Term } from './comparison.ts';
import {
  asContained,
  findContained,
  linkedNames,
  mayHoldMore,
  mostWordsContained,
  type WordInText,
  wordsInText,
} from './contained.ts';
import { joinedSpelling, keysOf, likeness, type Spelling, spellingOf } from './spelling.ts';
import { GENERIC_WORDS, PARTICLES } from './vocabulary.ts';
import { WordWeights } from './word-weights.ts';
import { type NameWord, squashedApart, withFormsApart, wordsOfName } from './words.ts';

/** Words are told apart by the bits of one integer. */
export const MOST_WORDS = 29;
/** Set where one of our words stands for two of theirs. */
const JOINED = 1 << MOST_WORDS;
/** A name that has less than this share of the weight asked for is not compared. */
const LEAST_SHARE = 0.4;

const ROLES: readonly NameWord['role'][] = ['word', 'particle', 'legal form'];

interface Listed<T> {
  readonly label: T;
  readonly isPerson: boolean | undefined;
  readonly words: readonly IndexedWord[];
  readonly tellingWords: number;
  /** Without initials and what may be a particle. */
  readonly fullWords: number;
}

interface Compared<T> {
  readonly listed: Listed<T>;
  readonly comparison: Comparison;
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

/** The names with a word like one of those asked, and at each one's place a bit for each of those words that it has. */
interface LookedUp {
  readonly asked: Name;
  readonly places: readonly number[];
  /** Holds until the next look-up. */
  readonly bitsAt: Int32Array;
}

const isTelling = (word: Spelling & Pick<Term, 'role'>): boolean =>
  word.role === 'word' && !isInitial(word) && !GENERIC_WORDS.has(word.text);

const isFull = (word: IndexedWord): boolean => word.role === 'word' && !isInitial(word) && !PARTICLES.has(word.text);

/** The names of one list, found by any spelling. */
export class NameIndex<T extends { readonly name: string }> {
  private readonly names: Listed<T>[] = [];
  private readonly words = new Map<string, IndexedWord>();
  private readonly wordsByKey = new HashedLists<IndexedWord>();
  private readonly joinsBySkeleton = new HashedLists<ListedJoin>();
  /** Common words come again and again, and have the most neighbours. */
  private readonly neighbours = new LRUCache<string, Neighbours>({ max: 2000 });
  /** Used again by each look-up, because a new one for every name would be 200 kB of garbage. */
  private marks = new Int32Array(0);
  private readonly weights: WordWeights;

  /** For a few names out of a list, give the weights of that list. */
  constructor(private readonly givenWeights?: WordWeights) {
    this.weights = givenWeights ?? new WordWeights();
  }

  /** All the names of one owner. */
  add(labels: readonly T[], isPerson: boolean | undefined): void {
    const sounds = new Set<string>();
    for (const label of labels) {
      const words = wordsOfName(label.name).map((word) => this.indexed(word));
      const [tellingWords, fullWords] = [words.filter(isTelling).length, words.filter(isFull).length];
      const place = this.names.push({ label, isPerson, words, tellingWords, fullWords }) - 1;
      for (const word of words) {
        sounds.add(word.sound);
        if (word.role === 'word') word.names.push(place);
      }
      for (const { spelling, from, count } of joinsOf(words)) {
        const [first, last] = [words[from], words[from + count - 1]] as [IndexedWord, IndexedWord];
        this.joinsBySkeleton.add(spelling.skeleton, { first, last, place });
      }
    }
    if (!this.givenWeights) this.weights.addOwner(sounds);
    if (this.neighbours.size > 0) this.neighbours.clear();
  }

  /** The names that score at least `least`. One may be found in more ways than one. */
  search(text: string, least: number): (Comparison & { readonly label: T })[] {
    const name = wordsOfName(text);
    const inText = wordsInText(text).slice(0, MOST_WORDS);
    const found = this.compared(name, inText, least);
    const isListed = (word: string): boolean => this.hasSound(spellingOf(word, false));
    const [partedName, partedText] = [withFormsApart(name, isListed), withFormsApart(inText, isListed)];
    if (partedName.length > name.length) {
      const isSameFirm = ({ listed, comparison: { onlyAsked, onlyListed, beside } }: Compared<T>): boolean =>
        !listed.isPerson &&
        (!beside || listed.tellingWords > 0) &&
        [...onlyAsked, ...onlyListed].every(({ role }) => role !== 'word');
      found.push(...this.compared(partedName, partedText.slice(0, MOST_WORDS), least).filter(isSameFirm));
    }
    found.push(...this.linkedIn(text, least));
    if (found.length === 0) found.push(...this.squashedIn(name, least));
    return found.flatMap(({ listed: { label }, comparison }) =>
      comparison.score >= least ? { ...comparison, label } : [],
    );
  }

  private linkedIn(text: string, least: number): Compared<T>[] {
    return linkedNames(text).flatMap(({ name, beside }) => {
      const words = wordsOfName(name);
      const [own, others] = [this.weighed(words).terms, this.weighed(wordsOfName(beside)).terms];
      return this.compared(words, [], least).map(({ listed, comparison }) => ({
        listed,
        comparison: asContained(comparison, own, others),
      }));
    });
  }

  /** The names that are the one word asked, when written without their spaces. */
  private squashedIn(name: readonly NameWord[], least: number): Compared<T>[] {
    const [word, ...others] = name.filter(({ role }) => role === 'word');
    const isKnown = (text: string): boolean => ROLES.some((role) => this.words.has(`${text} false ${role}`));
    const apart = word && others.length === 0 && squashedApart(word.text, isKnown);
    return (apart ? this.compared(wordsOfName(apart), [], least) : []).filter(
      ({ comparison: { onlyAsked, onlyListed, pairings } }) =>
        [...onlyAsked, ...onlyListed].every(({ role }) => role !== 'word') &&
        pairings.every(({ likeness }) => likeness === 1),
    );
  }

  /** With the text as one name, and with each part of it. */
  private compared(name: readonly NameWord[], inText: readonly WordInText[], least: number): Compared<T>[] {
    const whole = this.lookUp(name);
    const found = this.candidates(whole).flatMap((listed) => {
      const comparison = compareNames(whole.asked, this.nameOf(listed), listed.isPerson);
      return comparison.score >= least ? { listed, comparison } : [];
    });
    if (!mayHoldMore(inText)) return found;
    const areSame =
      inText.length === name.length &&
      inText.every(({ text, role }, at) => text === name[at]?.text && role === name[at].role);
    return [...found, ...this.containedIn(inText, areSame ? whole : this.lookUp(inText))];
  }

  private containedIn(words: readonly WordInText[], { asked: { terms }, places, bitsAt }: LookedUp): Compared<T>[] {
    const text = { words, terms };
    const found: Compared<T>[] = [];
    const mostWordsByBits = new Map<number, number>();
    const mostWordsOf = (bits: number): number => mostWordsContained(text, bits) * (bits & JOINED ? 2 : 1);
    for (const place of places) {
      const bits = bitsAt[place] ?? 0;
      const listed = this.names[place] as Listed<T>;
      const fewestWords = listed.isPerson === false ? listed.fullWords : Math.min(2, listed.fullWords);
      if (mostWordsByBits.getOrInsertComputed(bits, mostWordsOf) < Math.max(1, fewestWords)) continue;
      const comparison = findContained(text, bits, this.nameOf(listed), listed.isPerson);
      if (comparison) found.push({ listed, comparison });
    }
    return found;
  }

  private hasSound({ sound, skeleton }: Spelling): boolean {
    return this.wordsByKey.get(skeleton).some((word) => word.sound === sound);
  }

  private weighed(words: readonly NameWord[]): Name {
    const terms = words
      .slice(0, MOST_WORDS)
      .map((word) => this.weights.termOf(spellingOf(word.text, word.isVowelless), word.role));
    return { terms, joins: joinsOf(terms) };
  }

  private nameOf({ words }: Listed<T>): Name {
    return { terms: words.map((word) => this.weights.termOf(word, word.role)), joins: joinsOf(words) };
  }

  private indexed({ text, isVowelless, role }: NameWord): IndexedWord {
    return this.words.getOrInsertComputed(`${text} ${isVowelless} ${role}`, () => {
      const { sound, skeleton, letters } = spellingOf(text, isVowelless);
      const word = { text, isVowelless, sound, skeleton, letters, role, names: [] };
      for (const key of new Set(keysOf(word))) this.wordsByKey.add(key, word);
      return word;
    });
  }

  private neighboursOf(term: Term): Neighbours {
    const id = `${term.text} ${term.isVowelless}`;
    const known = this.neighbours.get(id);
    if (known) return known;
    const alike = new Set<number[]>();
    for (const key of keysOf(term)) {
      for (const word of this.wordsByKey.get(key)) if (likeness(term, word) > 0) alike.add(word.names);
    }
    const joined = this.joinsBySkeleton
      .get(term.skeleton)
      .filter(({ first, last }) => joinLikeness({ spelling: joinedSpelling(first, last) }, term) > 0)
      .map(({ place }) => place);
    const found = { alike: [...alike], joined };
    this.neighbours.set(id, found);
    return found;
  }

  private lookUp(words: readonly NameWord[]): LookedUp {
    const asked = this.weighed(words);
    const { terms, joins } = asked;
    if (this.marks.length < this.names.length) this.marks = new Int32Array(this.names.length);
    const found = { asked, places: [] as number[], bitsAt: this.marks.fill(0) };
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
      for (const word of this.wordsByKey.get(join.spelling.skeleton)) {
        if (joinLikeness(join, word) > 0) mark(word.names, (2 ** join.count - 1) << join.from);
      }
    }
    return found;
  }

  private candidates({ asked: { terms }, places, bitsAt }: LookedUp): Listed<T>[] {
    const weightOf = (bits: number): number => sum(terms.map(({ weight }, at) => (bits & (1 << at) ? weight : 0)));
    const least = LEAST_SHARE * weightOf(-1);
    const needsTwoWords = terms.filter(isTelling).length > 1;
    const isEnough = (bits: number): boolean => weightOf(bits) >= least;
    const verdicts = new Map<number, boolean>();
    const names: Listed<T>[] = [];
    for (const place of places) {
      const bits = bitsAt[place] ?? 0;
      const name = this.names[place] as Listed<T>;
      const hasOneWord = (bits & (bits - 1)) === 0;
      if (hasOneWord && needsTwoWords && name.tellingWords > 1) continue;
      if (verdicts.getOrInsertComputed(bits, isEnough)) names.push(name);
    }
    return names;
  }
}
