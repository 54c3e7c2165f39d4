import { HOUR } from '../../../lib/time/time.ts';
import { fredSource, monthly, quarterly, weekly } from '../../../providers/fred-source.ts';

export const FED_FUNDS = monthly(7, 3650);
export const UNEMPLOYMENT = monthly(14);

export const fedFunds = fredSource({
  name: 'fed-funds',
  domain: 'economy',
  every: 6 * HOUR,
  series: { FEDFUNDS: FED_FUNDS },
});

export const usReleases = fredSource({
  name: 'releases',
  covers: 'Recent US releases, from which `recentPrints` are worked out as revised.',
  domain: 'economy',
  every: 3 * HOUR,
  series: {
    UNRATE: UNEMPLOYMENT,
    PAYEMS: monthly(14),
    CPIAUCSL: monthly(21),
    RSAFS: monthly(24),
    PCEPI: monthly(38),
    A191RL1Q225SBEA: quarterly(38),
  },
});

/** The EIA's weekly survey, which FRED repeats without a key. Dollars a US gallon. */
export const usPumpPrices = fredSource({
  name: 'pump-prices',
  covers: 'US fuel prices, given for a litre with taxes.',
  domain: 'economy',
  every: 12 * HOUR,
  series: { GASREGW: weekly(5), GASDESW: weekly(5) },
});
