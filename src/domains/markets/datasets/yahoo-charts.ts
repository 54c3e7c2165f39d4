import { type Static, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import { defineSource, type Source } from '../../../core/dataset/dataset.ts';
import type { ListReader } from '../../../core/dataset/operator-list.ts';
import { gatherParts, inTurn } from '../../../core/dataset/parts.ts';
import type { Proof } from '../../../core/dataset/provider.ts';
import { DatedValue, EpochMs } from '../../../core/schema.ts';
import { distinct, ifAny } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { HOUR, MINUTE, newest } from '../../../lib/time/time.ts';
import { type Chart, chartHeading, chartRequest, readChart, yahooFinance } from '../../../providers/yahoo-finance.ts';
import { checkChart, isShare } from '../model/chart-checks.ts';
import { checkQuote, Doubts, reportDoubts } from '../model/quote-checks.ts';
import { SECTORS, symbols } from '../model/symbols.ts';

const Figure = Type.Optional(Type.Number());
const StoredChart = Type.Object({
  name: Type.Optional(Type.String()),
  currency: Type.Optional(Type.String()),
  price: Type.Number(),
  quotedAt: EpochMs,
  changePct: Figure,
  volume: Figure,
  /** Of the sessions before the quote's. */
  avgVolume: Figure,
  /** Oldest first. The last is the quote. */
  closes: Type.Array(DatedValue),
  ...Doubts.properties,
});
export type StoredChart = Static<typeof StoredChart>;
export type Charts = Record<string, StoredChart>;

function toStored(chart: Chart): StoredChart {
  const { name, currency, quotedAt, volume } = chart;
  const { closes, ...quote } = checkChart(chart);
  const avgVolume = ifAny(
    closes.slice(0, -1).flatMap((close) => close.volume ?? []),
    mean,
  );
  return {
    name,
    currency,
    ...quote,
    quotedAt,
    volume,
    avgVolume: avgVolume && round(avgVolume),
    closes: closes.map(({ date, value }) => ({ date, value })),
  };
}

/** The first shape held prices as Yahoo sent them, and no list of splits. */
function withoutSlips(charts: Charts): Charts {
  const checked = Object.entries(charts).map(([symbol, chart]) => {
    const quote = checkQuote(chart.closes, chart.changePct, { isShare: isShare(symbol) });
    const avgVolume = quote.closes.length === chart.closes.length ? chart.avgVolume : undefined;
    return [symbol, quote.caution ? { ...chart, ...quote, avgVolume } : chart];
  });
  return Object.fromEntries(checked);
}

interface Declaration extends Pick<Source, 'every' | 'claims' | 'lists' | 'covers' | 'proof'> {
  readonly range: '1mo' | '3mo' | '1y';
  symbolsOf(list: ListReader): string[];
}

export function chartSource(name: string, { range, symbolsOf, ...traits }: Declaration): Source<Charts> {
  return defineSource({
    id: `yahoo-finance/${name}`,
    provider: yahooFinance,
    domain: 'markets',
    schema: Type.Record(Type.String(), StoredChart),
    upgrades: [withoutSlips],
    ...traits,
    maxFetchAge: 3 * traits.every,
    maxContentAge: businessDays(1, US_HOLIDAYS),
    // The operator may remove any symbol.
    health: { minRows: 1, maxShrink: 1, datesMayRegress: true },
    fetch: ({ tryDownload, list }) => inTurn(symbolsOf(list), (symbol) => tryDownload(chartRequest(symbol, range))),
    parse(documents, { previous, byHand, list, rows }) {
      const wanted = symbolsOf(list);
      const parts = gatherParts<StoredChart>(documents, {
        wanted,
        previous,
        byHand,
        read(document) {
          const chart = readChart(document, rows);
          // Yahoo may answer with another spelling, such as JPY=X for USDJPY=X.
          const asked = wanted.find((candidate) => chartRequest(candidate).name === document.name);
          return [asked ?? chart.symbol, toStored(chart)];
        },
      });
      const observedAt = newest(Object.values(parts.data).map(({ quotedAt }) => quotedAt));
      return { data: parts.data, observedAt, ...reportDoubts(parts.data, parts.missing) };
    },
    countRows: (charts) => Object.keys(charts).length,
  });
}

const INDICATORS = [
  '^GSPC',
  '^VIX',
  '^VIX3M',
  '^SKEW',
  'SPY',
  'RSP',
  'TLT',
  'HYG',
  'DX-Y.NYB',
  'GC=F',
  'SI=F',
  'USDCNY=X',
];

const proof: Proof = {
  level: 'real',
  note: 'Charts of shares, a future and a currency, of 2024 and 2025; two from gadicc/node-yahoo-finance2 list a split.',
};

export const sectorCharts = chartSource('sectors', {
  covers: 'Eleven US sector funds.',
  proof,
  every: 10 * MINUTE,
  range: '3mo',
  symbolsOf: () => Object.keys(SECTORS),
  claims: (document) => chartHeading(document).symbol in SECTORS,
});

/** A year of what fear and greed and the physical premium rest on. */
export const indicatorCharts = chartSource('indicators', {
  covers: 'A year of closes, for fear and greed and the physical premium.',
  proof,
  every: HOUR,
  range: '1y',
  symbolsOf: () => INDICATORS,
  claims(document) {
    const { symbol, sessions } = chartHeading(document);
    return INDICATORS.includes(symbol) && sessions > 30;
  },
});

export const listedCharts = chartSource('quotes', {
  covers:
    'The symbols that `worldmonitor symbols` lists. A quote has no change if the session before is listed without a close.',
  proof,
  every: 10 * MINUTE,
  range: '1mo',
  lists: [symbols],
  // One symbol is always asked for, so that an empty list is not an outage.
  symbolsOf: (list) =>
    distinct(['^GSPC', ...list(symbols).flatMap((item) => (item.class === 'crypto' ? [] : [item.symbol]))]),
});
