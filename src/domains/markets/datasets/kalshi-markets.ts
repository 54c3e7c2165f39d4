import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readJson } from '../../../core/document.ts';
import { downloadPages } from '../../../core/download-pages.ts';
import { Maybe } from '../../../core/schema.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { parseNumber } from '../../../lib/numbers.ts';
import { cleanText, containing, formatCount } from '../../../lib/text.ts';
import { DAY, MINUTE, newest, parseIso } from '../../../lib/time.ts';
import { kalshi } from '../../../providers/kalshi.ts';
import { byVolume, PredictionMarket } from '../prediction-market.ts';

/** Pages are not in order of volume, so many must be read to find the busy markets. */
const MAX_PAGES = 25;
const KEPT = 500;
const GEOPOLITICAL_CATEGORIES = ['World', 'Politics', 'Elections'];
const LEFT_OUT_CATEGORIES = ['Sports', 'Entertainment'];

const Market = Type.Object({
  ticker: Type.String(),
  title: Maybe(Type.String()),
  yes_sub_title: Maybe(Type.String()),
  status: Type.String(),
  last_price_dollars: Maybe(Type.String()),
  volume_fp: Maybe(Type.String()),
  close_time: Maybe(Type.String()),
  updated_time: Maybe(Type.String()),
});
const Event = Type.Object({
  event_ticker: Type.String(),
  series_ticker: Maybe(Type.String()),
  title: Type.String(),
  category: Maybe(Type.String()),
  markets: Maybe(Type.Array(Market)),
});
type Event = Static<typeof Event>;
const Page = Type.Object({ events: Type.Array(Event), cursor: Maybe(Type.String()) });

/** In an event of several markets, the price is that of one option, so the title must name it. */
function titleOf(event: Event, { title, yes_sub_title: option }: Static<typeof Market>): string {
  const question = title || event.title;
  const needsOption = option && (event.markets?.length ?? 0) > 1 && !containing(option)(question);
  return needsOption ? `${cleanText(question, 200)} (${cleanText(option, 100)})` : cleanText(question, 300);
}

function busiestMarket(event: Event): PredictionMarket | undefined {
  if (LEFT_OUT_CATEGORIES.includes(event.category ?? '')) return undefined;
  const markets = (event.markets ?? []).map((market): PredictionMarket | undefined => {
    const [probability, volume] = [parseNumber(market.last_price_dollars), parseNumber(market.volume_fp)];
    // An untraded market's last price is 0, which is not a 0% chance.
    if (market.status !== 'active' || !probability || !volume) return undefined;
    return {
      id: cleanText(market.ticker, 100),
      title: titleOf(event, market),
      category: GEOPOLITICAL_CATEGORIES.includes(event.category ?? '') ? 'geopolitical' : 'finance',
      probability,
      volume,
      url: `https://kalshi.com/markets/${encodeURIComponent((event.series_ticker ?? event.event_ticker).toLowerCase())}`,
      closesAt: parseIso(market.close_time ?? ''),
      source: 'kalshi',
      tags: [],
    };
  });
  return distinct(markets).sort(byVolume)[0];
}

export const kalshiMarkets = defineSource({
  id: 'kalshi',
  provider: kalshi,
  domain: 'markets',
  schema: Type.Array(PredictionMarket),
  every: 30 * MINUTE,
  maxFetchAge: 90 * MINUTE,
  // `updated_time` follows changes to a market's terms, not its trades, so it is a slow sign of life.
  maxContentAge: 14 * DAY,
  health: { minRows: 1, maxShrink: 0.6, datesMayRegress: true },

  fetch: (context) =>
    downloadPages(context, {
      maxPages: MAX_PAGES,
      request(page, cursor) {
        const query = new URLSearchParams({
          status: 'open',
          with_nested_markets: 'true',
          limit: '200',
          ...(cursor && { cursor }),
        });
        return { name: `events-${page}.json`, url: `https://external-api.kalshi.com/trade-api/v2/events?${query}` };
      },
      nextCursor: (page) => readJson(page, Page).cursor,
    }),

  parse(documents) {
    // Each page is reduced as it is read, because together they can be over 100 MB.
    const pages = documents.map((document) => {
      const { events, cursor } = readJson(document, Page);
      const updates = events
        .flatMap(({ markets }) => markets ?? [])
        .map(({ updated_time }) => parseIso(updated_time ?? ''));
      return { markets: distinct(events.map(busiestMarket)), updatedAt: newest(updates), isLast: !cursor };
    });
    const markets = distinctBy(
      pages.flatMap((page) => page.markets),
      ({ id }) => id,
    ).sort(byVolume);
    const unread = pages.some(({ isLast }) => isLast) ? '' : ' Kalshi has more pages than were read.';
    return {
      data: markets.slice(0, KEPT),
      observedAt: newest(pages.map(({ updatedAt }) => updatedAt)),
      note: `The busiest market of up to ${formatCount(KEPT)} events, without sport and entertainment.${unread}`,
    };
  },

  countRows: (markets) => markets.length,
});
