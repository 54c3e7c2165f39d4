import { sum } from '../collections.ts';
import { isOneTypoApart, joinedSpelling, likeness, SAME_SOUND, type Spelling } from './spelling.ts';
import type { NameWord } from './words.ts';

export interface Term extends Spelling {
  readonly role: NameWord['role'];
  /** From 0 to 1: how much the word says about who is meant. */
  readonly weight: number;
}

/** Neighbouring words as one: Jong Un is also written Jongun, and Nur al-Din, Nureddin. */
export interface Join {
  readonly spelling: Spelling;
  readonly from: number;
  readonly count: number;
}

export interface Name {
  readonly terms: readonly Term[];
  readonly joins: readonly Join[];
}

/** Words of the name asked about, and those of the listed name that they stand for. */
export interface Pairing {
  readonly asked: readonly Term[];
  readonly listed: readonly Term[];
  readonly likeness: number;
}

export interface Comparison {
  readonly score: number;
  readonly pairings: readonly Pairing[];
  readonly onlyAsked: readonly Term[];
  readonly onlyListed: readonly Term[];
  /** Where the name was found inside a longer text: that text's other words, and the score without them. */
  readonly beside?: readonly Term[];
  readonly scoreAlone?: number;
}

/**
 * What counts against a match, for each unit of unlikeness or weight: a word spelt otherwise, a word that only one name
 * has, and a word in whose place the other name has another. Fitted on the tuning half of the accuracy benchmark.
 */
const COSTS = {
  person: { misspelt: 1.6, onlyAsked: 0.12, onlyListed: 0.57, replaced: 0.45 },
  other: { misspelt: 2.2, onlyAsked: 0.29, onlyListed: 0.32, replaced: 0.4 },
};
/** Each further shared word makes chance much less likely. */
const SUPPORT_POWER = 3;
const LONE_NAME_FACTOR = 1.7;
const FLOORS = { sameSound: 0.9, oneTypo: 0.82, rareWord: 0.8 };
const RARE_WEIGHT = 0.6;
const MOST_WITH_A_WORD_LEFT = 0.94;
const INITIAL_LIKENESS = 0.75;
const LEAST_JOIN_LIKENESS = 0.86;
/** So that words which agree as they stand are paired first. */
const JOINED = 0.99;

export function joinsOf(words: readonly (Spelling & Pick<Term, 'role'>)[]): Join[] {
  return words.flatMap((first, from) =>
    (words[from + 1]?.role === 'particle' ? [2, 3] : [2]).flatMap((count) => {
      const last = words[from + count - 1];
      // Short legal forms are also syllables: Mu Sa, Ba Co.
      if (!last || first.role === 'legal form' || (last.role === 'legal form' && last.text.length > 2)) return [];
      return { spelling: joinedSpelling(first, last), from, count };
    }),
  );
}

export function joinLikeness({ spelling: join }: Pick<Join, 'spelling'>, word: Spelling): number {
  const alike = join.skeleton === word.skeleton ? likeness(join, word) : 0;
  return alike >= LEAST_JOIN_LIKENESS ? alike * JOINED : 0;
}

const weightOf = (terms: readonly Term[]): number => terms.reduce((total, { weight }) => total + weight, 0);
const isWord = ({ role }: Term): boolean => role === 'word';
export const isInitial = ({ text }: Spelling): boolean => text.length === 1 && text >= 'a';
const isInitialOf = (initial: Term, word: Term): boolean =>
  isInitial(initial) && isWord(word) && word.text.startsWith(initial.text);

