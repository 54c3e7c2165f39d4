import { defineDerived } from '../../../core/dataset/dataset.ts';
import { dataOf } from '../../../core/dataset/reading.ts';
import type { DatedValue } from '../../../core/schema.ts';
import { confirmedCloses } from '../model/price-checks.ts';
import { CLOSES, dailyCloses } from './fred-markets.ts';
import { indexCloses } from './index-closes.ts';
import { spotPrices } from './spot-prices.ts';

/** By FRED's id, the same series at its first publisher. */
const AT_EIA: Readonly<Record<string, string>> = { DCOILBRENTEU: 'RBRTE', DCOILWTICO: 'RWTC', DHHNGSP: 'RNGWHHD' };
const AT_CBOE: Readonly<Record<string, string>> = { SP500: 'SPX', VIXCLS: 'VIX', VXVCLS: 'VIX3M' };

export interface MarketCloses {
  readonly source: string;
  /** As the provider gives them, oldest first. */
  readonly given: readonly DatedValue[];
  /** Without slips, and without last closes that are in doubt. */
  readonly confirmed: DatedValue[];
}

/** By FRED's id. Each series is FRED's, unless another provider's reaches a later day. */
export const marketCloses = defineDerived({
  id: 'market-closes',
  inputs: { fred: dailyCloses, eia: spotPrices, cboe: indexCloses },
  derive({ fred, eia, cboe }): Readonly<Record<string, MarketCloses>> {
    const lastDay = ({ confirmed }: MarketCloses): string => confirmed.at(-1)?.date ?? '';
    const chosen = Object.keys(CLOSES).flatMap((id) => {
      const offers = Object.entries({
        fred: dataOf(fred)?.[id],
        eia: dataOf(eia)?.[AT_EIA[id] ?? ''],
        cboe: dataOf(cboe)?.[AT_CBOE[id] ?? ''],
      }).flatMap(([source, given]) => (given ? { source, given, confirmed: confirmedCloses(given) } : []));
      if (offers.length === 0) return [];
      return [[id, offers.reduce((held, offer) => (lastDay(offer) > lastDay(held) ? offer : held))]];
    });
    return Object.fromEntries(chosen);
  },
});
