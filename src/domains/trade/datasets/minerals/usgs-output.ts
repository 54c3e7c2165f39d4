import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { soleDocument, unreadable } from '../../../../core/dataset/document.ts';
import type { OperatorList } from '../../../../core/dataset/operator-list.ts';
import { RawRows } from '../../../../core/dataset/rows.ts';
import { UsageError } from '../../../../core/errors.ts';
import { checkerOf } from '../../../../core/schema.ts';
import { readJson } from '../../../../formats/documents.ts';
import { readTableRows } from '../../../../formats/table.ts';
import { distinct } from '../../../../lib/collections.ts';
import { countryCode, countryName } from '../../../../lib/geo/countries.ts';
import { parseNumber } from '../../../../lib/numbers.ts';
import { cleanText, quote } from '../../../../lib/text/text.ts';
import { nextRelease } from '../../../../lib/time/calendars.ts';
import { periodEnd } from '../../../../lib/time/periods.ts';
import { DAY, newest } from '../../../../lib/time/time.ts';
import { usgsMcs } from '../../../../providers/usgs-mcs.ts';
import { commodityNamed, type Stage } from '../../model/minerals/commodities.ts';
import { OutputTable, type Producer, reportedOutput } from '../../model/minerals/shares.ts';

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

const Item = Type.Object({ files: RawRows });
const DataFile = Type.Object({ name: Type.String({ pattern: '[Cc]ommodities_[Dd]ata[.]csv$' }), url: Type.String() });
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

/** One country's figure, or the world's, in one table. */
interface Figure extends Pick<OutputTable, 'commodityId' | 'stage' | 'year' | 'unit'> {
  readonly isTotal: boolean;
  readonly producer: Producer;
}

/** A dash is nil. W (withheld), NA and bounds such as ">100" are no figure. */
function outputOf(value: string): number | undefined {
  if (/^[—–-]+$/.test(value)) return 0;
  if (!value || /^[1-9]\d*(\.\d{3})+$|,\d\d?$/.test(value))
    throw new Error(`${quote(value)} is not written as USGS writes numbers. Use the file as downloaded`);
  return parseNumber(value.replace(/[,\s]/g, ''));
}

function producerOf(row: Row): Producer {
  const iso2 = countryCode(row.Country) ?? countryCode(row.Country.replace(/\(.*/, ''));
  return {
    country: iso2 ? countryName(iso2) : cleanText(row.Country, 60),
    iso2,
    output: outputOf(row.Value),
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

function toFigure(row: Row): Figure | undefined {
  if (!row.Section || !row.Commodity || !row.Statistics) throw new Error('it does not say what it counts');
  const subject = subjectOf(row);
  if (!subject) return undefined;
  if (!row.Country || !/^\d{4}$/.test(row.Year)) throw new Error('it has no country or no year');
  if (/â€|Ã|\uFFFD/.test(row.Country + row.Value))
    throw new Error("it is in another encoding than USGS's Windows-1252. Name it, as in ingest --encoding utf-8");
  const isTotal = /^world total/i.test(row.Country);
  return { ...subject, year: Number(row.Year), unit: cleanText(row.Unit, 60), isTotal, producer: producerOf(row) };
}

/** The newest year in which any country has a figure. */
function newestTable(figures: readonly Figure[]): OutputTable | undefined {
  for (const [year, ofYear] of [...Map.groupBy(figures, ({ year }) => year)].sort(([a], [b]) => b - a)) {
    const producers = ofYear.filter(({ isTotal }) => !isTotal).map(({ producer }) => producer);
    const [first] = ofYear;
    if (!first || reportedOutput(producers) === 0) continue;
    const worldTotal = ofYear.find(({ isTotal }) => isTotal)?.producer.output;
    return { commodityId: first.commodityId, stage: first.stage, year, unit: first.unit, worldTotal, producers };
  }
  return undefined;
}

/** Totals are rounded to two digits, which moves them by up to 5%. */
const TOTAL_TOLERANCE = 0.1;

/** A lost row would give wrong shares, and so would two tables of one stage, such as ore and its metal content. */
function addsUp({ producers, worldTotal }: OutputTable, hasLostRows: boolean): boolean {
  if (distinct(producers.map(({ country }) => country)).length < producers.length) return false;
  if (!worldTotal || (!hasLostRows && producers.some(({ output }) => output === undefined))) return true;
  return Math.abs(reportedOutput(producers) / worldTotal - 1) <= TOTAL_TOLERANCE;
}

export const usgsOutput = defineSource({
  id: 'usgs-mcs',
  covers:
    'Yearly mineral output by country. A table whose countries miss its world total by more than a tenth is left out, and named in `dataStatus`.',
  provider: usgsMcs,
  proof: {
    level: 'partial',
    note: "The 2026 edition's rows for cobalt, copper, gallium and lithium; not the other minerals, nor the catalogue item that names the file.",
  },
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
    const file = readJson(item, Item).files.find((file): file is Static<typeof DataFile> =>
      checkerOf(DataFile).Check(file),
    );
    if (!file) throw unreadable(item, 'it lists no Commodities_Data.csv.');
    return [await download({ name: 'commodities.csv', url: file.url })];
  },
  parse(documents, { rows }) {
    // USGS does not declare its charset.
    const { charset = 'windows-1252', ...file } = soleDocument(documents);
    const figures = readTableRows({ ...file, charset }, rows, {
      columns: COLUMNS,
      key: ({ Commodity, Country, Year }) => `${Commodity} ${Country} ${Year}`,
      read: toFigure,
      datedBy: ({ year }) => Date.UTC(year, 0),
    });
    const groups = Map.groupBy(figures, ({ commodityId, stage }) => `${commodityId} ${stage}`);
    const tables = [...groups.values()].flatMap((group) => newestTable(group) ?? []);
    const data = tables.filter((table) => addsUp(table, rows.skippedCount > 0));
    const unsound = tables
      .filter((table) => !data.includes(table))
      .map(({ commodityId, stage }) => `${commodityId} ${stage}`);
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
