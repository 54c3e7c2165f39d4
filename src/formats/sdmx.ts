import { type TSchema, Type } from '@sinclair/typebox';
import type { Document } from '../core/dataset/document.ts';
import type { RowReader, RowRules } from '../core/dataset/rows.ts';
import { OneOrMany } from '../core/schema.ts';
import { parseNumber } from '../lib/numbers.ts';
import { compareText, quote } from '../lib/text/text.ts';
import { periodEnd } from '../lib/time/periods.ts';
import { parseCalendarDate, utcDay } from '../lib/time/time.ts';
import { readXml } from './documents.ts';
import { readTableRows } from './table.ts';

export interface SdmxObservation {
  /** `2026`, `2026-Q1`, `2026-03` or `2026-03-31`. */
  readonly period: string;
  readonly value: number;
}

export interface SdmxSeries<Codes = Readonly<Record<string, string>>> {
  /** Its dimensions and attributes, by their SDMX ids. */
  readonly codes: Codes;
  /** Oldest first, without the missing values. */
  readonly observations: SdmxObservation[];
}

const MISSING = ['', 'NaN', 'NA', 'n/a', '--'];

interface SdmxRules {
  /** Without it, a period that has not ended is a bad row. */
  readonly hasProjections?: boolean;
  /** What an observation's `period`, `value` and `codes` must fit. */
  readonly to?: TSchema;
}

type Cells = Readonly<Record<string, string>>;
interface Reading extends SdmxObservation {
  readonly series: string;
  readonly codes: Cells;
}

const seriesKey = (codes: Cells, dimensions: readonly string[]): string => dimensions.map((id) => codes[id]).join('.');

function requireDimensions(codes: Cells, dimensions: readonly string[]): void {
  const blank = dimensions.find((id) => !codes[id]);
  if (blank) throw new Error(`it has no ${blank}`);
}

function readingOf(series: string, codes: Cells, { TIME_PERIOD = '', OBS_VALUE = '' }: Cells): Reading | undefined {
  if (MISSING.includes(OBS_VALUE)) return undefined;
  // A spreadsheet respells the days of a daily series.
  const day = parseCalendarDate(TIME_PERIOD);
  const period = day === undefined ? TIME_PERIOD : utcDay(day);
  const value = parseNumber(OBS_VALUE);
  if (periodEnd(period) === undefined) throw new Error(`${quote(period)} is not a period`);
  if (value === undefined) throw new Error(`${quote(OBS_VALUE)} is not a number`);
  return { series, codes, period: period.replace('-M', '-'), value };
}

function checksOf({ hasProjections, to }: SdmxRules): Pick<RowRules<unknown, Reading>, 'to' | 'datedBy'> {
  return { to, datedBy: ({ period }) => (hasProjections ? undefined : periodEnd(period)) };
}

function inOrder(readings: readonly Reading[]): SdmxObservation[] {
  return readings.map(({ period, value }) => ({ period, value })).sort((a, b) => compareText(a.period, b.period));
}

/** SDMX-CSV, as one series for each combination of the named dimensions. They must tell the series apart. */
export function readSdmxCsv<const D extends string>(
  document: Document,
  rows: RowReader,
  dimensions: readonly D[],
  rules: SdmxRules = {},
): SdmxSeries<Record<D, string>>[] {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  const placeOf = ({ series, period }: Reading): string => `${series} ${period}`;
  const readings = readTableRows(document, rows, {
    columns: [...dimensions, 'TIME_PERIOD', 'OBS_VALUE'],
    key: (row) => `${seriesKey(row, dimensions)} ${row.TIME_PERIOD}`,
    read(row) {
      requireDimensions(row, dimensions);
      const codes = Object.fromEntries(dimensions.map((id) => [id, row[id]]));
      const reading = readingOf(seriesKey(row, dimensions), codes, row);
      if (!reading) return undefined;
      if (seen.has(placeOf(reading))) {
        repeated.add(placeOf(reading));
        throw new Error('there is more than one series for it');
      }
      seen.add(placeOf(reading));
      return reading;
    },
    ...checksOf(rules),
  });
  // Of two values for one period, nothing says that the first is the one that was asked for.
  const unique = readings.filter((reading) => !repeated.has(placeOf(reading)));
  return [...Map.groupBy(unique, ({ series }) => series).values()].map((group) => ({
    codes: group[0]?.codes as Record<D, string>,
    observations: inOrder(group),
  }));
}

const Series = Type.Object({ Obs: Type.Optional(Type.Unknown()) });
const Message = Type.Object({
  'message:StructureSpecificData': Type.Object({
    'message:DataSet': Type.Object({
      Group: Type.Optional(OneOrMany(Type.Object({}))),
      Series: Type.Optional(Type.Unknown()),
    }),
  }),
});

function attributesOf(element: unknown): Record<string, string> {
  const attributes = Object.entries(element ?? {}).filter(([name]) => /^@\w+$/.test(name));
  return Object.fromEntries(attributes.map(([name, value]) => [name.slice(1), String(value)]));
}

/**
 * SDMX-ML 2.1, structure-specific. A series inherits the attributes of each group whose `dimensions` it shares.
 * `attributes` are those of the whole data set.
 */
export function readSdmxXml(
  document: Document,
  rows: RowReader,
  dimensions: readonly string[],
  rules: SdmxRules = {},
): { attributes: Record<string, string>; series: SdmxSeries[] } {
  const dataSet = readXml(document, Message)['message:StructureSpecificData']['message:DataSet'];
  const groups = [dataSet.Group ?? []].flat().map(attributesOf);
  const headings = rows.read(document, [dataSet.Series ?? []].flat(), {
    from: Series,
    key: (element) => seriesKey(attributesOf(element), dimensions),
    read(element) {
      const own = attributesOf(element);
      requireDimensions(own, dimensions);
      const inherited = groups.filter((group) => dimensions.every((id) => !(id in group) || group[id] === own[id]));
      const codes: Cells = Object.assign({}, ...inherited, own);
      return { key: seriesKey(own, dimensions), codes, elements: [element.Obs ?? []].flat() };
    },
  });
  const sink = rows.sink<{ key: string; codes: Cells; cells: Cells }, Reading>(document, {
    key: ({ key, cells }) => `${key} ${cells.TIME_PERIOD}`,
    read: ({ key, codes, cells }) => readingOf(key, codes, cells),
    ...checksOf(rules),
  });
  const series = headings.map(({ key, codes, elements }) => ({
    codes,
    observations: inOrder(elements.flatMap((element) => sink.take({ key, codes, cells: attributesOf(element) }) ?? [])),
  }));
  sink.end();
  return { attributes: attributesOf(dataSet), series };
}
