import { addTo } from '../collections.ts';
import { lazily } from '../memo.ts';
import { round } from '../numbers.ts';
import { CATEGORIES, CATEGORY_TERMS, type Category, IDIOMS } from './category-terms.ts';
import { countriesIn, countryMentions } from './countries.ts';
import { type Level, levelOf } from './level.ts';
import { anyOf, keepsCapitals, PhraseBook, writtenAs } from './phrase-book.ts';
import { TRANSLATED_TERMS } from './translated-terms.ts';
import { listed, type Word, wordsOf } from './words.ts';

export interface Classification {
  readonly category: Category;
  readonly level: Level;
  /** ISO-2 codes, in the order of the text. */
  readonly countries: string[];
  /** How far the category led the next one, from 0.3 (no term found) to 0.9. It is not a probability. */
  readonly confidence: number;
  /** The terms that decided the category, the weightiest first. */
  readonly cues: string[];
}

interface Vote {
  readonly category: Category;
  readonly weight: number;
}

const WEIGHTS = { decisive: 4, clear: 2, hints: 1 } as const;
const LEAST_SCORE = 2;
/** Where one hint is enough. */
const QUIET_CATEGORIES: readonly Category[] = ['economic', 'tech'];
/** A term may speak for several categories; an idiom speaks for none. */
const book = lazily(() => {
  const votes = new Map<string, Vote[]>(listed(IDIOMS).map((idiom) => [idiom, []]));
  for (const category of CATEGORIES) {
    for (const strength of ['decisive', 'clear', 'hints'] as const) {
      const translated = strength === 'clear' ? TRANSLATED_TERMS[category] : undefined;
      const terms = [CATEGORY_TERMS[category][strength], translated].flatMap((table) => listed(table ?? ''));
      for (const term of new Set(terms)) addTo(votes, term, { category, weight: WEIGHTS[strength] });
    }
  }
  return new PhraseBook<readonly Vote[] | 'strike'>([
    ...votes,
    ['strike', 'strike'],
    ['strikes', 'strike'],
    ['striking', 'strike'],
  ]);
});

const isOfLabour =
  anyOf(`union*, worker*, staff, employees, pay, wage*, pension*, labour, labor, teachers, nurses, doctors,
  drivers, pilots, crew, dockers, dockworkers, miners, writers, actors, port strike*, rail strike*, train strike*,
  transport strike*, tube strike*, nationwide strike*, national strike*, hour strike, day strike`);
const isOfArms = anyOf(`kill*, dead, wound*, missile*, drone*, rocket*, military, army, forces, militant*, retaliat*,
  target*, nuclear, israel*, russia*, ukrain*, iran*, gaza, lebanon, syria*, yemen*, houthi*, hezbollah, hamas`);
const isOfNature = anyOf(
  'earthquake*, quake*, lightning, storm*, cyclone*, typhoon*, hurricane*, tornado*, bird, tragedy',
);
const isOfViolence = anyOf('kill*, dead, wound*, missile*, drone*');
const isBetweenStates = anyOf(
  'talks, ties, relations, visit*, meet*, pact, accord, agreement, deal, cooperation, warns, urges',
);
const namesArms =
  anyOf(`drone, drones, missile*, rockets, projectile*, mortar*, shells, landmine*, gunmen, bandits, armed men,
  armed group*, fighters, troops, soldiers, army, security forces, paramilitar*, settlers, warplane*, IDF, RSF, houthi*`);
const namesHarm =
  anyOf(`kill*, hit, hits, wound*, injur*, dead, attack*, raid*, captur*, seiz*, intercept*, downs, downed,
  destroy*, pound*, open fire, opens fire, clash*`);

/** A stoppage, a blow by armed force, or just a verb. */
function votesOfStrike(words: readonly Word[]): Vote[] {
  if (isOfNature(words)) return [];
  if (isOfLabour(words) && !isOfViolence(words)) return [{ category: 'protest', weight: WEIGHTS.decisive }];
  return isOfArms(words) ? [{ category: 'conflict', weight: WEIGHTS.decisive }] : [];
}

/** A category, a level and countries from word rules alone. Of categories that tie, the first in `CATEGORIES` wins. */
export function classify(text: string): Classification {
  const words = wordsOf(text);
  const countries = countriesIn(text);
  const votes = new Map<string, readonly Vote[]>();
  for (const found of book().findIn(words)) {
    if (!keepsCapitals(found, writtenAs(text, words, found))) continue;
    if (found.value === 'strike') votes.set('strike', votesOfStrike(words));
    else votes.set(found.phrase.replaceAll('*', ''), found.value);
  }
  if (namesArms(words) && namesHarm(words))
    votes.set('armed violence', [{ category: 'conflict', weight: WEIGHTS.clear }]);
  if (countries.length > 1 && isBetweenStates(words)) {
    votes.set('two countries', [{ category: 'diplomatic', weight: WEIGHTS.hints }]);
  }

  const cast = [...votes].flatMap(([cue, own]) => own.map((vote) => ({ cue, ...vote })));
  const [first, second] = CATEGORIES.map((category) => {
    const own = cast.filter((vote) => vote.category === category).sort((a, b) => b.weight - a.weight);
    return { category, cues: own.map(({ cue }) => cue), score: own.reduce((total, { weight }) => total + weight, 0) };
  }).sort((a, b) => b.score - a.score);
  if (!first || first.score < (QUIET_CATEGORIES.includes(first.category) ? 1 : LEAST_SCORE)) {
    // What concerns two countries and has no other subject is most often their relations.
    const category = countryMentions(text).filter(({ isNamed }) => isNamed).length > 1 ? 'diplomatic' : 'general';
    return { category, level: levelOf(category, text, words), countries, confidence: 0.3, cues: [] };
  }
  const { category, cues, score } = first;
  const confidence = round(Math.min(0.9, 0.5 + 0.1 * (score - (second?.score ?? 0))), 1);
  return { category, level: levelOf(category, text, words), countries, confidence, cues };
}
