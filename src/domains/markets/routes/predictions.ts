import { Type } from '@sinclair/typebox';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { Choice, EpochMs } from '../../../core/schema.ts';
import { containing } from '../../../lib/text/text.ts';
import { predictionMarkets } from '../datasets/prediction-markets.ts';
import {
  MARKET_CATEGORIES,
  type PredictionMarket,
  Volume,
  VolumeUnit,
  volumeUnitOf,
} from '../model/prediction-market.ts';

const TECH_TOPICS = ['ai', 'tech', 'crypto', 'science'] as const;
const FINANCE_TOPICS = [
  'economy',
  'fed',
  'inflation',
  'interest-rates',
  'recession',
  'trade',
  'tariffs',
  'debt-ceiling',
] as const;
const TOPICS = [...TECH_TOPICS, ...FINANCE_TOPICS, ...MARKET_CATEGORIES.filter((category) => category !== 'tech')];
const SOURCE_CONSTANTS = { polymarket: 'MARKET_SOURCE_POLYMARKET', kalshi: 'MARKET_SOURCE_KALSHI' } as const;

/** Kalshi has no tags, and Polymarket's vary, so a topic's words in the title count too. */
function isOnTopic(topic: (typeof TOPICS)[number] | undefined): (market: PredictionMarket) => boolean {
  if (!topic) return () => true;
  const category = topic === 'economy' ? 'finance' : topic;
  const words = new RegExp(`\\b${topic.replace('-', '[ -]').replace(/s$/, 's?')}\\b`, 'i');
  return (market) => market.category === category || [market.title, ...market.tags].some((text) => words.test(text));
}

export const listPredictionMarkets = defineRoute({
  path: '/api/prediction/v1/list-prediction-markets',
  description: 'Open prediction markets, the busiest first.',
  access: 'key',
  input: {
    ...pageArguments(50, 100),
    category: Type.Optional(Choice(TOPICS, { description: 'A category, or a topic in the tags or the title.' })),
    query: Type.Optional(Type.String({ description: 'Text in the title.' })),
  },
  output: Type.Object({
    markets: Type.Array(
      Type.Object({
        id: Type.String(),
        title: Type.String(),
        yesPrice: Type.Number({ minimum: 0, maximum: 1, description: 'The price of Yes, 0 to 1.' }),
        volume: Volume,
        volumeUnit: VolumeUnit,
        url: Type.String(),
        closesAt: Type.Optional(EpochMs),
        category: Choice(MARKET_CATEGORIES),
        source: Choice(Object.values(SOURCE_CONSTANTS)),
      }),
    ),
    pagination: Type.Optional(Pagination),
    dataAvailable: Type.Boolean(),
    fetchedAt: Type.Optional(EpochMs),
  }),
  whenUnavailable: { markets: [], dataAvailable: false },
  reads: [predictionMarkets],
  run(args, context) {
    const reading = context.read(predictionMarkets);
    if (!reading.ok) return undefined;
    const isAbout = containing(args.query);
    const matching = reading.data.filter(isOnTopic(args.category)).filter(({ title }) => isAbout(title));
    const { rows, pagination } = takePage(context, predictionMarkets, matching, args);
    const markets = rows.map((market) => {
      const { id, title, probability, volume, url, closesAt, category, source } = market;
      return {
        id,
        title,
        yesPrice: probability,
        volume,
        volumeUnit: volumeUnitOf(market),
        url,
        closesAt,
        category,
        source: SOURCE_CONSTANTS[source],
      };
    });
    return { markets, pagination, dataAvailable: true, fetchedAt: reading.fetchedAt };
  },
});
