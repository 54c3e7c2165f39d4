import { type Static, Type } from '@sinclair/typebox';
import type { ParseContext } from '../../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../../core/dataset/document.ts';
import { CLOCK_TOLERANCE } from '../../../../core/ports/clock.ts';
import { Choice, CountryCode, EpochMs, Location } from '../../../../core/schema.ts';
import { readTableRows, streamZippedTableRows } from '../../../../formats/table.ts';
import { addTo, distinct } from '../../../../lib/collections.ts';
import { countryAt } from '../../../../lib/geo/borders.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { type Point, parsePoint } from '../../../../lib/geo/geo.ts';
import { parseNumber } from '../../../../lib/numbers.ts';
import { cleanText, optionalText, quote, sentences } from '../../../../lib/text/text.ts';
import { parseCalendarDate, utcDay } from '../../../../lib/time/time.ts';
import { Month, Release, releaseNamed } from './releases.ts';

const COLUMNS = [
  'id',
  'type_of_violence',
  'side_a',
  'side_b',
  'source_original',
  'where_coordinates',
  'latitude',
  'longitude',
  'country',
  'date_start',
  'date_end',
  'best',
  'low',
  'high',
] as const;
type Row = Record<(typeof COLUMNS)[number], string>;

const VIOLENCE_TYPES = [
  'UCDP_VIOLENCE_TYPE_UNSPECIFIED',
  'UCDP_VIOLENCE_TYPE_STATE_BASED',
  'UCDP_VIOLENCE_TYPE_NON_STATE',
  'UCDP_VIOLENCE_TYPE_ONE_SIDED',
] as const;

const Deaths = Type.Integer({ minimum: 0 });

export const UcdpEvent = Type.Object({
  id: Type.String({ minLength: 1, maxLength: 20 }),
  dateStart: EpochMs,
  dateEnd: EpochMs,
  country: Type.String({ description: "UCDP's name, which may carry history: Myanmar (Burma)." }),
  countryCodes: Type.Array(CountryCode, { description: 'UCDP files Gaza and the West Bank under Israel: IL and PS.' }),
  place: Type.Optional(Type.String()),
  location: { ...Location, description: 'The centre of the smallest area known, which may be the country.' },
  sideA: Type.String(),
  sideB: Type.String(),
  violenceType: Choice(VIOLENCE_TYPES),
  deathsBest: Deaths,
  deathsLow: Type.Optional(Deaths),
  deathsHigh: Type.Optional(Deaths),
  sourceOriginal: Type.Optional(Type.String()),
  release: Type.String({ description: 'Its UCDP version. All but the annual ones are provisional.' }),
});
export type UcdpEvent = Static<typeof UcdpEvent>;

/** Events and deaths, by country and by the month in which they ended. */
export const Tallies = Type.Record(Type.String(), Type.Record(Month, Type.Tuple([Type.Integer(), Deaths])));
export type Tallies = Static<typeof Tallies>;

export const CountedRelease = Type.Object({
  ...Release.properties,
  rows: Type.Integer(),
  badRows: Type.Optional(Type.Integer({ description: 'Left out, also of the tallies.' })),
  tallies: Tallies,
});
export type CountedRelease = Static<typeof CountedRelease>;

const SPELLINGS: Readonly<Record<string, string>> = {
  Congo: 'CG',
  'Kingdom of eSwatini': 'SZ',
  'Macedonia, FYR': 'MK',
};

