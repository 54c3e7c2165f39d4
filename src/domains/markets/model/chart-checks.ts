import { percentChange } from '../../../lib/numbers.ts';
import { sentences } from '../../../lib/text/text.ts';
import type { Chart } from '../../../providers/yahoo-finance.ts';
import { type Close, isSameLevel, rescaled, unitFactor } from './price-checks.ts';
import { checkQuote } from './quote-checks.ts';

/** Yahoo's codes for pence, South African cents, agorot, US cents and fils, and for their major units. */
const MINOR_UNITS = ['GBp', 'GBX', 'ZAc', 'ZAC', 'ILA', 'USX', 'KWF'];
const MAJOR_UNITS = ['GBP', 'ZAR', 'ILS', 'KWD'];

/** Indices start with ^, and futures and currencies end with =F and =X. */
export const isShare = (symbol: string): boolean => !/^\^|=[FX]$/.test(symbol);

/** Of two figures for one price that are a unit apart, the one that the rest of the reply bears out. */
function rightUnit({ price, currency = '', yearRange }: Chart, close: number): number | undefined {
  const inRange = [price, close].filter((one) => yearRange && one >= yearRange.low / 2 && one <= yearRange.high * 2);
  if (inRange.length === 1) return inRange[0];
  const isNamedUnit = close > price ? MINOR_UNITS.includes(currency) : MAJOR_UNITS.includes(currency);
  return isNamedUnit ? close : undefined;
}

/** A reply gives the day's price twice, as a quote and as a bar. If only the bar slipped, it is not used anyway. */
function inOneUnit(chart: Chart): { price: number; before: Close[]; changePct: number | undefined; caution?: string } {
  const { price, date, bars, previousClose } = chart;
  const before = bars.flatMap((bar) =>
    bar.date < date ? { date: bar.date, value: bar.close, volume: bar.volume } : [],
  );
  const asGiven = { price, before, changePct: percentChange(previousClose, price) };
  const close = bars.find((bar) => bar.date === date)?.close;
  const factor = close && unitFactor(price, close);
  if (!close || !factor || !isSameLevel(before.at(-1)?.value ?? 0, close)) return asGiven;

  const changeTo = (right: number): number | undefined =>
    previousClose && percentChange(previousClose * (unitFactor(previousClose, right) ?? 1), right);
  const right = rightUnit(chart, close);
  if (right === close) {
    const { value } = rescaled({ date, value: price }, factor);
    const caution = `Corrected the unit of the price, which was given as ${price}.`;
    return { price: value, before, changePct: changeTo(value), caution };
  }
  if (right === undefined) return asGiven;
  const converted = before.map((bar) => rescaled(bar, 1 / factor));
  return { price, before: converted, changePct: changeTo(price), caution: 'Corrected the unit of the earlier closes.' };
}

/** The closes end with the quote. */
export function checkChart(chart: Chart): ReturnType<typeof checkQuote> & { price: number } {
  const { symbol, date, volume, splits } = chart;
  const { price, before, changePct, caution } = inOneUnit(chart);
  const closes = [...before, { date, value: price, volume }];
  const checked = checkQuote(closes, changePct, { isShare: isShare(symbol), splits });
  return { ...checked, price, caution: sentences(caution, checked.caution) };
}
