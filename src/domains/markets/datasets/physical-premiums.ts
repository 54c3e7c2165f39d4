import { defineDerived } from '../../../core/dataset/dataset.ts';
import { dataOf } from '../../../core/dataset/reading.ts';
import { round } from '../../../lib/numbers.ts';
import { DAY, toIso } from '../../../lib/time/time.ts';
import { METAL_NAMES, METALS, type Metal, premiumOf, WINDOW_POINTS } from '../model/physical-divergence.ts';
import { confirmedCloses } from '../model/price-checks.ts';
import { shanghaiBenchmarks } from './shanghai-benchmarks.ts';
import { indicatorCharts, type StoredChart } from './yahoo-charts.ts';

const FX_SYMBOL = 'USDCNY=X';
/** Bridges a weekend with a holiday. */
const LONGEST_GAP = 4 * DAY;

interface PremiumPoint {
  readonly date: string;
  readonly yuan: number;
  readonly paper: { readonly price: number; readonly asOf: string };
  readonly fx: { readonly rate: number; readonly asOf: string };
  readonly premiumUsdPerOz: number;
  readonly premiumPct: number;
}

export interface PremiumHistory {
  /** Oldest first. */
  readonly points: PremiumPoint[];
  /** Of the newest quotes, which during a Chinese holiday are later than any point. */
  readonly paperQuotedAt: number | undefined;
  readonly fxQuotedAt: number | undefined;
}

/** A print is compared with the prices of its own day, or a move in the metal since would pass for a premium. */
function priceOn(chart: StoredChart | undefined, date: string): { price: number; asOf: string } | undefined {
  const close = chart?.closes.findLast((candidate) => candidate.date <= date);
  if (
    !chart ||
    chart.unconfirmed ||
    !close ||
    close.value <= 0 ||
    Date.parse(date) - Date.parse(close.date) > LONGEST_GAP
  )
    return undefined;
  return { price: close.value, asOf: close === chart.closes.at(-1) ? toIso(chart.quotedAt) : close.date };
}

export const physicalPremiums = defineDerived({
  id: 'physical-premiums',
  inputs: { benchmarks: shanghaiBenchmarks, charts: indicatorCharts },
  derive({ benchmarks, charts }) {
    const historyOf = (metal: Metal): PremiumHistory => {
      const [future, yuanRate] = [METALS[metal].future, FX_SYMBOL].map((symbol) => dataOf(charts)?.[symbol]);
      const prints = confirmedCloses(dataOf(benchmarks)?.[metal] ?? []);
      const points = prints.flatMap(({ date, value: yuan }) => {
        const [paper, yuanPerDollar] = [priceOn(future, date), priceOn(yuanRate, date)];
        if (!paper || !yuanPerDollar) return [];
        const rate = 1 / yuanPerDollar.price;
        const fx = { rate: round(rate, 8), asOf: yuanPerDollar.asOf };
        return [{ date, yuan, paper, fx, ...premiumOf(metal, yuan, rate, paper.price) }];
      });
      return { points: points.slice(-WINDOW_POINTS), paperQuotedAt: future?.quotedAt, fxQuotedAt: yuanRate?.quotedAt };
    };
    return Object.fromEntries(METAL_NAMES.map((metal) => [metal, historyOf(metal)])) as Record<Metal, PremiumHistory>;
  },
});