function codeOfName(name: string): string | undefined {
  const present = name.replace(/\s*\(.*/, '');
  return countryCode(SPELLINGS[present] ?? present);
}

function countriesOf(code: string | undefined, location: Point): string[] {
  if (code === 'IL' && countryAt(location) === 'PS') return ['IL', 'PS'];
  return distinct([code ?? countryAt(location)]);
}

/** A cell is a slice of the file's text, and would keep all of that in memory. */
const detached = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** The annual file has 400,000 rows, and few different dates and names. */
function remembering<T>(read: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => known.get(text) ?? known.getOrInsertComputed(detached(text), read);
}

/** A side named like XXX700 is an actor that UCDP has yet to identify. */
const sideName = (side: string): string => cleanText(side.replace(/^(XXX\d+)?$/, 'Unidentified'), 120);

const deathsIn = (cell: string): number | undefined => (/^\d+(\.0)?$/.test(cell) ? Number(cell) : undefined);

function toEvent(
  row: Row,
  read: Pick<UcdpEvent, 'dateStart' | 'dateEnd' | 'location' | 'countryCodes' | 'deathsBest'>,
) {
  return {
    id: row.id,
    ...read,
    country: cleanText(row.country, 60),
    place: optionalText(row.where_coordinates, 80),
    sideA: sideName(row.side_a),
    sideB: sideName(row.side_b),
    violenceType: VIOLENCE_TYPES[Number(row.type_of_violence)] ?? VIOLENCE_TYPES[0],
    deathsLow: deathsIn(row.low),
    deathsHigh: deathsIn(row.high),
    sourceOriginal: optionalText(row.source_original, 120),
  };
}

/** One file's tallies, and the events of its last two calendar years. */
export async function readEventFile(
  document: Document,
  { rows, now }: Pick<ParseContext<unknown>, 'rows' | 'now'>,
): Promise<{ release: CountedRelease; events: UcdpEvent[] }> {
  const [dayOf, codeOf] = [remembering(parseCalendarDate), remembering(codeOfName)];
  const tallies: Tallies = {};
  const months = new Set<string>();
  const ids = new Set<number>();
  const byYear = new Map<number, ReturnType<typeof toEvent>[]>();
  let lastYear = 0;

  function visit(row: Row): undefined {
    const refuse = (column: keyof Row, expected: string): never => {
      throw new Error(`it has ${quote(row[column])} as ${column}, not ${expected}`);
    };
    const number = (column: keyof Row): number =>
      parseNumber(row[column].replace(',', '.')) ?? refuse(column, 'a number');
    const day = (column: keyof Row): number => {
      const time = dayOf(row[column]) ?? refuse(column, 'a clear date such as 2026-03-04');
      return time > now + CLOCK_TOLERANCE ? refuse(column, 'a day in the past') : time;
    };
    if (ids.has(number('id'))) return;
    const location =
      parsePoint(String(number('latitude')), String(number('longitude'))) ?? refuse('latitude', 'part of a position');
    const countryCodes = countriesOf(codeOf(row.country), location);
    const deathsBest = deathsIn(row.best) ?? refuse('best', 'a whole number');
    const [dateStart, dateEnd] = [day('date_start'), day('date_end')];
    ids.add(number('id'));
    const month = utcDay(dateEnd).slice(0, 7);
    months.add(month);
    for (const code of countryCodes) {
      tallies[code] ??= {};
      const [events, deaths] = tallies[code][month] ?? [0, 0];
      tallies[code][month] = [events + 1, deaths + deathsBest];
    }
    const year = Number(month.slice(0, 4));
    lastYear = Math.max(lastYear, year);
    if (year < lastYear - 1) return;
    addTo(byYear, year, detached(toEvent(row, { dateStart, dateEnd, location, countryCodes, deathsBest })));
    byYear.delete(lastYear - 2);
  }
  const skippedBefore = rows.skippedCount;
  const readRows = /\.zip$/i.test(document.name) ? streamZippedTableRows : readTableRows;
  await readRows(document, rows, { columns: COLUMNS, key: ({ id }) => id, read: visit });

  const sorted = [...months].sort();
  const [from, to] = [sorted[0], sorted.at(-1)];
  if (!from || !to) throw unreadable(document, sentences('it holds no events.', rows.report().missing) ?? '');
  const release = releaseNamed(document.name) ?? { version: `${from} to ${to}`, kind: 'unnamed', from, to };
  return {
    release: { ...release, rows: ids.size, badRows: rows.skippedCount - skippedBefore || undefined, tallies },
    events: [...byYear.values()].flat().map((event) => ({ ...event, release: release.version })),
  };
}
