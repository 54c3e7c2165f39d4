import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../../core/dataset/document.ts';
import type { RowReader } from '../../../../core/dataset/rows.ts';
import { decimalIn } from '../../../../formats/number-cells.ts';
import { readTableRows } from '../../../../formats/table.ts';
import { distinct, distinctBy } from '../../../../lib/collections.ts';
import { countryCode, countryName } from '../../../../lib/geo/countries.ts';
import { cleanText } from '../../../../lib/text/text.ts';
import { DAY } from '../../../../lib/time/time.ts';
import { icmm } from '../../../../providers/icmm-mines.ts';
import { MINERALS, Mine, type Mineral } from '../../model/minerals/mine.ts';

const COLUMNS = [
  'ICMMID',
  'Mine Name',
  'Latitude',
  'Longitude',
  'Asset Type',
  'Country',
  'Primary Commodity',
  'Secondary Commodity',
  'Other Commodities',
] as const;

const MINERAL_BY_NAME = new Map<string, Mineral>([
  ...MINERALS.map((mineral) => [mineral.toLowerCase(), mineral] as const),
  ['thermal coal', 'Coal'],
  ['metallurgical coal', 'Coal'],
  ['ferronickel', 'Nickel'],
  ['lanthanides', 'Rare Earths'],
]);

function toMine(document: Document, row: Record<(typeof COLUMNS)[number], string>): Mine | undefined {
  const commodities = [row['Primary Commodity'], row['Secondary Commodity'], row['Other Commodities']].join(';');
  const [mineral, ...otherMinerals] = distinct(
    commodities.split(/[;,]/).map((name) => MINERAL_BY_NAME.get(name.trim().toLowerCase())),
  );
  if (!row['Asset Type'] || !/\w/.test(commodities)) throw new Error('it names no type of asset or no commodity');
  if (!mineral || !/\bmine\b/i.test(row['Asset Type'])) return undefined;
  const [lat, lon] = [decimalIn(document, row.Latitude), decimalIn(document, row.Longitude)];
  if (!row.ICMMID || lat === undefined || lon === undefined) throw new Error('it has no id or no position');
  const code = countryCode(row.Country);
  const country = code ? countryName(code) : cleanText(row.Country, 60);
  return {
    id: cleanText(row.ICMMID, 20),
    name: cleanText(row['Mine Name'], 100),
    lat,
    lon,
    mineral,
    otherMinerals,
    country,
    countryCode: code,
  };
}

function readMines(document: Document, rows: RowReader): Mine[] {
  if (/\.xlsx$/i.test(document.name)) throw unreadable(document, 'it is a workbook. Save its sheet "External" as CSV.');
  return readTableRows(document, rows, {
    columns: COLUMNS,
    key: ({ ICMMID }) => ICMMID,
    read: (row) => toMine(document, row),
    to: Mine,
  });
}

/** ICMM publishes a workbook about once a year, under no fixed address, so the operator brings it. */
export const icmmMines = defineSource({
  id: 'icmm-mines',
  covers: 'Thousands of mine sites, with closed mines and some wrong places and countries among them.',
  provider: icmm,
  proof: { level: 'real', note: '3,799 mines of the workbook of September 2025, saved as CSV.' },
  domain: 'trade',
  schema: Type.Array(Mine),
  every: 365 * DAY,
  maxFetchAge: 730 * DAY,
  health: { minRows: 100, maxShrink: 0.3 },
  parse(documents, { rows }) {
    const mines = documents.flatMap((document) => readMines(document, rows));
    return { data: distinctBy(mines, ({ id }) => id), observedAt: undefined };
  },
  countRows: (mines) => mines.length,
});
