import { countryCode } from '../../../../lib/geo/countries.ts';
import { countriesIn } from '../../../../lib/headlines/countries.ts';
import { keywordsOf } from '../../../../lib/headlines/tokens.ts';
import { wordsOf } from '../../../../lib/headlines/words.ts';
import { wordSet } from '../../../../lib/text/text.ts';

/** Of a sentence's keywords, the share that its sources must have. */
const LEAST_OVERLAP = 0.25;
const STEM_LENGTH = 5;

/** Words whose capital at the start of a sentence does not make them a name. */
const OPENERS = wordSet(`a an the this that these those there it its they their such some both other another any no each
  in on at by for from with without to of as after before amid among across around during despite since over under if
  while although though because when where should given but and yet so also however meanwhile elsewhere separately
  overall together further additionally according reports officials authorities prices markets traffic shipping trade
  supply talks fighting tensions risk data evidence higher lower more less continued only nothing little`);

const NUMBER_WORDS: Readonly<Record<string, string>> = Object.fromEntries([
  ...'two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'
    .split(' ')
    .map((word, at) => [word, String(at + 2)]),
  ...'thirty forty fifty sixty seventy eighty ninety'.split(' ').map((word, at) => [word, String(10 * at + 30)]),
  ...'dozen hundred thousand million billion trillion'.split(' ').flatMap((word) => [
    [word, word],
    [`${word}s`, word],
  ]),
]);

const RISING =
  wordSet(`up rise rises rising rose risen climb climbs climbed gain gains gained jump jumps jumped surge surges
  surged increase increases increased grew higher`);
const FALLING = wordSet(`down fall falls falling fell fallen drop drops dropped plunge plunges plunged decline declines
  declined decrease decreases decreased shrank lower fewer`);

const CITATION = /\s*\[(\d+(?:\s*,\s*\d+)*)\]/g;
/** A full stop with the citations that follow it. A lone capital before it is an initial, as in U.S. */
const SENTENCE_END =
  /(?<=(?:(?<!\b(?:\p{Lu}|Mr|Ms|Dr|St|Gen))[.!?]|[。！？।؟])["”']?(?:\s*\[[\d,\s]+\])*)(?:\s+|(?<=[。！？]))(?![\s[\p{Ll}])|(?<=\][.!?])\s+/u;
const LINK_OR_MARKUP = /https?:|www\.|\]\(|[<>]/i;

export type Rejection =
  'uncited' | 'unknown_citation' | 'link' | 'number' | 'name' | 'direction' | 'unrelated' | 'repeat' | 'cut_off';

export interface Sentence {
  /** Without its citations. */
  readonly text: string;
  /** Indexes into the sources. */
  readonly cites: readonly number[];
  readonly paragraph: number;
  readonly rejection?: Rejection;
}

function numbersIn(text: string): string[] {
  const digits = text.match(/\p{Nd}+(?:[.,]\p{Nd}+)*/gu) ?? [];
  const spelt = wordsOf(text).flatMap(
    ({ text: word }) => (Object.hasOwn(NUMBER_WORDS, word) && NUMBER_WORDS[word]) || [],
  );
  return [...digits.map((number) => number.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.')), ...spelt];
}

const stemsOf = (text: string): string[] => keywordsOf(text).map((word) => word.slice(0, STEM_LENGTH));

function hasForeignName(sentence: string, support: string, everyday: ReadonlySet<string>): boolean {
  const supported = wordsOf(support).map(({ text }) => text);
  const countries = countriesIn(support);
  if (countriesIn(sentence).some((country) => !countries.includes(country))) return true;
  return wordsOf(sentence.replace(/\b(\p{Lu})\.(?=\p{Lu}\.)|(?<=\.\p{Lu})\./gu, '$1')).some(({ text, written }, at) => {
    if (supported.includes(text)) return false;
    // Three letters or fewer would be read as an ISO code.
    if (!/\p{Lu}/u.test(written)) return text.length > 3 && countryCode(text) !== undefined;
    if (at === 0 && (OPENERS.has(text) || everyday.has(text) || Object.hasOwn(NUMBER_WORDS, text))) return false;
    // "Iranian" may stand for "Iran". "Tehran" may not: the source does not say where.
    return countriesIn(written).length === 0 || !supported.some((word) => word.slice(0, 4) === text.slice(0, 4));
  });
}

/** Whether the sentence has something go one way, where its sources only have things go the other. */
function reversesDirection(sentence: string, support: string): boolean {
  const goes = (text: string, way: ReadonlySet<string>): boolean => wordsOf(text).some((word) => way.has(word.text));
  const [rises, falls] = [goes(support, RISING), goes(support, FALLING)];
  return rises !== falls && goes(sentence, rises ? FALLING : RISING);
}

export interface Evidence {
  readonly sources: readonly string[];
  /** Words cannot be compared across languages, so only citations, links and numbers are then checked. */
  readonly isTranslated?: boolean;
}

function rejectionOf({ text, cites }: Sentence, evidence: Evidence, everyday: Set<string>): Rejection | undefined {
  if (cites.length === 0) return 'uncited';
  if (cites.some((index) => evidence.sources[index] === undefined)) return 'unknown_citation';
  if (LINK_OR_MARKUP.test(text)) return 'link';
  const support = cites.map((index) => evidence.sources[index]).join('. ');
  const numbers = numbersIn(support);
  if (numbersIn(text).some((number) => !numbers.includes(number))) return 'number';
  if (evidence.isTranslated) return undefined;
  if (hasForeignName(text, support, everyday)) return 'name';
  if (reversesDirection(text, support)) return 'direction';
  const [stems, supported] = [stemsOf(text), stemsOf(support)];
  const shared = stems.filter((stem) => supported.includes(stem)).length;
  return shared === 0 || shared < LEAST_OVERLAP * stems.length ? 'unrelated' : undefined;
}

/** A model's text, sentence by sentence, each with the reason why it may not be shown, if there is one. */
export function checkSentences(output: string, evidence: Evidence): Sentence[] {
  const everyday = new Set(
    wordsOf(evidence.sources.join(' ')).flatMap(({ text, written }) => (text === written ? text : [])),
  );
  const seen = new Set<string>();
  return output.split(/\n\s*\n/).flatMap((block, paragraph) =>
    block
      .split('\n')
      .flatMap((line) => line.replace(/^\s*(?:[-*•#]+|\d+[.)])\s+|\*\*/g, '').split(SENTENCE_END))
      .filter((written) => /\p{L}/u.test(written))
      .map((written) => {
        const numbers = [...written.matchAll(CITATION)].flatMap(([, list = '']) => list.split(','));
        const text = written
          .replace(CITATION, '')
          .replace(/[\s.。।]+$/, '')
          .trim();
        const sentence = { text, cites: [...new Set(numbers.map((number) => Number(number) - 1))], paragraph };
        const rejection = rejectionOf(sentence, evidence, everyday) ?? (seen.has(text) ? 'repeat' : undefined);
        if (!rejection) seen.add(text);
        return { ...sentence, rejection };
      }),
  );
}
