import type { DraftPoint, SeriesDraft } from '../../../core/dataset/series.ts';
import { lazyFlatMap, sum } from '../../../lib/collections.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import { round } from '../../../lib/numbers.ts';

/** `code` is the USDA's, without its leading zero. */
export const STAPLES = [
  { id: 'wheat', code: 410000, name: 'wheat', kcalPerKg: 3340 },
  { id: 'corn', code: 440000, name: 'corn', kcalPerKg: 3650 },
  { id: 'rice', code: 422110, name: 'rice', kcalPerKg: 3600 },
  { id: 'soybeans', code: 2222000, name: 'soybeans', kcalPerKg: 1470 },
  { id: 'barley', code: 430000, name: 'barley', kcalPerKg: 3320 },
  { id: 'palmOil', code: 4243000, name: 'palm oil', kcalPerKg: 8840 },
] as const;
export type Staple = (typeof STAPLES)[number];

/** With the USDA's name for each, and other words that people use. */
export const QUANTITIES = {
  production: { attribute: 'production', keywords: 'harvest output crop' },
  consumption: { attribute: 'domestic consumption', keywords: 'demand use' },
  imports: { attribute: 'imports', keywords: '' },
  exports: { attribute: 'exports', keywords: '' },
  endingStocks: { attribute: 'ending stocks', keywords: 'reserves inventories' },
} as const;
export type Quantity = keyof typeof QUANTITIES;
export const QUANTITY_NAMES = Object.keys(QUANTITIES) as Quantity[];

/** One staple in one place and marketing year, in thousand tonnes. */
export interface Sheet extends Partial<Record<Quantity, number>> {
  /** ISO-2 or `EU`. Undefined for a state that no longer exists. */
  readonly area: string | undefined;
  readonly year: number;
  readonly staple: Staple;
}

export const WORLD = 'WORLD';

export function areaName(area: string): string {
  return { [WORLD]: 'World', EU: 'European Union' }[area] ?? countryName(area);
}

export function stapleSeriesId(staple: Staple, measure: Quantity | 'stocksToUse', area: string): string {
  const id = `usda:${staple.id}-${measure}`.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return `${id}:${area === WORLD ? 'world' : area}`;
}

/** The world's exports are consumed within it. */
export function totalUse({ area, consumption, exports }: Partial<Sheet>): number | undefined {
  if (area === WORLD || consumption === undefined) return consumption;
  return exports === undefined ? undefined : consumption + exports;
}

export function stocksToUse(sheet: Partial<Sheet>): number | undefined {
  const use = totalUse(sheet);
  return use && sheet.endingStocks !== undefined ? sheet.endingStocks / use : undefined;
}

/** The files have no total. A sum that lacked a country's figure would pass for a fall, so it is left out. */
function worldSheets(sheets: readonly Sheet[]): Sheet[] {
  return [...Map.groupBy(sheets, ({ staple, year }) => `${staple.id} ${year}`).values()].map((own) => {
    const { staple, year } = own[0] as Sheet;
    const whole = QUANTITY_NAMES.filter((quantity) => own.every((sheet) => quantity in sheet));
    const sums = whole.map((quantity) => [quantity, sum(own.map((sheet) => sheet[quantity] ?? 0))]);
    return { area: WORLD, staple, year, ...Object.fromEntries(sums) };
  });
}

const YEARS_NOTE = "2025 is the marketing year 2025/26. The newest is the USDA's forecast.";

/** Thousands of series, whose points together would take 30 MB. */
export function stapleSeries(sheets: readonly Sheet[]): Iterable<SeriesDraft> {
  const placed = [...sheets.filter(({ area }) => area), ...worldSheets(sheets)];
  const groups = [...Map.groupBy(placed, ({ staple, area }) => `${staple.id} ${area}`).values()];
  return lazyFlatMap(groups, (own): SeriesDraft[] => {
    const { staple, area = '' } = own[0] as Sheet;
    const draft = (measure: Quantity | 'stocksToUse', subject: string, keywords: string) => ({
      id: stapleSeriesId(staple, measure, area),
      name: `${areaName(area)} ${staple.name} ${subject}`,
      frequency: 'annual' as const,
      country: area === WORLD || area === 'EU' ? undefined : area,
      keywords: `${keywords} ${staple.id === 'corn' ? 'maize' : ''} ${area === WORLD ? 'global' : ''}`.trim(),
      isHeadline: area === WORLD,
      note: area === WORLD ? `${YEARS_NOTE} The sum of its countries.` : YEARS_NOTE,
    });
    const ratios = own.map((sheet): DraftPoint => {
      const ratio = stocksToUse(sheet);
      return [String(sheet.year), ratio && round(100 * ratio, 1)];
    });
    return [
      ...QUANTITY_NAMES.map((quantity) => ({
        ...draft(quantity, QUANTITIES[quantity].attribute, QUANTITIES[quantity].keywords),
        unit: staple.id === 'rice' ? 'thousand tonnes, milled' : 'thousand tonnes',
        points: own.map((sheet): DraftPoint => [String(sheet.year), sheet[quantity]]),
      })),
      {
        ...draft('stocksToUse', 'stocks-to-use ratio', ''),
        unit: "ending stocks in % of the year's use",
        points: ratios,
      },
    ];
  });
}
