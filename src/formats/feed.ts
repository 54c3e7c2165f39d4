import type { AnyFeed } from 'feedsmith';
import { type Document, unreadable } from '../core/dataset/document.ts';
import { cleanText, webUrl } from '../lib/text/text.ts';
import { xmlTextOf } from './documents.ts';
import { parseFeedDates } from './feed-dates.ts';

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

/** What is known of a feed besides its bytes. */
export interface FeedOrigin {
  /** Where it was fetched from. */
  readonly address?: string;
  /** When it was fetched. */
  readonly now?: number;
}

/** A feed or one of its items, as it is written. */
interface Written {
  readonly title: string | undefined;
  readonly link: string | undefined;
  /** Its `xml:base`. */
  readonly base?: string;
}

interface WrittenFeed extends Written {
  readonly language: string | undefined;
  readonly items: readonly (Written & { readonly dates: readonly (string | undefined)[] })[];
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

// It takes longer to load than a server may take to start.
const feedsmith = (): typeof import('feedsmith') => require('feedsmith');

/** A title as one line of text, whether the feed wrote it as text or as HTML. */
export function headlineText(markup: string | undefined, maxLength = MAX_TITLE_LENGTH): string {
  const { decodeHTMLStrict } = require('entities/decode') as typeof import('entities/decode');
  return cleanText(decodeHTMLStrict((markup ?? '').replace(INLINE_TAG, '')), maxLength);
}

function writtenFeed({ format, feed }: AnyFeed): WrittenFeed {
  if (format === 'atom') {
    const written = ({ title, links, xml }: Pick<typeof feed, 'title' | 'links' | 'xml'>): Written => ({
      title: title?.value,
      link: links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
      base: xml?.base,
    });
    const items = (feed.entries ?? []).map((entry) => ({ ...written(entry), dates: [entry.published, entry.updated] }));
    return { ...written(feed), language: feed.xml?.lang, items };
  }
  if (format === 'json') {
    const items = (feed.items ?? []).map(({ title, url, date_published, date_modified }) => ({
      title,
      link: url,
      dates: [date_published, date_modified],
    }));
    return { title: feed.title, link: feed.home_page_url, language: feed.language, items };
  }
  const items = (feed.items ?? []).map((item) => ({
    title: item.title,
    // A guid is often no address at all, so a relative one is not followed.
    link: item.link ?? ('guid' in item ? webUrl(item.guid?.value) : undefined),
    base: item.xml?.base,
    dates: [
      'pubDate' in item ? item.pubDate : undefined,
      item.dc?.dates?.[0] ?? item.atom?.published ?? item.atom?.updated,
    ],
  }));
  const language = 'language' in feed ? feed.language : undefined;
  return { title: feed.title, link: feed.link, base: feed.xml?.base, language, items };
}

function resolved(link: string | undefined, base: string | undefined): string | undefined {
  // A link that only lacks its scheme would be taken for a path.
  return link ? webUrl(URL.parse(link.replace(/^www\./, 'https://www.'), base)?.href) : undefined;
}

/** By the site's top-level domain, or else by the feed's language. */
function countryOf(site: string | undefined, language = ''): string | undefined {
  const domain = site && /\.([a-z]{2})$/.exec(new URL(site).hostname)?.[1]?.toUpperCase();
  const [tag] = /^[a-z]{2}(-[a-z]{2})?\b/i.exec(language) ?? [];
  return domain ?? (tag && new Intl.Locale(tag).maximize().region);
}

function contentOf(parsed: AnyFeed, { address, now }: FeedOrigin): FeedContent {
  const feed = writtenFeed(parsed);
  const declaredBase = resolved(feed.base, address ?? webUrl(feed.link));
  const link = resolved(feed.link, declaredBase ?? address);
  const base = declaredBase ?? link ?? address;
  const hints = { country: countryOf(base, feed.language), now };
  const [first, second] = [0, 1].map((rank) =>
    parseFeedDates(
      feed.items.map(({ dates }) => dates[rank]),
      hints,
    ),
  );
  const items = feed.items.map((item, at) => ({
    title: headlineText(item.title),
    link: resolved(item.link, resolved(item.base, base) ?? base),
    publishedAt: first?.[at] ?? second?.[at],
  }));
  return { title: headlineText(feed.title), link, items };
}

export function parseFeed(document: Document): AnyFeed {
  try {
    return feedsmith().parseFeed(xmlTextOf(document).trim());
  } catch {
    throw unreadable(document, 'it is not a whole RSS, Atom or RDF feed.');
  }
}

/** The headlines of an RSS, Atom, RDF or JSON feed. */
export function readFeed(document: Document, origin: FeedOrigin = {}): FeedContent {
  return contentOf(parseFeed(document), origin);
}

/** A feed's items with their summaries, for sources that keep more than headlines. */
export function readArticles(document: Document, origin: FeedOrigin = {}): Article[] {
  const parsed = parseFeed(document);
  const entries = parsed.format === 'atom' ? parsed.feed.entries : undefined;
  const rssItems = parsed.format === 'rss' || parsed.format === 'rdf' ? parsed.feed.items : undefined;
  return contentOf(parsed, origin).items.map((item, at) => {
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
    (outlines ?? []).flatMap(({ title, text, type, xmlUrl = '', outlines: inner }) => {
      const name = headlineText(title ?? text) || undefined;
      const isFeed = xmlUrl || (!inner && /^(rss|atom)$/i.test(type ?? ''));
      return [...(isFeed ? [{ name, url: xmlUrl, folders }] : []), ...flatten(inner, [name ?? '', ...folders])];
    });
  try {
    return flatten(feedsmith().parseOpml(xmlTextOf(document)).body?.outlines, []);
  } catch {
    throw unreadable(document, 'it is not a whole OPML file.');
  }
}
