import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type FetchContext } from '../../../core/dataset.ts';
import { type Document, readJson } from '../../../core/document.ts';
import { downloadPages } from '../../../core/download-pages.ts';
import { ProviderError } from '../../../core/errors.ts';
import { Maybe } from '../../../core/schema.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { parseJson } from '../../../lib/json.ts';
import { parseNumber } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text.ts';
import { DAY, MINUTE, newest, parseIso, utcDay } from '../../../lib/time.ts';
import { polymarket } from '../../../providers/polymarket.ts';
import { byVolume, type MarketCategory, PredictionMarket } from '../prediction-market.ts';

const GEOPOLITICAL_TAGS = ['geopolitics', 'politics', 'elections', 'world'];
const TECH_TAGS = ['ai', 'tech', 'crypto', 'science'];
const TAGS = [...GEOPOLITICAL_TAGS, ...TECH_TAGS, 'economy', 'fed'];
const PAGE_SIZE = 20;
const PAGES_PER_TAG = 2;
const MAX_TAGS_KEPT = 20;

const Market = Type.Object({
  id: Type.String(),
  question: Maybe(Type.String()),
  /** Both are JSON arrays inside strings. A market that has not launched has no prices. */
  outcomes: Maybe(Type.String()),
  outcomePrices: Maybe(Type.String()),
  volumeNum: Maybe(Type.Number()),
  active: Maybe(Type.Boolean()),
  closed: Maybe(Type.Boolean()),
  endDate: Maybe(Type.String()),
  updatedAt: Maybe(Type.String()),
});
const Event = Type.Object({
  id: Type.String(),
  slug: Type.String(),
  closed: Maybe(Type.Boolean()),
  markets: Maybe(Type.Array(Market)),
  tags: Maybe(Type.Array(Type.Object({ slug: Maybe(Type.String()) }))),
});
type Event = Static<typeof Event>;

/** The keyset endpoint sends the object, and the one that it replaces sends the bare list. */
const Page = Type.Union([
  Type.Object({ events: Type.Array(Event), next_cursor: Maybe(Type.String()) }),
  Type.Array(Event),
]);

function readPage(document: Document): { events: Event[]; next_cursor?: string | null } {
  const page = readJson(document, Page);
  return Array.isArray(page) ? { events: page } : page;
}

function yesPrice({ outcomes, outcomePrices }: Static<typeof Market>): number | undefined {
  const [names, prices] = [parseJson(outcomes ?? ''), parseJson(outcomePrices ?? '')];
  if (!Array.isArray(names) || !Array.isArray(prices)) return undefined;
  return parseNumber(String(prices[names.findIndex((name) => String(name).toLowerCase() === 'yes')]));
}

function categoryOf(tags: readonly string[]): MarketCategory {
  if (tags.some((tag) => GEOPOLITICAL_TAGS.includes(tag))) return 'geopolitical';
  return tags.some((tag) => TECH_TAGS.includes(tag)) ? 'tech' : 'finance';
}

function busiestMarket(event: Event): PredictionMarket | undefined {
  const tags = distinct(event.tags?.map(({ slug }) => slug) ?? []).map((tag) => cleanText(tag, 50));
  const markets = (event.markets ?? []).map((market): PredictionMarket | undefined => {
    const probability = yesPrice(market);
    // A settled market still says that it is active, and one that nobody has traded shows a price that means nothing.
    if (event.closed || market.closed || market.active === false || !market.volumeNum) return undefined;
    if (!market.question || probability === undefined) return undefined;
    return {
      id: cleanText(market.id, 100),
      title: cleanText(market.question, 300),
      category: categoryOf(tags),
      probability,
      volume: Math.round(market.volumeNum),
      url: `https://polymarket.com/event/${encodeURIComponent(event.slug)}`,
      closesAt: parseIso(market.endDate ?? ''),
      source: 'polymarket',
      tags: tags.slice(0, MAX_TAGS_KEPT),
    };
  });
  return distinct(markets).sort(byVolume)[0];
}

function downloadTag(context: FetchContext<unknown>, path: string, tag: string): Promise<Document[]> {
  return downloadPages(context, {
    maxPages: PAGES_PER_TAG,
    request(page, cursor) {
      const query = new URLSearchParams({
        tag_slug: tag,
        closed: 'false',
        end_date_min: `${utcDay(context.now)}T00:00:00Z`,
        order: 'volume',
        ascending: 'false',
        limit: String(PAGE_SIZE),
        ...(cursor && { after_cursor: cursor }),
      });
      return { name: `${tag}-${page}.json`, url: `https://gamma-api.polymarket.com${path}?${query}` };
    },
    nextCursor: (page) => readPage(page).next_cursor,
  });
}

export const polymarketMarkets = defineSource({
  id: 'polymarket',
  provider: polymarket,
  domain: 'markets',
  schema: Type.Array(PredictionMarket),
  every: 15 * MINUTE,
  maxFetchAge: 90 * MINUTE,
  maxContentAge: DAY,
  health: { minRows: 1, maxShrink: 0.6 },

  // One failed tag fails the run: old prices carried over beside new ones would pass for current.
  async fetch(context) {
    const pages: Document[] = [];
    let path = '/events/keyset';
    for (const tag of TAGS) {
      const tagPages = await downloadTag(context, path, tag).catch((error: unknown) => {
        const isUnknownEndpoint = error instanceof ProviderError && [400, 404, 422].includes(error.details.status ?? 0);
        if (!isUnknownEndpoint || pages.length > 0) throw error;
        path = '/events';
        return downloadTag(context, path, tag);
      });
      pages.push(...tagPages);
    }
    return pages;
  },

  parse(documents) {
    const events = distinctBy(
      documents.flatMap((page) => readPage(page).events),
      ({ id }) => id,
    );
    const updates = events.flatMap(({ markets }) => markets ?? []).map(({ updatedAt }) => parseIso(updatedAt ?? ''));
    return {
      data: distinct(events.map(busiestMarket)).sort(byVolume),
      observedAt: newest(updates),
      note: `The busiest yes-or-no market of up to ${PAGE_SIZE * PAGES_PER_TAG} events for each of ${TAGS.length} topics.`,
    };
  },

  countRows: (markets) => markets.length,
});
