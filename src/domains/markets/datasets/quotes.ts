import { type DataOf, defineDerived } from '../../../core/dataset/dataset.ts';
import { dataOf, type Reading } from '../../../core/dataset/reading.ts';
import type { DatedValue } from '../../../core/schema.ts';
import { percentChange } from '../../../lib/numbers.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { toIso, utcDay } from '../../../lib/time/time.ts';
import { ecbExchangeRates } from '../../economy/index.ts';
import { checkQuote, type Doubts } from '../model/quote-checks.ts';
import { finnhubQuotes } from './finnhub-quotes.ts';
import { marketCloses } from './market-closes.ts';
import { type Charts, listedCharts, sectorCharts } from './yahoo-charts.ts';

const SPARKLINE_DAYS = 20;
const maxQuoteAge = businessDays(2, US_HOLIDAYS);

export const isOldQuote = (quotedAt: number, now: number): boolean => now - quotedAt > maxQuoteAge(quotedAt);

export interface Quote extends Doubts {
  readonly name?: string;
  readonly price: number;
  /** Percent, on the close before. */
  readonly change?: number;
  readonly currency?: string;
  readonly sparkline?: number[];
  /** A time, or the date of a daily close. */
  readonly asOf: string;
  readonly source: string;
  /** What the price really is, where it only stands in for the symbol. */
  readonly proxy?: string;
}
type Offer = readonly [symbol: string, quote: Quote];

const FROM_CLOSES: readonly { symbol: string; series: string; currency?: string; proxy?: string }[] = [
  { symbol: '^GSPC', series: 'SP500', currency: 'USD' },
  { symbol: '^DJI', series: 'DJIA', currency: 'USD' },
  { symbol: '^IXIC', series: 'NASDAQCOM', currency: 'USD' },
  { symbol: '^N225', series: 'NIKKEI225', currency: 'JPY' },
  { symbol: '^VIX', series: 'VIXCLS' },
  { symbol: 'BZ=F', series: 'DCOILBRENTEU', currency: 'USD', proxy: 'Brent spot, not the future' },
  { symbol: 'CL=F', series: 'DCOILWTICO', currency: 'USD', proxy: 'Cushing spot, not the future' },
  { symbol: 'NG=F', series: 'DHHNGSP', currency: 'USD', proxy: 'Henry Hub spot, not the future' },
];

const sparklineOf = (closes: readonly DatedValue[]): number[] =>
  closes.slice(-SPARKLINE_DAYS).map(({ value }) => value);

function fromCloses(
  closes: readonly DatedValue[],
  about: Pick<Quote, 'source' | 'currency' | 'proxy'>,
): Quote | undefined {
  const [latest, before] = closes.slice(-2).reverse();
  if (!latest) return undefined;
  const shown = closes.slice(-SPARKLINE_DAYS);
  const { closes: sound, changePct: change, ...doubts } = checkQuote(shown, percentChange(before?.value, latest.value));
  return { price: latest.value, change, sparkline: sparklineOf(sound), asOf: latest.date, ...about, ...doubts };
}

function yahooOffers(reading: Reading<Charts>): Offer[] {
  return Object.entries(dataOf(reading) ?? {}).map(
    ([symbol, { name, price, changePct: change, currency, closes, quotedAt, caution, unconfirmed }]) => [
      symbol,
      {
        name,
        price,
        change,
        currency,
        sparkline: sparklineOf(closes),
        asOf: toIso(quotedAt),
        source: 'yahoo-finance',
        caution,
        unconfirmed,
      },
    ],
  );
}

function finnhubOffers(reading: Reading<DataOf<typeof finnhubQuotes>>): Offer[] {
  return Object.entries(dataOf(reading) ?? {}).map(([symbol, { price, changePct, quotedAt, ...doubts }]) => [
    symbol,
    { price, change: changePct, currency: 'USD', asOf: toIso(quotedAt), source: 'finnhub', ...doubts },
  ]);
}

function closingOffers(reading: Reading<DataOf<typeof marketCloses>>): Offer[] {
  return FROM_CLOSES.flatMap(({ symbol, series, ...about }) => {
    const closes = dataOf(reading)?.[series];
    const quote = closes && fromCloses(closes.given, { ...about, source: closes.source });
    return quote ? [[symbol, quote]] : [];
  });
}

/** Every pair with the dollar or the euro, either way round. */
function ecbOffers(reading: Reading<DataOf<typeof ecbExchangeRates>>): Offer[] {
  const currencies = dataOf(reading) ?? {};
  const perEuro = (currency: string, date: string): number | undefined =>
    currency === 'EUR' ? 1 : currencies[currency]?.find((day) => day.date === date)?.rate;
  const pairs = Object.keys(currencies).flatMap((other) =>
    ['EUR', 'USD'].flatMap((major) => (major === other ? [] : [[major, other] as const, [other, major] as const])),
  );
  return pairs.flatMap(([base, counter]) => {
    const closes = (currencies.USD ?? []).flatMap(({ date }) => {
      const [from, to] = [perEuro(base, date), perEuro(counter, date)];
      return from && to ? [{ date, value: Number((to / from).toPrecision(6)) }] : [];
    });
    const quote = fromCloses(closes, {
      currency: counter,
      source: 'ecb',
      proxy: "From the ECB's daily reference rates",
    });
    return quote ? [[`${base}${counter}=X`, quote]] : [];
  });
}

/** A later provider wins only with a later day, or over a price in doubt, so that the source of a price does not flicker. */
function best(...providers: Offer[][]): ReadonlyMap<string, Quote> {
  const dayOf = ({ asOf }: Quote): string => utcDay(Date.parse(asOf));
  const chosen = new Map<string, Quote>();
  for (const [symbol, quote] of providers.flat()) {
    const held = chosen.get(symbol);
    const settlesDoubt = held?.unconfirmed && !quote.unconfirmed && dayOf(quote) === dayOf(held);
    if (!held || settlesDoubt || dayOf(quote) > dayOf(held)) chosen.set(symbol, quote);
  }
  return chosen;
}

export const equityQuotes = defineDerived({
  id: 'equity-quotes',
  inputs: { charts: listedCharts, shares: finnhubQuotes, closes: marketCloses },
  derive: ({ charts, shares, closes }) => best(yahooOffers(charts), finnhubOffers(shares), closingOffers(closes)),
});

export const commodityQuotes = defineDerived({
  id: 'commodity-quotes',
  inputs: { charts: listedCharts, closes: marketCloses, rates: ecbExchangeRates },
  derive: ({ charts, closes, rates }) => best(yahooOffers(charts), closingOffers(closes), ecbOffers(rates)),
});

export const gulfQuotes = defineDerived({
  id: 'gulf-quotes',
  inputs: { charts: listedCharts },
  derive: ({ charts }) => best(yahooOffers(charts)),
});

export const sectorQuotes = defineDerived({
  id: 'sector-quotes',
  inputs: { charts: sectorCharts, shares: finnhubQuotes },
  derive: ({ charts, shares }) => best(yahooOffers(charts), finnhubOffers(shares)),
});
