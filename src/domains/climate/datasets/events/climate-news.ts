import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type ParseContext } from '../../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../../core/dataset/document.ts';
import type { OperatorList } from '../../../../core/dataset/operator-list.ts';
import { readParts } from '../../../../core/dataset/parts.ts';
import { UsageError } from '../../../../core/errors.ts';
import { EpochMs } from '../../../../core/schema.ts';
import { readArticles } from '../../../../formats/feed.ts';
import { distinct, distinctBy } from '../../../../lib/collections.ts';
import { sha256 } from '../../../../lib/hash.ts';
import { cleanText, quote, webUrl } from '../../../../lib/text/text.ts';
import { DAY, MINUTE, newest } from '../../../../lib/time/time.ts';
import { climateFeeds } from '../../../../providers/climate-feeds.ts';

const KEPT_PER_OUTLET = 20;

interface Outlet {
  readonly name: string;
  readonly url: string;
}

const siteOf = (url: string): string => new URL(url).hostname.replace(/^www\./, '');
const fileOf = ({ name }: Outlet): string => `${encodeURIComponent(name.replaceAll(' ', '-'))}.xml`;

export const climateOutlets: OperatorList<Outlet> = {
  name: 'climate-feeds',
  description: 'the RSS or Atom feeds of climate news',
  defaults: [
    { name: 'Carbon Brief', url: 'https://www.carbonbrief.org/feed/' },
    { name: 'Climate Home News', url: 'https://www.climatechangenews.com/feed/' },
    { name: 'Inside Climate News', url: 'https://insideclimatenews.org/feed/' },
    { name: 'The Guardian', url: 'https://www.theguardian.com/environment/climate-crisis/rss' },
  ],
  demoDefaults: [{ name: 'Example Climate Desk', url: 'https://climate.example/feed' }],
  maxItems: 30,
  usage: 'URL [NAME]',
  idOf: ({ name }) => name,
  fromWords([address = '', ...name]) {
    const url = webUrl(address);
    if (!url) throw new UsageError(`${quote(address)} is not a feed's address. Give it whole, starting with https://.`);
    return { name: cleanText(name.join(' '), 80) || siteOf(url), url };
  },
};

export const NewsItem = Type.Object({
  id: Type.String(),
  title: Type.String(),
  summary: Type.String(),
  url: Type.String(),
  publishedAt: EpochMs,
  sourceName: Type.String(),
});
type NewsItem = Static<typeof NewsItem>;

function outletOf(document: Document, outlets: readonly Outlet[]): Outlet {
  const named = outlets.find((outlet) => fileOf(outlet) === document.name);
  if (named) return named;
  const sites = readArticles(document).map(({ link }) => link && siteOf(link));
  const outlet = outlets.find(({ url }) => sites.includes(siteOf(url)));
  if (!outlet) throw unreadable(document, 'its site is not on the list. Add it with "climate-feeds add".');
  return outlet;
}

function readItems(document: Document, { list, now, rows }: ParseContext<NewsItem[]>): NewsItem[] {
  const outlet = outletOf(document, list(climateOutlets));
  const items = rows.read(document, readArticles(document, { address: outlet.url, now }), {
    key: ({ title, link }) => title || link,
    read({ title, summary, link, publishedAt }): NewsItem {
      if (!title || !link || !publishedAt) throw new Error('it has no title, link or date');
      const id = sha256(link).slice(0, 16);
      return { id, title, summary: cleanText(summary, 300), url: link, publishedAt, sourceName: outlet.name };
    },
    datedBy: ({ publishedAt }) => publishedAt,
    mayBeMostlyBad: true,
  });
  return items.sort((a, b) => b.publishedAt - a.publishedAt).slice(0, KEPT_PER_OUTLET);
}

/** The newest first. A feed that fails keeps its earlier items. */
export const climateNews = defineSource({
  id: 'climate-feeds',
  covers: 'The four feeds that `worldmonitor climate-feeds` lists.',
  provider: climateFeeds,
  proof: { level: 'none', note: 'Only our invented seed.' },
  domain: 'climate',
  relaysArticles: true,
  schema: Type.Array(NewsItem),
  every: 30 * MINUTE,
  maxFetchAge: 90 * MINUTE,
  maxContentAge: 7 * DAY,
  health: { minRows: 1, maxShrink: 1, datesMayRegress: true },
  lists: [climateOutlets],

  fetch: async ({ tryDownload, list }) =>
    distinct(
      await Promise.all(list(climateOutlets).map((outlet) => tryDownload({ name: fileOf(outlet), url: outlet.url }))),
    ),

  parse(documents, context) {
    const { list, previous = [] } = context;
    const outlets = list(climateOutlets);
    const fresh = readParts(documents, (document) => readItems(document, context)).flat();
    const silent = outlets
      .map(({ name }) => name)
      .filter((name) => !fresh.some(({ sourceName }) => sourceName === name));
    const carried = previous.filter(({ sourceName }) => silent.includes(sourceName));
    const data = distinctBy([...fresh, ...carried], ({ id }) => id).sort((a, b) => b.publishedAt - a.publishedAt);
    return {
      data,
      observedAt: newest(data.map(({ publishedAt }) => publishedAt)),
      missing: silent.length > 0 ? `Nothing new from ${silent.join(', ')}.` : undefined,
    };
  },

  countRows: (items) => items.length,
});
