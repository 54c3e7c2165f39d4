import { distance } from 'fastest-levenshtein';

// Format characters can hide or reorder text. The two joiners stay: Persian and Indic scripts spell with them.
const INVISIBLE = /(?![\u200c\u200d])\p{Cf}/gu;
const PLAIN_WORD = /^[!-~]*$/;
const BREAKS = /[\p{Cc}\s]+/gu;

/** Third-party text as one visible line of bounded length. */
export function cleanText(text: string, maxLength = 500): string {
  const line = PLAIN_WORD.test(text) ? text : text.replace(INVISIBLE, '').replace(BREAKS, ' ').trim();
  return line.length <= maxLength ? line : `${line.slice(0, maxLength - 1).toWellFormed()}…`;
}

/** As `cleanText`, for a field that may be absent or blank. */
export function optionalText(text: string | null | undefined, maxLength?: number): string | undefined {
  return cleanText(text ?? '', maxLength) || undefined;
}

/** So that a headline cannot pass off a citation of its own. */
export const withoutBrackets = (text: string): string => text.replaceAll('[', '(').replaceAll(']', ')');

/** The words of a table that is written as text, with white space between them. */
export const wordSet = (table: string): ReadonlySet<string> => new Set(table.trim().split(/\s+/));

/** The link if it is http(s); other schemes are never passed on. */
export function webUrl(text: string | null | undefined): string | undefined {
  const url = URL.parse(text?.trim() ?? '');
  return url && /^https?:$/.test(url.protocol) && url.href.length <= 2000 ? url.href : undefined;
}

/** Lower case without accents, for comparing. */
export function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();
}

/** A test for texts that contain `query`, whatever the case and accents. No query matches everything. */
export function containing(query: string | undefined): (text: string) => boolean {
  const wanted = fold(query ?? '');
  return wanted ? (text) => fold(text).includes(wanted) : () => true;
}

/** The candidate that `typed` most likely meant, if one is close. */
function nearestSpelling(typed: string, candidates: Iterable<string>): string | undefined {
  const wanted = fold(typed.slice(0, 100));
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(wanted.length / 3)) + 1;
  for (const candidate of candidates) {
    const folded = fold(candidate);
    const edits = distance(wanted, folded);
    const related = wanted.length >= 4 && (folded.includes(wanted) || (folded.length >= 4 && wanted.includes(folded)));
    const score = related ? Math.min(edits, 2) : edits;
    if (score < bestDistance) [best, bestDistance] = [candidate, score];
  }
  return best;
}

/** ` Did you mean "x"?`, or nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const nearest = nearestSpelling(typed, candidates);
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}

/** As `didYouMean`, for candidates too many to list: if none is close, it names the three that are least far. */
export function nearestFew(typed: string, candidates: readonly string[]): string {
  const wanted = fold(typed.slice(0, 100));
  const farness = (candidate: string): number =>
    distance(wanted, fold(candidate)) / Math.max(wanted.length, candidate.length);
  const nearest = candidates.toSorted((a, b) => farness(a) - farness(b)).slice(0, 3);
  return didYouMean(typed, candidates) || ` The nearest are ${nearest.join(', ')}.`;
}

/** A value that someone sent, short enough to repeat in a message. */
export function quote(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return typeof value === 'string' ? JSON.stringify(cleanText(value, 60)) : String(value);
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Code-unit order, which is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** As one word of a POSIX shell's command line. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Those that there are, as one text; undefined if there are none. */
export function sentences(...parts: readonly (string | undefined)[]): string | undefined {
  return parts.filter(Boolean).join(' ') || undefined;
}
