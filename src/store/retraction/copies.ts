import { sha256 } from '../../lib/hash.ts';
import { withoutTracking } from '../../lib/text/links.ts';
import { fold, webUrl } from '../../lib/text/text.ts';

/** Hashes of retracted titles and links. They find a copy without keeping the text. */
export type Fingerprints = ReadonlySet<string>;

const TITLE_FIELD = /^(title|headline)$/;
const LINK_FIELD = /(url|link)s?$/i;
/** Aggregators and page titles end with the outlet's name. */
const OUTLET_SUFFIX = /\s[-|–—]\s[^-|–—]{1,80}$/;

function ofTitle(title: string): string[] {
  const words = fold(title).match(/[\p{L}\p{N}]+/gu);
  return words ? [sha256(`title ${words.join(' ')}`)] : [];
}

function ofLink(link: string | null | undefined): string[] {
  const url = webUrl(link);
  if (!url) return [];
  const { host, pathname, search } = new URL(withoutTracking(url));
  // A site's front page stands for no one article.
  const page = pathname.replace(/\/$/, '') + search;
  return page ? [sha256(`link ${host.replace(/^www\./, '')}${page}`)] : [];
}

export function fingerprintsOf({ title, url }: { readonly title: string; readonly url?: string | null }): string[] {
  return [...ofTitle(title), ...ofLink(url)];
}

function isRetractedText(field: string, text: string, retracted: Fingerprints): boolean {
  const prints = TITLE_FIELD.test(field)
    ? [...ofTitle(text), ...(OUTLET_SUFFIX.test(text) ? ofTitle(text.replace(OUTLET_SUFFIX, '')) : [])]
    : LINK_FIELD.test(field)
      ? ofLink(text)
      : [];
  return prints.some((print) => retracted.has(print));
}

/** Whether a retracted title or link is anywhere in a value. */
export function holdsCopy(value: unknown, retracted: Fingerprints, field = ''): boolean {
  if (typeof value === 'string') return isRetractedText(field, value, retracted);
  if (Array.isArray(value)) return value.some((member) => holdsCopy(member, retracted, field));
  return Object.entries(Object(value)).some(([name, inner]) => holdsCopy(inner, retracted, name));
}

/** Data of any shape, without the innermost rows that have a retracted title or link. */
export function withoutCopies(value: unknown, retracted: Fingerprints): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withoutCopies(inner, retracted)]));
  return value.map((row) => withoutCopies(row, retracted)).filter((row) => !holdsCopy(row, retracted));
}

/** For a journal: what was written from a retracted text may paraphrase it, so the whole entry goes. */
export function withoutEntriesOn(journal: unknown, retracted: Fingerprints): unknown {
  if (Array.isArray(journal)) return journal.filter((entry) => !holdsCopy(entry, retracted));
  return Object.fromEntries(Object.entries(Object(journal)).filter(([, entry]) => !holdsCopy(entry, retracted)));
}
