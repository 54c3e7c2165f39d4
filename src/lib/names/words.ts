import { LEGAL_FORMS, LEGAL_PHRASES, PARTICLES, SHORT_FORMS, UNMISTAKABLE_FORMS } from './vocabulary.ts';

export interface NameWord {
  /** In lower-case Latin letters, or digits. */
  readonly text: string;
  /** From a script that leaves out short vowels. */
  readonly isVowelless: boolean;
  readonly role: 'word' | 'particle' | 'legal form';
}

const VOWELLESS = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** The library drops these, though they are the only vowels that Arabic writes. */
const ARABIC_VOWELS: Readonly<Record<string, string>> = { ا: 'a', أ: 'a', إ: 'i', ة: 'a', ع: 'a' };

const FORMS = UNMISTAKABLE_FORMS.join('|');
const JOINED_FORM = new RegExp(`\\b(${FORMS})(?=[a-z]{3})|(?<=[a-z]{3})(${FORMS})\\b`, 'g');

function latinised(name: string): string {
  if (/^[ -~]*$/.test(name)) return name;
  const { default: anyAscii } = require('any-ascii') as typeof import('any-ascii');
  const spaced = name
    .normalize('NFKC')
    .replace(/[\p{sc=Han}\p{sc=Hangul}]/gu, ' $& ')
    .replace(/(?<!\p{L})عبد(?=ال)/gu, '$& ')
    .replace(/الله(?!\p{L})/gu, 'allah')
    .replace(/(?<!\p{L})ال(?=\p{L}{2})/gu, 'al ');
  return anyAscii(spaced.replace(/[اأإةع]/g, (letter) => ARABIC_VOWELS[letter] ?? ''));
}

/** Abdurrahman, Abdul Rahman and Abd al-Rahman all become "abd rahman". */
function withAbdApart(text: string): string {
  return text
    .replace(/\babd ?[aeiou]?l? ?[aeou]?l+ah?\b/g, 'abdullah')
    .replace(/\babd(?!ullah\b) ?(?:[aeiou]|ou)(?:l ?(?:al )?|([dnrstz])(?: |(?=\1)))(?=[a-z]{3})/g, 'abd ');
}

/** In the order written. */
export function wordsOfText(text: string): NameWord[] {
  const isVowelless = VOWELLESS.test(text);
  const plain = latinised(text)
    .toLowerCase()
    .replace(/['`]|(?<=\bm)\/(?=[vt]\b)/g, '')
    .replace(/\b[a-z](?:\. ?[a-z]\b)+/g, (letters) => {
      const joined = letters.replace(/\W/g, '');
      return LEGAL_FORMS.has(joined) ? joined : letters;
    })
    .replace(/[^a-z\d]+/g, ' ')
    .replace(JOINED_FORM, ' $& ');
  const texts = withAbdApart(plain.replace(LEGAL_PHRASES, 'ltd')).match(/[a-z]+|\d+/g) ?? [];
  return texts.map((text, at): NameWord => {
    // Bin, Le and Do are names too, where no name follows.
    const isParticle = PARTICLES.has(text) && at < texts.length - 1;
    const role = LEGAL_FORMS.has(text) ? 'legal form' : isParticle ? 'particle' : 'word';
    return { text: SHORT_FORMS.get(text) ?? text, isVowelless, role };
  });
}

export function wordsOfName(name: string): NameWord[] {
  // Lists put the surname first, and words are joined in the order in which they are spoken.
  const words = wordsOfText(name.replace(/^([^,،，]+)[,،，]([^,،，]+)$/, '$2 $1'));
  return words.some(({ role }) => role === 'word') ? words : words.map((word) => ({ ...word, role: 'word' }));
}

/** Many a word starts or ends like a short legal form, as Teresa and Everest do. Other words of the name make up for it. */
function fewestLettersBeside(form: string, isOnlyWord: boolean): number {
  if (form.length === 2) return 7;
  if (form.length === 3) return isOnlyWord ? 5 : 3;
  return isOnlyWord ? 3 : 2;
}

/** "Zaoveltramix" as "zao veltramix", where the rest of the word is known. */
export function withFormsApart<W extends NameWord>(words: readonly W[], isKnown: (text: string) => boolean): W[] {
  const isOnlyWord = words.filter(({ role }) => role === 'word').length === 1;
  return words.flatMap((word) => {
    for (let length = 2; word.role === 'word' && length < word.text.length; length++) {
      for (const cut of [length, -length]) {
        const [start, end] = [word.text.slice(0, cut), word.text.slice(cut)];
        const [form, rest] = cut > 0 ? [start, end] : [end, start];
        if (!LEGAL_FORMS.has(form) || rest.length < fewestLettersBeside(form, isOnlyWord) || !isKnown(rest)) continue;
        const roleOf = (text: string): NameWord['role'] => (text === form ? 'legal form' : 'word');
        return [
          { ...word, text: start, role: roleOf(start) },
          { ...word, text: end, role: roleOf(end), afterBreak: '' },
        ];
      }
    }
    return word;
  });
}

const SQUASHED = { fewestLetters: 10, shortestPart: 2, mostParts: 6 };

/** "Bankmelliiran" as "bank melli iran": into the fewest known words. */
export function squashedApart(word: string, isKnown: (text: string) => boolean): string | undefined {
  if (word.length < SQUASHED.fewestLetters) return undefined;
  const partsUpTo: (string[] | undefined)[] = [[]];
  for (let end = SQUASHED.shortestPart; end <= word.length; end++) {
    for (let start = 0; start <= end - SQUASHED.shortestPart; start++) {
      const before = partsUpTo[start];
      const isShorter = before && before.length + 1 < (partsUpTo[end]?.length ?? SQUASHED.mostParts + 1);
      if (isShorter && isKnown(word.slice(start, end))) partsUpTo[end] = [...before, word.slice(start, end)];
    }
  }
  const parts = partsUpTo[word.length] ?? [];
  return parts.length > 1 ? parts.join(' ') : undefined;
}
