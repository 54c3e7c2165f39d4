import { HOUR } from '../../../lib/time/time.ts';
import { daily, fredSource, monthly, weekly } from '../../../providers/fred-source.ts';

// The EIA's spot prices arrive once a week. Forecasts take their base rates from the months before.
const SPOT = daily(9, 320);

export const CLOSES = {
  SP500: daily(2, 320),
  DJIA: daily(2),
  NASDAQCOM: daily(3),
  NIKKEI225: daily(5),
  VIXCLS: daily(3),
  VXVCLS: daily(3),
  DCOILBRENTEU: SPOT,
  DCOILWTICO: SPOT,
  DHHNGSP: SPOT,
};

export const CONDITIONS = {
  T10Y2Y: daily(3),
  DGS10: daily(3),
  SOFR: daily(3),
  BAMLH0A0HYM2: daily(3),
  BAMLC0A0CM: daily(3),
  WALCL: weekly(4),
  M2SL: monthly(35),
};

export const dailyCloses = fredSource({
  name: 'closes',
  covers: 'Daily closes of four indices and the VIX, and spot prices of oil and gas.',
  domain: 'markets',
  every: 3 * HOUR,
  series: CLOSES,
});
export const financialConditions = fredSource({
  name: 'conditions',
  covers: 'Interest rates, credit spreads and money supply.',
  domain: 'markets',
  every: 6 * HOUR,
  series: CONDITIONS,
  proof: { level: 'partial', note: 'The keyless file of DGS10, of October 2026, but none of its other series.' },
});
