import { commodityQuotes, equityQuotes } from '../../../../markets/index.ts';
import { shippingStress } from '../../../../trade/index.ts';
import { detector, graded } from '../../detector.ts';

const COMMODITIES = { 'BZ=F': 'Brent crude', 'GC=F': 'Gold', 'HG=F': 'Copper', 'ZW=F': 'Wheat' };

export const markets = [
  detector('VIX_SPIKE', equityQuotes, (quotes) => {
    const vix = quotes.get('^VIX');
    if (!vix || vix.unconfirmed) return undefined;
    const finding = { key: 'vix', summary: `The VIX is at ${vix.price}.`, countries: [], at: Date.parse(vix.asOf) };
    return graded(vix.price, [25, 30, 40], finding);
  }),
  detector('MARKET_STRESS', equityQuotes, (quotes) => {
    const { change, asOf = '' } = quotes.get('^GSPC') ?? {};
    if (change === undefined) return undefined;
    const summary = `The S&P 500 fell ${-change}% in a day.`;
    return graded(-change, [2, 4, 7], { key: 'sp500', summary, countries: [], at: Date.parse(asOf) });
  }),
  detector('MARKET_STRESS', shippingStress, ({ stressScore }) => {
    if (stressScore === undefined) return undefined;
    const summary = `Shipping shares fell: their stress index is at ${stressScore} of 100.`;
    return graded(stressScore, [50, 75], { key: 'shipping-shares', summary, countries: [] });
  }),
  detector('COMMODITY_SHOCK', commodityQuotes, (quotes) => {
    const moves = Object.entries(COMMODITIES).flatMap(([key, name]) => {
      const { change, asOf = '' } = quotes.get(key) ?? {};
      return change === undefined ? [] : { key, name, change, at: Date.parse(asOf) };
    });
    if (moves.length === 0) return undefined;
    return moves.flatMap(({ key, name, change, at }) => {
      const summary = `${name} ${change > 0 ? 'rose' : 'fell'} ${Math.abs(change)}% in a day.`;
      return graded(Math.abs(change), [5, 10, 20], { key, summary, countries: [], at });
    });
  }),
];
