import { Type } from '@sinclair/typebox';
import { isOutage } from '../../../core/dataset/status.ts';
import { selecting } from '../../../core/operation/argument-types.ts';
import { defineRoute, type OperationContext } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { Coin, cryptoQuotes } from '../datasets/crypto-quotes.ts';
import { finnhubQuotes } from '../datasets/finnhub-quotes.ts';
import { commodityQuotes, equityQuotes, gulfQuotes, sectorQuotes } from '../datasets/quotes.ts';
import { listedCharts } from '../datasets/yahoo-charts.ts';
import { EtfFlows, etfFlowsOf, etfRows } from '../model/etf-flows.ts';
import { coinRows, GulfRow, gulfRows, QuoteRow, quoteRows, SectorRow, sectorRows } from '../model/quote-rows.ts';
import { symbols as operatorSymbols } from '../model/symbols.ts';

const BASE = '/api/market/v1';
const REASONS = {
  unlisted: 'MARKET_QUOTE_UNAVAILABLE_REASON_NOT_FOUND',
  unconfigured: 'MARKET_QUOTE_UNAVAILABLE_REASON_PROVIDER_NOT_CONFIGURED',
  down: 'MARKET_QUOTE_UNAVAILABLE_REASON_SEED_UNAVAILABLE',
  failed: 'MARKET_QUOTE_UNAVAILABLE_REASON_PROVIDER_ERROR',
} as const;

const symbols = Type.Optional(Type.Array(Type.String(), { description: "Default: all of the operator's." }));
/** Some clients join a list with commas. */
const wordsOf = (list: readonly string[] = []): string[] =>
  distinct(list.flatMap((text) => text.split(',').map((word) => word.trim())).filter(Boolean));
const tickersOf = (list?: readonly string[]): string[] => wordsOf(list?.map((text) => text.toUpperCase()));

function noteUnlisted(context: OperationContext, absent: readonly string[]): void {
  const listed = context.list(operatorSymbols).flatMap(({ symbol, name }) => [symbol, name]);
  if (absent.some((word) => !listed.includes(word))) {
    context.notCovered('symbols', 'Only listed symbols are collected. The operator can add one with `symbols add`.');
  }
}

const listMarketQuotes = defineRoute({
  path: `${BASE}/list-market-quotes`,
  description: 'Quotes of indices and shares.',
  access: 'key',
  input: { symbols },
  output: Type.Object({
    quotes: Type.Array(QuoteRow),
    unavailableSymbols: Type.Array(Type.Object({ symbol: Type.String(), reason: Choice(Object.values(REASONS)) })),
    finnhubSkipped: Type.Boolean(),
    skipReason: Type.Optional(Type.String()),
  }),
  reads: [equityQuotes],
  run(args, context) {
    const reading = context.read(equityQuotes);
    if (!reading.ok) return undefined;
    const listed = context.list(operatorSymbols).flatMap((item) => (item.class === 'equity' ? [item.symbol] : []));
    const asked = tickersOf(args.symbols);
    const quotes = quoteRows('equity', reading.data, context).filter(({ symbol }) => selecting(asked)(symbol));
    const absent = (asked.length > 0 ? asked : listed).filter((symbol) => !quotes.some((row) => row.symbol === symbol));
    noteUnlisted(context, absent);

    const [yahoo, finnhub] = [context.inspect(listedCharts)?.state ?? 'pending', context.inspect(finnhubQuotes)];
    const whenOn = isOutage(yahoo) ? REASONS.down : REASONS.failed;
    const reason = yahoo === 'unconfigured' ? REASONS.unconfigured : whenOn;
    const finnhubSkipped = finnhub?.state === 'unconfigured';
    return {
      quotes,
      unavailableSymbols: absent.map((symbol) => ({
        symbol,
        reason: listed.includes(symbol) ? reason : REASONS.unlisted,
      })),
      finnhubSkipped,
      skipReason: finnhubSkipped ? finnhub.hint : undefined,
    };
  },
});

const listCommodityQuotes = defineRoute({
  path: `${BASE}/list-commodity-quotes`,
  description: 'Quotes of futures and currency pairs.',
  access: 'key',
  input: { symbols },
  output: Type.Object({ quotes: Type.Array(QuoteRow) }),
  reads: [commodityQuotes],
  run(args, context) {
    const reading = context.read(commodityQuotes);
    if (!reading.ok) return undefined;
    const asked = tickersOf(args.symbols);
    noteUnlisted(context, asked);
    return { quotes: quoteRows('commodity', reading.data, context).filter(({ symbol }) => selecting(asked)(symbol)) };
  },
});

const listCryptoQuotes = defineRoute({
  path: `${BASE}/list-crypto-quotes`,
  description: 'Quotes of coins.',
  access: 'key',
  input: {
    ids: Type.Optional(
      Type.Array(Type.String(), { maxItems: 25, description: "CoinGecko's ids. Default: all of the operator's." }),
    ),
  },
  output: Type.Object({ quotes: Type.Array(Coin), unresolvedIds: Type.Array(Type.String()), provider: Type.String() }),
  reads: [cryptoQuotes],
  run(args, context) {
    const reading = context.read(cryptoQuotes);
    if (!reading.ok) return undefined;
    const asked = wordsOf(args.ids?.map((id) => id.toLowerCase()));
    const quotes = coinRows(reading.data, context).filter(({ id }) => selecting(asked)(id));
    const unresolvedIds = asked.filter((id) => !quotes.some((coin) => coin.id === id));
    noteUnlisted(context, unresolvedIds);
    return { quotes, unresolvedIds, provider: cryptoQuotes.provider.id };
  },
});

const getSectorSummary = defineRoute({
  path: `${BASE}/get-sector-summary`,
  description: "The day's change in each sector of the S&P 500.",
  access: 'key',
  input: { period: Type.Optional(Type.String({ description: 'Ignored.' })) },
  output: Type.Object({ sectors: Type.Array(SectorRow) }),
  reads: [sectorQuotes],
  run(_, context) {
    const reading = context.read(sectorQuotes);
    return reading.ok ? { sectors: sectorRows(reading.data, context) } : undefined;
  },
});

const listEtfFlows = defineRoute({
  path: `${BASE}/list-etf-flows`,
  description: 'Flows of funds, estimated from their turnover.',
  access: 'key',
  input: {},
  output: EtfFlows,
  reads: [listedCharts],
  run(_, context) {
    const reading = context.read(listedCharts);
    return reading.ok ? etfFlowsOf(etfRows(reading.data, context), reading.fetchedAt) : undefined;
  },
});

const listGulfQuotes = defineRoute({
  path: `${BASE}/list-gulf-quotes`,
  description: 'Quotes of Gulf indices, shares and currencies.',
  access: 'key',
  input: {},
  output: Type.Object({ quotes: Type.Array(GulfRow) }),
  reads: [gulfQuotes],
  run(_, context) {
    const reading = context.read(gulfQuotes);
    return reading.ok ? { quotes: gulfRows(reading.data, context) } : undefined;
  },
});

export const quoteRoutes = [
  listMarketQuotes,
  listCommodityQuotes,
  listCryptoQuotes,
  getSectorSummary,
  listEtfFlows,
  listGulfQuotes,
];