function possiblePairings(asked: Name, listed: Name): Pairing[] {
  const pairings: Pairing[] = [];
  const termsOf = ({ terms }: Name, { from, count }: Join): Term[] => terms.slice(from, from + count);
  for (const ours of asked.terms) {
    for (const theirs of listed.terms) {
      const alike =
        likeness(ours, theirs) || (isInitialOf(ours, theirs) || isInitialOf(theirs, ours) ? INITIAL_LIKENESS : 0);
      if (alike > 0) pairings.push({ asked: [ours], listed: [theirs], likeness: alike });
    }
    for (const join of listed.joins) {
      const alike = joinLikeness(join, ours);
      if (alike > 0) pairings.push({ asked: [ours], listed: termsOf(listed, join), likeness: alike });
    }
  }
  for (const join of asked.joins) {
    for (const theirs of listed.terms) {
      const alike = joinLikeness(join, theirs);
      if (alike > 0) pairings.push({ asked: termsOf(asked, join), listed: [theirs], likeness: alike });
    }
  }
  return pairings;
}

type Paired = Omit<Comparison, 'score'>;

/** Pairs the words of two names, in any order, the most alike first. */
function pair(asked: Name, listed: Name): Paired {
  const taken: Term[] = [];
  const isFree = (term: Term): boolean => !taken.includes(term);
  const pairings = possiblePairings(asked, listed)
    .sort((a, b) => b.likeness - a.likeness)
    .filter(
      (pairing) =>
        pairing.asked.every(isFree) && pairing.listed.every(isFree) && taken.push(...pairing.asked, ...pairing.listed),
    );
  return { pairings, onlyAsked: asked.terms.filter(isFree), onlyListed: listed.terms.filter(isFree) };
}

export const isLone = ({ pairings }: Paired): boolean => pairings.filter(({ asked }) => asked.some(isWord)).length < 2;
export const sharedWeight = ({ pairings }: Paired): number =>
  sum(pairings.map((pairing) => Math.min(weightOf(pairing.asked), weightOf(pairing.listed)) * pairing.likeness));

/** What the names share, against what differs. */
function balance(paired: Paired, isPerson: boolean): number {
  const costs = isPerson ? COSTS.person : COSTS.other;
  const [ours, theirs] = [weightOf(paired.onlyAsked), weightOf(paired.onlyListed)];
  const misspelt = sum(paired.pairings.map(({ asked, likeness }) => (asked.some(isWord) ? 1 - likeness : 0)));
  const extra =
    (costs.onlyAsked * ours + costs.onlyListed * theirs) * (isPerson && isLone(paired) ? LONE_NAME_FACTOR : 1);
  const support = sharedWeight(paired) ** SUPPORT_POWER;
  return support && support / (support + costs.misspelt * misspelt + extra + costs.replaced * Math.min(ours, theirs));
}

/** What a name scores however common its words are, when each of them is in the listed name. */
function floorOf(paired: Paired, isPerson: boolean): number {
  if (paired.onlyAsked.some(isWord)) return 0;
  const [typo, another] = paired.pairings.filter(
    (pairing) => pairing.likeness < SAME_SOUND * JOINED && pairing.asked.some(isWord),
  );
  if (paired.onlyListed.some(isWord)) {
    const isCompany = paired.onlyAsked.some(({ role }) => role === 'legal form');
    const isRareWord = isLone(paired) && sharedWeight(paired) >= RARE_WEIGHT;
    return !typo && isRareWord && !(isPerson && isCompany) ? FLOORS.rareWord : 0;
  }
  if (!typo) return FLOORS.sameSound;
  const [ours = '', theirs = ''] = [typo.asked, typo.listed].map((terms) => terms.map(({ text }) => text).join(''));
  const isLongEnough = Math.max(ours.length, theirs.length) >= (isLone(paired) ? 6 : 4);
  return !another && isLongEnough && isOneTypoApart(ours, theirs) ? FLOORS.oneTypo : 0;
}

export function compareNames(asked: Name, listed: Name, isPerson: boolean | undefined): Comparison {
  const paired = pair(asked, listed);
  const isWhole = !paired.onlyAsked.some(isWord) && !paired.onlyListed.some(isWord);
  // A party of unknown type scores as the type that suits best.
  const kinds = isPerson === undefined ? [true, false] : [isPerson];
  const score = Math.max(...kinds.map((kind) => Math.max(balance(paired, kind), floorOf(paired, kind))));
  return { ...paired, score: isWhole ? score : Math.min(score, MOST_WITH_A_WORD_LEFT) };
}
