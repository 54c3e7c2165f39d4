import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../../core/dataset/document.ts';
import { inTurn } from '../../../../core/dataset/parts.ts';
import type { RowReader } from '../../../../core/dataset/rows.ts';
import { ProviderError } from '../../../../core/errors.ts';
import { streamTableRows, streamZippedTableRows } from '../../../../formats/table.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { parseNumber } from '../../../../lib/numbers.ts';
import { quote } from '../../../../lib/text/text.ts';
import { DAY, MINUTE, newest, utcYear } from '../../../../lib/time/time.ts';
import { usdaPsd } from '../../../../providers/usda-psd.ts';

/** By the USDA's commodity code, without its leading zero. */
const STAPLES = new Map([
  [410000, { name: 'wheat', kcalPerKg: 3340 }],
  [440000, { name: 'corn', kcalPerKg: 3650 }],
  [422110, { name: 'rice', kcalPerKg: 3600 }],
  [430000, { name: 'barley', kcalPerKg: 3320 }],
  [2222000, { name: 'soybeans', kcalPerKg: 1470 }],
  [4243000, { name: 'palm oil', kcalPerKg: 8840 }],
]);
const FILES = ['psd_grains_pulses_csv.zip', 'psd_oilseeds_csv.zip'];
const COLUMNS = [
  'Commodity_Code',
  'Country_Name',
  'Market_Year',
  'Calendar_Year',
  'Month',
  'Attribute_Description',
  'Unit_Description',
  'Value',
] as const;
const YEARS_BACK = 6;

/** In trillion kcal. */
const Balance = Type.Object({
  year: Type.Integer(),
  staples: Type.Array(Type.String()),
  production: Type.Number(),
  consumption: Type.Number(),
  exports: Type.Number(),
  endingStocks: Type.Number(),
});
export type Balance = Static<typeof Balance>;
type Quantity = Exclude<keyof Balance, 'year' | 'staples'>;

const QUANTITIES = new Map<string, Quantity>([
  ['production', 'production'],
  ['domestic consumption', 'consumption'],
  ['exports', 'exports'],
  ['ending stocks', 'endingStocks'],
]);

interface Sheet extends Partial<Record<Quantity, number>> {
  readonly area: string;
  readonly year: number;
  readonly staple: string;
  readonly revisedAt: number;
}

async function readSheets(
  document: Document,
  rows: RowReader,
  thisYear: number,
  sheets: Map<string, Sheet>,
): Promise<void> {
  const read = (row: Record<(typeof COLUMNS)[number], string>): undefined => {
    if (!row.Commodity_Code || !row.Country_Name || !row.Attribute_Description || !/^\d{4}$/.test(row.Market_Year)) {
      throw new Error('it lacks its commodity, country, year or attribute');
    }
    const [staple, year] = [STAPLES.get(Number(row.Commodity_Code)), Number(row.Market_Year)];
    const quantity = staple && year >= thisYear - YEARS_BACK && QUANTITIES.get(row.Attribute_Description.toLowerCase());
    if (!staple || !quantity) return;
    const area = /^european union$/i.test(row.Country_Name) ? 'EU' : countryCode(row.Country_Name);
    if (!area) return;
    if (year > thisYear + 1) throw new Error(`its year, ${year}, is in the future`);
    const kilotonnes = parseNumber(row.Value);
    if (kilotonnes === undefined || !/^\(?1000 MT\)?$/i.test(row.Unit_Description)) {
      throw unreadable(document, `${quote(`${row.Value} ${row.Unit_Description}`)} is not a number of 1000 MT.`);
    }
    const revisedAt = Date.UTC(Number(row.Calendar_Year), Math.max(Number(row.Month) - 1, 0));
    const sheet = sheets.getOrInsert(`${area} ${year} ${staple.name}`, { area, year, staple: staple.name, revisedAt });
    sheet[quantity] = (kilotonnes * staple.kcalPerKg) / 1e6;
  };
  await (/\.zip$/i.test(document.name) ? streamZippedTableRows : streamTableRows)(document, rows, {
    columns: COLUMNS,
    read,
  });
}

/** Of one area, in its newest year. */
function balanceOf(sheets: readonly Sheet[]): Balance {
  const year = Math.max(...sheets.map((sheet) => sheet.year));
  const balance: Balance = { year, staples: [], production: 0, consumption: 0, exports: 0, endingStocks: 0 };
  for (const sheet of sheets.filter((candidate) => candidate.year === year)) {
    balance.staples.push(sheet.staple);
    for (const quantity of QUANTITIES.values()) balance[quantity] += sheet[quantity] ?? 0;
  }
  return balance;
}

/** The calories in six staples, by country. The USDA gives the members of the EU only together, as `EU`. */
export const stapleBalances = defineSource({
  id: 'usda-psd',
  covers:
    'Balances of wheat, corn, rice, barley, soybeans and palm oil. Give `ingest` the grain and oilseed files together.',
  provider: usdaPsd,
  proof: {
    level: 'partial',
    note: 'The grains file of November 2025, from IgnacioMagadan03/modelo-trigo; not that of oilseeds.',
  },
  domain: 'economy',
  schema: Type.Record(Type.String(), Balance),
  isLarge: true,
  every: 7 * DAY,
  maxFetchAge: 70 * DAY,
  maxContentAge: 100 * DAY,
  health: { minRows: 80, maxShrink: 0.2 },
  fetch: ({ download }) =>
    inTurn(FILES, (name) =>
      download({ name, url: `https://apps.fas.usda.gov/psdonline/downloads/${name}`, timeoutMs: 5 * MINUTE }),
    ),
  async parse(documents, { now, rows }) {
    const read = new Map<string, Sheet>();
    for (const document of documents) await readSheets(document, rows, utcYear(now), read);
    // A sum that lacked one of a country's staples would pass for a smaller harvest, so the year before stands in.
    const isWhole = (sheet: Sheet): boolean => QUANTITIES.values().every((quantity) => quantity in sheet);
    const years = Map.groupBy(read.values(), ({ area, year }) => `${area} ${year}`);
    const sheets = [...years.values()].filter((own) => own.every(isWhole)).flat();
    const absent = [...STAPLES.values()]
      .map(({ name }) => name)
      .filter((name) => !sheets.some(({ staple }) => staple === name));
    if (absent.length > 0) {
      throw new ProviderError(
        `There are no recent balances of ${absent.join(', ')}. Give ${FILES.join(' and ')} together.`,
      );
    }
    // The newest marketing year is a forecast.
    const forecastYear = Math.max(...sheets.map(({ year }) => year));
    const areas = Map.groupBy(
      sheets.filter(({ year }) => year < forecastYear),
      ({ area }) => area,
    );
    return {
      data: Object.fromEntries([...areas].map(([area, own]) => [area, balanceOf(own)])),
      observedAt: newest(sheets.map(({ revisedAt }) => revisedAt).filter((time) => time <= now)),
    };
  },
  countRows: (balances) => Object.keys(balances).length,
});
