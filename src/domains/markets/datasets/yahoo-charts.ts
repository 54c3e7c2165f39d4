import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../../core/dataset.ts';
import type { ListReader } from '../../../core/operator-list.ts';
import { gatherParts, inTurn } from '../../../core/parts.ts';
import { DatedValue, EpochMs } from '../../../core/schema.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/calendars.ts';
import { distinct } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { mean } from '../../../lib/statistics.ts';
import { HOUR, MINUTE, newest } from '../../../lib/time.ts';
import { chartHeading, chartRequest, readChart, yahooFinance } from '../../../providers/yahoo-finance.ts';
import { SECTORS, symbols } from '../symbols.ts';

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
});
export type StoredChart = Static<typeof StoredChart>;
export type Charts = Record<string, StoredChart>;

interface Declaration extends Pick<Source, 'every' | 'claims' | 'lists'> {
  readonly range: '1mo' | '3mo' | '1y';
  symbolsOf(list: ListReader): string[];
}

export function chartSource(name: string, { range, symbolsOf, ...traits }: Declaration): Source<Charts> {
  return defineSource({
    id: `yahoo-finance/${name}`,
    provider: yahooFinance,
    domain: 'markets',
    schema: Type.Record(Type.String(), StoredChart),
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
          const { symbol, date, bars, ...quote } = readChart(document, rows);
          const before = bars.filter((bar) => bar.date < date);
          const avgVolume = mean(before.flatMap(({ volume }) => volume ?? []));
          const closes = [...before.map((bar) => ({ date: bar.date, value: bar.close })), { date, value: quote.price }];
          // Yahoo may answer with another spelling, such as JPY=X for USDJPY=X.
          const asked = wanted.find((candidate) => chartRequest(candidate).name === document.name);
          return [asked ?? symbol, { ...quote, avgVolume: avgVolume && round(avgVolume), closes }];
        },
      });
      return { ...parts, observedAt: newest(Object.values(parts.data).map(({ quotedAt }) => quotedAt)) };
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

export const sectorCharts = chartSource('sectors', {
  every: 10 * MINUTE,
  range: '3mo',
  symbolsOf: () => Object.keys(SECTORS),
  claims: (document) => chartHeading(document).symbol in SECTORS,
});

/** A year of what fear and greed and the physical premium rest on. */
export const indicatorCharts = chartSource('indicators', {
  every: HOUR,
  range: '1y',
  symbolsOf: () => INDICATORS,
  claims(document) {
    const { symbol, sessions } = chartHeading(document);
    return INDICATORS.includes(symbol) && sessions > 30;
  },
});

export const listedCharts = chartSource('quotes', {
  every: 10 * MINUTE,
  range: '1mo',
  lists: [symbols],
  // One symbol is always asked for, so that an empty list is not an outage.
  symbolsOf: (list) =>
    distinct(['^GSPC', ...list(symbols).flatMap((item) => (item.class === 'crypto' ? [] : [item.symbol]))]),
});
