import { Type } from '@sinclair/typebox';
import { type Document, readXml, unreadable } from '../../core/document.ts';
import { OneOrMany } from '../../core/schema.ts';
import { readTable } from '../../core/table.ts';
import { parseNumber } from '../../lib/numbers.ts';
import { periodStart } from '../../lib/periods.ts';
import { compareText, quote } from '../../lib/text.ts';
import { parseCalendarDate, utcDay } from '../../lib/time.ts';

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

function observationsOf(document: Document, rows: readonly Readonly<Record<string, string>>[]): SdmxObservation[] {
  return rows
    .filter(({ OBS_VALUE = '' }) => !MISSING.includes(OBS_VALUE))
    .map(({ TIME_PERIOD = '', OBS_VALUE }) => {
      // A spreadsheet respells the days of a daily series.
      const day = parseCalendarDate(TIME_PERIOD);
      const period = day === undefined ? TIME_PERIOD : utcDay(day);
      const value = parseNumber(OBS_VALUE);
      if (periodStart(period) === undefined) throw unreadable(document, `${quote(period)} is not a period.`);
      if (value === undefined) throw unreadable(document, `${quote(OBS_VALUE)} is not a number.`);
      return { period: period.replace('-M', '-'), value };
    })
    .sort((a, b) => compareText(a.period, b.period));
}

/** SDMX-CSV, as one series for each combination of the named dimensions. They must tell the series apart. */
export function readSdmxCsv<const D extends string>(
  document: Document,
  dimensions: readonly D[],
): SdmxSeries<Record<D, string>>[] {
  const rows = readTable(document, [...dimensions, 'TIME_PERIOD', 'OBS_VALUE']);
  const groups = Map.groupBy(rows, (row) => dimensions.map((dimension) => row[dimension]).join('.'));
  return [...groups].map(([key, group]) => {
    const observations = observationsOf(document, group);
    if (new Set(observations.map(({ period }) => period)).size < observations.length) {
      throw unreadable(document, `it has more than one series for ${quote(key)}.`);
    }
    const codes = Object.fromEntries(dimensions.map((dimension) => [dimension, group[0]?.[dimension]]));
    return { codes: codes as Record<D, string>, observations };
  });
}

const Message = Type.Object({
  'message:StructureSpecificData': Type.Object({
    'message:DataSet': Type.Object({
      Group: Type.Optional(OneOrMany(Type.Object({}))),
      Series: Type.Optional(OneOrMany(Type.Object({ Obs: Type.Optional(OneOrMany(Type.Object({}))) }))),
    }),
  }),
});

function attributesOf(element: object): Record<string, string> {
  const attributes = Object.entries(element).filter(([name]) => /^@\w+$/.test(name));
  return Object.fromEntries(attributes.map(([name, value]) => [name.slice(1), String(value)]));
}

/**
 * SDMX-ML 2.1, structure-specific. A series inherits the attributes of each group whose `dimensions` it shares.
 * `attributes` are those of the whole data set.
 */
export function readSdmxXml(
  document: Document,
  dimensions: readonly string[],
): { attributes: Record<string, string>; series: SdmxSeries[] } {
  const dataSet = readXml(document, Message)['message:StructureSpecificData']['message:DataSet'];
  const groups = [dataSet.Group ?? []].flat().map(attributesOf);
  const series = [dataSet.Series ?? []].flat().map((element) => {
    const own = attributesOf(element);
    const inherited = groups.filter((group) => dimensions.every((id) => !(id in group) || group[id] === own[id]));
    return {
      codes: Object.assign({}, ...inherited, own),
      observations: observationsOf(document, [element.Obs ?? []].flat().map(attributesOf)),
    };
  });
  return { attributes: attributesOf(dataSet), series };
}
