import { defineDerived } from '../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { byVolume, type PredictionMarket } from '../model/prediction-market.ts';
import { kalshiMarkets } from './kalshi-markets.ts';
import { polymarketMarkets } from './polymarket-markets.ts';

/** The busiest first. */
export const predictionMarkets = defineDerived({
  id: 'prediction-markets',
  inputs: { polymarket: polymarketMarkets, kalshi: kalshiMarkets },
  derive: ({ polymarket, kalshi }): PredictionMarket[] => [...rowsOf(polymarket), ...rowsOf(kalshi)].sort(byVolume),
});
