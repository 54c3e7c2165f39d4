import type { LedgerRecord } from '../../core/dataset/record.ts';
import { distinct } from '../../lib/collections.ts';
import { countryName } from '../../lib/geo/countries.ts';

/** Scripts that put no space between words. Each character is indexed alone, and asked for in pairs. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;

const STOP_WORDS = new Set(
  `a about after against an and any are as at be been being between but by can did do does for from had has have how i in
   into is it its near of on or over s that the their them there these they this those to was were what when where which
   while why will with would`.split(/\s+/),
);

const spaced = (run: string): string => [...run].join(' ');

/** What the word index holds for a record. */
export function indexedWords({ title, summary, category, countries }: LedgerRecord): string {
  const text = [title, summary, category, ...countries.map(countryName)].join(' ');
  return text.normalize('NFKC').replace(UNSPACED, (run) => ` ${spaced(run)} `);
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((next, at) => `${characters[at]} ${next}`);
}

/** The words of a question as FTS5 phrases. They hold only letters and digits, so nothing typed is read as syntax. */
export function queryTerms(question: string): string[] {
  const text = question.normalize('NFKC').toLowerCase();
  const words = text.replace(UNSPACED, ' ').match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  const pairs = (text.match(UNSPACED) ?? []).flatMap(pairsOf);
  return distinct([...(telling.length > 0 ? telling : words), ...pairs]).map((term) => `"${term}"`);
}
