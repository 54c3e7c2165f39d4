import type { AnyFeed } from 'feedsmith';
import { type Document, unreadable, xmlTextOf } from '../../core/document.ts';
import { cleanText, webUrl } from '../../lib/text.ts';
import { parseIso } from '../../lib/time.ts';

export interface FeedItem {
  readonly title: string;
  readonly link: string | undefined;
  readonly publishedAt: number | undefined;
}

export interface Article extends FeedItem {
  readonly summary: string;
  /** These two are read from Atom only. */
  readonly authors: readonly string[];
  readonly categories: readonly string[];
}

export interface FeedContent {
  readonly title: string;
  readonly link: string | undefined;
  readonly items: readonly FeedItem[];
}

export interface Outline {
  readonly name: string | undefined;
  readonly url: string;
  /** The names of the folders that hold it, innermost first. */
  readonly folders: readonly string[];
}

const MAX_TITLE_LENGTH = 300;
const MAX_SUMMARY_LENGTH = 10_000;
const BLOCK_TAG = /<\/?(?:p|div|br|ul|ol|li|h[1-6]|figure|figcaption|blockquote)(?:\s[^<>]*)?\/?>/gi;
const INLINE_TAG = /<\/?(?:a|b|i|u|em|strong|span|p|div|br|sub|sup|img|font)(?:\s[^<>]*)?\/?>/gi;
const RFC_822_DAY = /(\d{1,2}) (\p{L}{3})\p{L}*\.? (\d{4}|\d\d)\b(.*)/u;
/** Looser than the RFC, as feeds are: `2:00 PM EST`, `14:00:00.123 GMT +0200`. */
const TIME_AND_ZONE = /(\d?\d:\d\d(?::\d\d)?)(?:\.\d+)? ?([AP]M\b)? ?(?:(?:GMT|UTC) (?=[+-]))?(\S*)/i;
/** Portuguese, Spanish, Italian and German feeds translate the month. */
const MONTHS = [
  'jan ene gen',
  'feb fev',
  'mar mär',
  'apr abr',
  'may mai mag',
  'jun giu',
  'jul lug',
  'aug ago',
  'sep set',
  'oct out ott okt',
  'nov',
  'dec dez dic',
];
const ZONES: Readonly<Record<string, string>> = {
  '': 'GMT',
  BST: '+0100',
  CET: '+0100',
  CEST: '+0200',
  JST: '+0900',
  KST: '+0900',
};

// It takes longer to load than a server may take to start.
const feedsmith = (): typeof import('feedsmith') => require('feedsmith');

/** A title as one line of text, whether the feed wrote it as text or as HTML. */
export function headlineText(markup: string | undefined, maxLength = MAX_TITLE_LENGTH): string {
  const { decodeHTMLStrict } = require('entities/decode') as typeof import('entities/decode');
  return cleanText(decodeHTMLStrict((markup ?? '').replace(INLINE_TAG, '')), maxLength);
}

/** RFC 822 or ISO-8601. A date without a zone is UTC; one in a zone that has no fixed meaning is undefined. */
export function parseFeedDate(text: string | undefined): number | undefined {
  const [, day, monthName, year, rest = ''] = RFC_822_DAY.exec(cleanText(text ?? '', 100)) ?? [];
  if (!monthName) return parseIso(text ?? '');
  const month = MONTHS.find((names) => names.includes(monthName.toLowerCase()))?.slice(0, 3);
  const [, time = '00:00', half = '', zone = ''] = TIME_AND_ZONE.exec(rest) ?? [];
  const parsed = month ? Date.parse(`${day} ${month} ${year} ${time} ${half} ${ZONES[zone] ?? zone}`) : Number.NaN;
  return Number.isNaN(parsed) ? undefined : parsed;
}

function toItem(title: string | undefined, link: string | undefined, dates: (string | undefined)[]): FeedItem {
  return { title: headlineText(title), link: webUrl(link), publishedAt: dates.map(parseFeedDate).find(Boolean) };
}

function contentOf({ format, feed }: AnyFeed): FeedContent {
  if (format === 'atom') {
    const pageOf = (links: typeof feed.links): string | undefined =>
      links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href;
    const items = (feed.entries ?? []).map((entry) =>
      toItem(entry.title?.value, pageOf(entry.links), [entry.published, entry.updated]),
    );
    return { title: headlineText(feed.title?.value), link: webUrl(pageOf(feed.links)), items };
  }
  if (format === 'json') {
    const items = (feed.items ?? []).map((item) => toItem(item.title, item.url, [item.date_published]));
    return { title: headlineText(feed.title), link: webUrl(feed.home_page_url), items };
  }
  const items =
    format === 'rss'
      ? feed.items?.map((item) =>
          toItem(item.title, item.link ?? item.guid?.value, [item.pubDate, item.dc?.dates?.[0]]),
        )
      : feed.items?.map((item) => toItem(item.title, item.link, [item.dc?.dates?.[0]]));
  return { title: headlineText(feed.title), link: webUrl(feed.link), items: items ?? [] };
}

function parseFeed(document: Document): AnyFeed {
  try {
    return feedsmith().parseFeed(xmlTextOf(document).trim());
  } catch {
    throw unreadable(document, 'it is not a whole RSS, Atom or RDF feed.');
  }
}

/** The headlines of an RSS, Atom, RDF or JSON feed. */
export function readFeed(document: Document): FeedContent {
  return contentOf(parseFeed(document));
}

/** A feed's items with their summaries, for sources that keep more than headlines. */
export function readArticles(document: Document): Article[] {
  const parsed = parseFeed(document);
  const entries = parsed.format === 'atom' ? parsed.feed.entries : undefined;
  const rssItems = parsed.format === 'rss' || parsed.format === 'rdf' ? parsed.feed.items : undefined;
  return contentOf(parsed).items.map((item, at) => {
    const entry = entries?.[at];
    const markup = entry?.summary?.value ?? rssItems?.[at]?.description;
    return {
      ...item,
      summary: headlineText(markup?.replace(BLOCK_TAG, ' '), MAX_SUMMARY_LENGTH),
      authors: (entry?.authors ?? []).map(({ name }) => headlineText(name)),
      categories: (entry?.categories ?? []).map(({ term }) => headlineText(term)),
    };
  });
}

/** The feeds of an OPML subscription list, at any depth. */
export function readOpml(document: Document): Outline[] {
  type Outlines = NonNullable<ReturnType<typeof import('feedsmith').parseOpml>['body']>['outlines'];
  const flatten = (outlines: Outlines, folders: string[]): Outline[] =>
    (outlines ?? []).flatMap(({ title, text, xmlUrl, outlines: inner }) => {
      const name = headlineText(title ?? text) || undefined;
      return [...(xmlUrl ? [{ name, url: xmlUrl, folders }] : []), ...flatten(inner, [name ?? '', ...folders])];
    });
  try {
    return flatten(feedsmith().parseOpml(xmlTextOf(document)).body?.outlines, []);
  } catch {
    throw unreadable(document, 'it is not a whole OPML file.');
  }
}
