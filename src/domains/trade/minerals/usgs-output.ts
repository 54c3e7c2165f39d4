import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { type Document, readJson, soleDocument, unreadable } from '../../../core/document.ts';
import { UsageError } from '../../../core/errors.ts';
import type { OperatorList } from '../../../core/operator-list.ts';
import { readTable } from '../../../core/table.ts';
import { nextRelease } from '../../../lib/calendars.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode, countryName } from '../../../lib/countries.ts';
import { parseNumber } from '../../../lib/numbers.ts';
import { periodEnd } from '../../../lib/periods.ts';
import { cleanText, quote } from '../../../lib/text.ts';
import { DAY, newest } from '../../../lib/time.ts';
import { usgsMcs } from '../../../providers/usgs-mcs.ts';
import { commodityNamed, type Stage } from './commodities.ts';
import { OutputTable, type Producer, reportedOutput } from './shares.ts';

/** Each edition is a new ScienceBase item, whose id cannot be foreseen. */
export const mineralEditions: OperatorList<{ readonly year: number; readonly item: string }> = {
  name: 'mineral-editions',
  description: 'name a new edition of the USGS Mineral Commodity Summaries; the newest is collected',
  defaults: [{ year: 2026, item: '69837e43b66b01367d7ec7c7' }],
  maxItems: 50,
  usage: 'YEAR SCIENCEBASE-ITEM',
  idOf: ({ year }) => String(year),
  fromWords([year = '', idOrLink = '']) {
    const item = /\b[0-9a-f]{24}\b/.exec(idOrLink.toLowerCase())?.[0];
    if (item && /^20\d\d$/.test(year)) return { year: Number(year), item };
    throw new UsageError("Give the edition's year, then the link or 24-character id of its ScienceBase item.");
  },
};

const Item = Type.Object({ files: Type.Array(Type.Object({ name: Type.String(), url: Type.String() })) });
const COLUMNS = [
  'Section',
  'Commodity',
  'Country',
  'Statistics',
  'Statistics_detail',
  'Unit',
  'Year',
  'Value',
  'Notes',
] as const;
type Row = Record<(typeof COLUMNS)[number], string>;

const isTotal = ({ Country }: Row): boolean => /^world total/i.test(Country);

/** A dash is nil. W (withheld), NA and bounds such as ">100" are no figure. */
function outputOf(document: Document, { Value, Country }: Row): number | undefined {
  if (/^[—–-]+$/.test(Value)) return 0;
  if (/^[1-9]\d*(\.\d{3})+$|,\d\d?$/.test(Value)) {
    throw unreadable(
      document,
      `${quote(Value)} for ${Country} is not written as USGS writes numbers. Use the file as downloaded.`,
    );
  }
  return parseNumber(Value.replace(/[,\s]/g, ''));
}

function producerOf(document: Document, row: Row): Producer {
  const iso2 = countryCode(row.Country) ?? countryCode(row.Country.replace(/\(.*/, ''));
  return {
    country: iso2 ? countryName(iso2) : cleanText(row.Country, 60),
    iso2,
    output: outputOf(document, row),
    estimated: /^estimated/i.test(row.Notes),
    residual: /^other\b/i.test(row.Country),
    withheld: row.Value.toUpperCase() === 'W',
  };
}

function subjectOf(row: Row): { commodityId: string; stage: Stage } | undefined {
  const commodity = commodityNamed(row.Commodity);
  if (!commodity || !/^world/i.test(row.Section) || !/^production$/i.test(row.Statistics)) return undefined;
  const detail = row.Statistics_detail;
  const stage = /\bmine\b/i.test(detail) ? 'mine' : /refine|smelt/i.test(detail) ? 'refinery' : commodity.usualStage;
  return { commodityId: commodity.id, stage };
}

/** The newest year in which any country has a figure. */
function newestTable(document: Document, rows: readonly Row[]): OutputTable | undefined {
  const years = distinct(rows.map(({ Year }) => parseNumber(Year))).sort((a, b) => b - a);
  for (const year of years) {
    const ofYear = rows.filter(({ Year }) => parseNumber(Year) === year);
    const producers = ofYear.filter((row) => !isTotal(row)).map((row) => producerOf(document, row));
    const [first, total] = [ofYear[0], ofYear.find(isTotal)];
    const subject = first && subjectOf(first);
    if (!subject || reportedOutput(producers) === 0) continue;
    const worldTotal = total && outputOf(document, total);
    return { ...subject, year, unit: cleanText(first.Unit, 60), worldTotal, producers };
  }
  return undefined;
}

/** Totals are rounded to two digits, which moves them by up to 5%. */
const TOTAL_TOLERANCE = 0.1;

/** A lost row would give wrong shares, and so would two tables of one stage, such as ore and its metal content. */
function addsUp({ producers, worldTotal }: OutputTable): boolean {
  if (distinct(producers.map(({ country }) => country)).length < producers.length) return false;
  if (!worldTotal || producers.some(({ output }) => output === undefined)) return true;
  return Math.abs(reportedOutput(producers) / worldTotal - 1) <= TOTAL_TOLERANCE;
}

export const usgsOutput = defineSource({
  id: 'usgs-mcs',
  provider: usgsMcs,
  domain: 'trade',
  schema: Type.Array(OutputTable),
  every: 7 * DAY,
  maxFetchAge: 70 * DAY,
  // An edition comes in February, with estimates for the year before.
  maxContentAge: nextRelease('year', 75),
  health: { minRows: 10, maxShrink: 0.2 },
  lists: [mineralEditions],
  async fetch({ download, list }) {
    const [edition] = [...list(mineralEditions), ...mineralEditions.defaults].sort((a, b) => b.year - a.year);
    const url = `https://www.sciencebase.gov/catalog/item/${edition?.item}?format=json`;
    const item = await download({ name: 'item.json', url });
    const file = readJson(item, Item).files.find(({ name }) => /commodities_data\.csv$/i.test(name));
    if (!file) throw unreadable(item, 'it lists no Commodities_Data.csv.');
    return [await download({ name: 'commodities.csv', url: file.url })];
  },
  parse(documents) {
    const document = soleDocument(documents);
    const groups = Map.groupBy(readTable(document, COLUMNS), (row) => Object.values(subjectOf(row) ?? {}).join(' '));
    groups.delete('');
    const tables = [...groups.values()].flatMap((rows) => newestTable(document, rows) ?? []);
    const unsound = tables.filter((table) => !addsUp(table)).map(({ commodityId, stage }) => `${commodityId} ${stage}`);
    const data = tables.filter(addsUp);
    return {
      data,
      observedAt: newest(data.map(({ year }) => periodEnd(String(year)))),
      missing:
        unsound.length > 0
          ? `Left out, as its countries repeat or miss the world total: ${unsound.join(', ')}.`
          : undefined,
    };
  },
  countRows: (tables) => tables.length,
});
