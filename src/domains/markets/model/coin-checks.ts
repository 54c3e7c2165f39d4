import { sentences } from '../../../lib/text/text.ts';
import { HOUR, toIso } from '../../../lib/time/time.ts';
import { checkCloses } from './price-checks.ts';
import { checkChange, type Doubts } from './quote-checks.ts';

export const HOURS_BETWEEN_POINTS = 6;
/** The sparkline's points are hours away from the price that a change rests on, which tells in a collapse. */
const AGREEMENT = 3;

interface CoinFigures extends Doubts {
  readonly price: number;
  readonly change?: number;
  readonly change7d?: number;
  readonly sparkline?: number[];
  readonly asOf: string;
}

/** A coin can really lose all but a thousandth in a day. Such a change stands where its sparkline shows the way there. */
export function checkCoin<Coin extends CoinFigures>(coin: Coin): Coin {
  const { price, sparkline = [], asOf } = coin;
  const timeOf = (stepsBack: number): string => toIso(Date.parse(asOf) - stepsBack * HOURS_BETWEEN_POINTS * HOUR);
  const points = sparkline.map((value, at) => ({ date: timeOf(sparkline.length - 1 - at).slice(0, 16), value }));
  const { closes, caution, unconfirmed } = checkCloses([...points, { date: asOf, value: price }]);
  const kept = closes.slice(0, -1).map(({ value }) => value);

  const checked = (change: number | undefined, earlier: number | undefined): ReturnType<typeof checkChange> => {
    // Changes are rounded to two decimals, so the last ten-thousandth reads as -100%.
    const [stated, shown] = [Math.max(1e-4, 1 + (change ?? 0) / 100), Math.max(1e-4, price / (earlier ?? Number.NaN))];
    return Math.max(stated / shown, shown / stated) <= AGREEMENT ? { changePct: change } : checkChange(change, {});
  };
  const day = checked(coin.change, kept.at(-1 - 24 / HOURS_BETWEEN_POINTS));
  const week = checked(coin.change7d, kept[0]);
  const cautions = sentences(caution, day.caution, week.caution?.replace('a change', "a week's change"));
  if (!cautions) return coin;
  return {
    ...coin,
    change: day.changePct,
    change7d: week.changePct,
    sparkline: coin.sparkline && kept,
    caution: cautions,
    unconfirmed: unconfirmed ?? (kept.length > 0 ? undefined : day.unconfirmed),
  };
}
