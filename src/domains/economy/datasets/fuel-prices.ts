import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../core/dataset/dataset.ts';
import { isOutage } from '../../../core/dataset/status.ts';
import { CountryCode, type DatedValue } from '../../../core/schema.ts';
import { countryName, flagOf } from '../../../lib/geo/countries.ts';
import { percentChange, round } from '../../../lib/numbers.ts';
import { DAY, toIso, utcDay } from '../../../lib/time/time.ts';
import { euOilBulletin } from '../../../providers/eu-oil-bulletin.ts';
import { ecbExchangeRates } from './ecb.ts';
import { euPumpPrices, type Week } from './oil-bulletin.ts';
import { usPumpPrices } from './us-series.ts';

const LITRES_IN_US_GALLON = 3.785411784;
const FUELS = ['gasoline', 'diesel'] as const;
type Fuel = (typeof FUELS)[number];

const FuelPrice = Type.Object({
  available: Type.Boolean(),
  grade: Type.String(),
  localPrice: Type.Number({ description: 'For a litre with taxes, in `currency`.' }),
  usdPrice: Type.Optional(Type.Number()),
  wowPct: Type.Optional(Type.Number()),
  observedAt: Type.String(),
  source: Type.String(),
});
const FuelCountry = Type.Object({
  code: CountryCode,
  name: Type.String(),
  flag: Type.String(),
  currency: Type.String({ description: 'EUR for every EU state, as the bulletin gives it.' }),
  fxRate: Type.Optional(Type.Number({ description: 'Dollars for one unit of `currency`.' })),
  gasoline: Type.Optional(FuelPrice),
  diesel: Type.Optional(FuelPrice),
});
type FuelCountry = Static<typeof FuelCountry>;

const Extreme = Type.Optional(Type.String({ description: 'Among all countries, whatever the filter.' }));
export const FuelPrices = Type.Object({
  countries: Type.Array(FuelCountry),
  countryCount: Type.Integer(),
  cheapestGasoline: Extreme,
  cheapestDiesel: Extreme,
  mostExpensiveGasoline: Extreme,
  mostExpensiveDiesel: Extreme,
  fetchedAt: Type.String(),
  wowAvailable: Type.Boolean(),
  sourceCount: Type.Integer(),
  totalSources: Type.Integer(),
  failedSources: Type.Array(Type.String()),
  allSourcesFresh: Type.Boolean(),
});

const isWeekBefore = (earlier: string | undefined, date: string): boolean =>
  earlier === utcDay(Date.parse(date) - 7 * DAY);
const place = (code: string) => ({ code, name: countryName(code), flag: flagOf(code) });

function euCountries(latest: Week, before: Week | undefined, fxRate: number | undefined): FuelCountry[] {
  const lastWeek = isWeekBefore(before?.date, latest.date) ? before?.countries : undefined;
  return latest.countries.map((country) => {
    const priced = (fuel: Fuel, grade: string): FuelCountry[Fuel] => {
      const localPrice = country[fuel];
      if (localPrice === undefined) return undefined;
      const wowPct = percentChange(lastWeek?.find(({ code }) => code === country.code)?.[fuel], localPrice);
      const usdPrice = fxRate && round(localPrice * fxRate, 4);
      return {
        available: true,
        grade,
        localPrice,
        usdPrice,
        wowPct,
        observedAt: latest.date,
        source: euOilBulletin.name,
      };
    };
    const prices = { gasoline: priced('gasoline', 'Euro-super 95'), diesel: priced('diesel', 'Diesel') };
    return { ...place(country.code), currency: 'EUR', fxRate, ...prices };
  });
}

function usPrice(weeks: readonly DatedValue[] = [], grade: string): FuelCountry[Fuel] {
  const latest = weeks.at(-1);
  if (!latest) return undefined;
  const localPrice = round(latest.value / LITRES_IN_US_GALLON, 4);
  const wowPct = percentChange(weeks.find(({ date }) => isWeekBefore(date, latest.date))?.value, latest.value);
  return {
    available: true,
    grade,
    localPrice,
    usdPrice: localPrice,
    wowPct,
    observedAt: latest.date,
    source: 'EIA, through FRED',
  };
}

/** None where some prices cannot be put in dollars, since the rest would win by default. */
function cheapestFirst(countries: readonly FuelCountry[], fuel: Fuel): string[] {
  const priced = countries.filter((country) => country[fuel]);
  if (priced.some((country) => country[fuel]?.usdPrice === undefined)) return [];
  return priced.sort((a, b) => (a[fuel]?.usdPrice ?? 0) - (b[fuel]?.usdPrice ?? 0)).map(({ code }) => code);
}

export const fuelPrices = defineDerived({
  id: 'fuel-prices',
  inputs: { eu: euPumpPrices, us: usPumpPrices, fx: ecbExchangeRates },
  derive({ eu, us, fx }): Static<typeof FuelPrices> | undefined {
    const fetches = [eu, us].flatMap((reading) => (reading.ok ? [reading.fetchedAt] : []));
    if (fetches.length === 0) return undefined;
    const countries = eu.ok
      ? euCountries(eu.data.latest, eu.data.before, fx.ok ? fx.data.USD?.at(-1)?.rate : undefined)
      : [];
    if (us.ok) {
      const prices = { gasoline: usPrice(us.data.GASREGW, 'Regular'), diesel: usPrice(us.data.GASDESW, 'Diesel') };
      countries.push({ ...place('US'), currency: 'USD', fxRate: 1, ...prices });
    }
    const [gasoline, diesel] = [cheapestFirst(countries, 'gasoline'), cheapestFirst(countries, 'diesel')];
    const states = Object.entries({ [euPumpPrices.id]: eu.state, [usPumpPrices.id]: us.state });
    return {
      countries,
      countryCount: countries.length,
      cheapestGasoline: gasoline[0],
      cheapestDiesel: diesel[0],
      mostExpensiveGasoline: gasoline.at(-1),
      mostExpensiveDiesel: diesel.at(-1),
      fetchedAt: toIso(Math.min(...fetches)),
      wowAvailable: countries.some((country) => FUELS.some((fuel) => country[fuel]?.wowPct !== undefined)),
      sourceCount: fetches.length,
      totalSources: states.length,
      failedSources: states.filter(([, state]) => isOutage(state)).map(([id]) => id),
      allSourcesFresh: states.every(([, state]) => state === 'ok'),
    };
  },
});
