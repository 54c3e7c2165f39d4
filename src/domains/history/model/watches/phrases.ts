import { wordsOf } from '../../../../lib/headlines/words.ts';

// Model-labelled: what Arabic, Hebrew and Korean write as part of the word beside it.
const ARABIC_BEFORE = '[وف]?(?:[بكل]?ال|لل|[بكل])?';
const ARABIC_AFTER = '(?:ه|ها|هما|هم|هن|نا|كم|ك|ي|ا)';
const HEBREW_BEFORE = 'ו?(?:כ?ש)?[בכלמ]?ה?';
const KOREAN_PARTICLES = `에게 에서 으로 부터 까지 보다 처럼 마다 조차 마저 밖에 한테 이나 이라 라고 이며 이다 였다 이었다 와 과 이 가
  은 는 을 를 의 에 로 서 도 만 나 며 엔 선 께 들 측 발 산 행 간 전 후 중 설 인 일 다 이고 이자 이어서 이지만 입니다 인데 라는 적 님`;
/** Those that make a verb of a noun, with whatever follows: 파업했다, 봉쇄된. */
const KOREAN_VERBS = '[하한할함합해했되된될됨됩돼됐당]\\p{sc=Hangul}*';
const KOREAN_AFTER = `(?:(?:${KOREAN_PARTICLES.split(/\s+/).join('|')}){1,3}|${KOREAN_VERBS})`;

/** Without case, accents, or the stroke that only stretches Arabic letters. */
export const plainWords = (text: string): string[] => wordsOf(text.replaceAll('ـ', '')).map((word) => word.text);

/** A word has only letters, marks and digits, so it needs no escaping. */
function patternOf(word: string): string {
  if (/\p{sc=Hebrew}/u.test(word)) return `${HEBREW_BEFORE}${word}`;
  // A name in Latin letters takes them too, as in NATO가.
  if (!/\p{sc=Arabic}/u.test(word)) return `[وبل]?(?:ال)?${word}${KOREAN_AFTER}?`;
  if (/^ال../.test(word)) return `[وف]?(?:[بكل]?ال|لل)${word.slice(2)}`;
  // A closed t opens before an ending.
  return `${ARABIC_BEFORE}(?:${word}|${word.replace(/ة$/, 'ت')}${ARABIC_AFTER})`;
}

/** Whether a text has one of these phrases as whole words, with or without attached particles. */
export function phraseTest(phrases: readonly string[]): (text: string) => boolean {
  const patterns = phrases.map(plainWords).flatMap((words) => (words.length > 0 ? words.map(patternOf).join(' ') : []));
  if (patterns.length === 0) return () => false;
  const pattern = new RegExp(` (?:${patterns.join('|')}) `, 'u');
  return (text) => pattern.test(` ${plainWords(text).join(' ')} `);
}
