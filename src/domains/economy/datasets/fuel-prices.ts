import { type Static, Type } from '@sinclair/typebox';
import { defineDerived, defineSource } from '../../../core/dataset.ts';
import { type Document, soleDocument, unreadable } from '../../../core/document.ts';
import { messageOf } from '../../../core/errors.ts';
import { CountryCode, type DatedValue } from '../../../core/schema.ts';
import { isOutage } from '../../../core/status.ts';
import { nextRelease } from '../../../lib/calendars.ts';
import { countryCode, countryName, flagOf } from '../../../lib/countries.ts';
import { percentChange, round } from '../../../lib/numbers.ts';
import { DAY, HOUR, parseCalendarDate, toIso, utcDay } from '../../../lib/time.ts';
import { euOilBulletin } from '../../../providers/eu-oil-bulletin.ts';
import { ecbExchangeRates } from './ecb.ts';
import { usPumpPrices } from './us-series.ts';

const LITRES_IN_US_GALLON = 3.785411784;
const FUELS = ['gasoline', 'diesel'] as const;
type Fuel = (typeof FUELS)[number];

/** Euros a litre, with taxes. */
const Price = Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 20 }));
const Week = Type.Object({
  date: Type.String(),
  countries: Type.Array(Type.Object({ code: CountryCode, gasoline: Price, diesel: Price })),
});
type Week = Static<typeof Week>;

const EXCEL_EPOCH = Date.UTC(1899, 11, 30);

function timeOf(cell: unknown): number | undefined {
  if (cell instanceof Date) return cell.getTime();
  return typeof cell === 'number' ? EXCEL_EPOCH + cell * DAY : parseCalendarDate(String(cell));
}

async function readBulletin(document: Document): Promise<Week> {
  const { readSheet } = await import('read-excel-file/node');
  const rows: unknown[][] = await readSheet(Buffer.from(document.bytes)).catch((error: unknown) => {
    throw unreadable(document, `it is not a whole XLSX workbook (${messageOf(error)}).`);
  });
  const columnIn = (row: unknown[], heading: RegExp): number => row.findIndex((cell) => heading.test(String(cell)));
  const headerAt = rows.findIndex((row) => columnIn(row, /super 95/i) > 0);
  const [header = [], units = [], ...body] = headerAt < 0 ? [] : rows.slice(headerAt);
  const [gasoline, diesel] = [
    columnIn(header, /super 95/i),
    columnIn(header, /gas oil automobile|automotive gas oil/i),
  ];
  if (gasoline < 0 || diesel < 0)
    throw unreadable(document, 'it has no columns for Euro-super 95 and automotive gas oil.');
  const time = timeOf(units[0]);
  if (time === undefined) throw unreadable(document, 'it has no date in the first cell under the header.');

  const perLitre = (cell: unknown): number | undefined =>
    typeof cell === 'number' && cell > 0 ? round(cell / 1000, 4) : undefined;
  const countries = body.flatMap((row) => {
    const code = countryCode(String(row[0] ?? ''));
    return code ? [{ code, gasoline: perLitre(row[gasoline]), diesel: perLitre(row[diesel]) }] : [];
  });
  return { date: utcDay(time), countries: countries.filter((country) => country.gasoline ?? country.diesel) };
}

export const euPumpPrices = defineSource({
  id: 'eu-oil-bulletin',
  provider: euOilBulletin,
  domain: 'economy',
  schema: Type.Object({ latest: Week, before: Type.Optional(Week) }),
  every: 12 * HOUR,
  maxFetchAge: 3 * DAY,
  // Monday's prices come out on Thursday, and a week is skipped at Easter and at Christmas.
  maxContentAge: nextRelease('week', 12),
  health: { minRows: 20, maxShrink: 0.2 },
  fetch: async ({ download }) => [
    await download({
      name: 'prices-with-taxes.xlsx',
      url: 'https://energy.ec.europa.eu/document/download/264c2d0f-f161-4ea3-a777-78faae59bea0_en',
    }),
  ],
  async parse(documents, { previous }) {
    const latest = await readBulletin(soleDocument(documents));
    // The file holds one week, so the week before is the one that we stored.
    const before = [previous?.latest, previous?.before].find((week) => week && week.date < latest.date);
    return { data: { latest, before }, observedAt: Date.parse(latest.date) };
  },
  countRows: ({ latest }) => latest.countries.length,
});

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
