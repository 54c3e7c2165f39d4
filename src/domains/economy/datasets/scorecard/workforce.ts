import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import type { Document } from '../../../../core/dataset/document.ts';
import { gatherParts, inTurn } from '../../../../core/dataset/parts.ts';
import type { RowReader } from '../../../../core/dataset/rows.ts';
import { numberIn } from '../../../../formats/number-cells.ts';
import { readTableRows } from '../../../../formats/table.ts';
import { sum } from '../../../../lib/collections.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { DAY, MINUTE, newest, utcYear } from '../../../../lib/time/time.ts';
import { ilostat } from '../../../../providers/ilostat.ts';

export const WORKERS = {
  /** Craft workers, and plant and machine operators. */
  industrial: {
    indicator: 'EMP_TEMP_SEX_OCU_NB',
    total: 'OCU_ISCO08_TOTAL',
    classes: ['OCU_ISCO08_7', 'OCU_ISCO08_8'],
  },
  manufacturing: { indicator: 'EMP_TEMP_SEX_ECO_NB', total: 'ECO_AGGREGATE_TOTAL', classes: ['ECO_AGGREGATE_MAN'] },
};
const YEARS_BACK = 8;

/** In thousands. */
const Count = Type.Object({ year: Type.Integer(), workers: Type.Number(), employed: Type.Number() });
type Counts = Record<string, Static<typeof Count>>;

interface Survey {
  readonly area: string;
  readonly year: number;
  readonly classes: Map<string, number>;
}

/** A country may have several surveys in a year, whose figures must not be mixed. */
function readSurveys(document: Document, rows: RowReader): Survey[] {
  const figures = readTableRows(document, rows, {
    columns: ['ref_area', 'source', 'sex', 'classif1', 'time', 'obs_value'],
    key: (row) => `${row.ref_area} ${row.classif1} ${row.time}`,
    read(row) {
      if (!row.ref_area || !row.source || !row.sex || !row.classif1) throw new Error('it lacks a code');
      if (!/^\d{4}/.test(row.time)) throw new Error('it has no year');
      // Quarters and months follow their year.
      if (row.sex.toUpperCase() !== 'SEX_T' || row.time.length > 4) return undefined;
      const value = numberIn(document, row.obs_value);
      return value === undefined ? undefined : { ...row, year: Number(row.time), value };
    },
    datedBy: ({ year }) => Date.UTC(year, 0),
  });
  const surveys = new Map<string, Survey>();
  for (const { ref_area: area, source, classif1, year, value } of figures) {
    const survey = surveys.getOrInsertComputed(`${area} ${source} ${year}`, () => ({ area, year, classes: new Map() }));
    survey.classes.set(classif1.toUpperCase(), value);
  }
  return [...surveys.values()].sort((a, b) => b.year - a.year);
}

function countsOf(surveys: readonly Survey[]): [string, Counts] | undefined {
  for (const [kind, { total, classes }] of Object.entries(WORKERS)) {
    const counts: Counts = {};
    for (const { area, year, classes: counted } of surveys) {
      const [country, employed] = [countryCode(area), counted.get(total)];
      const parts = classes.flatMap((name) => counted.get(name) ?? []);
      if (country && employed && parts.length === classes.length)
        counts[country] ??= { year, workers: sum(parts), employed };
    }
    if (Object.keys(counts).length > 0) return [kind, counts];
  }
  return undefined;
}

/** By kind of worker, then by country: the latest survey. */
export const workforce = defineSource({
  id: 'ilostat',
  covers: 'Employment by occupation and by activity.',
  provider: ilostat,
  proof: {
    level: 'none',
    note: 'Its columns agree with replies of 2026 for other indicators, in cyanheads/ilostat-mcp-server.',
  },
  domain: 'economy',
  schema: Type.Record(Type.String(), Type.Record(Type.String(), Count)),
  every: 7 * DAY,
  maxFetchAge: 70 * DAY,
  maxContentAge: 3 * 365 * DAY,
  health: { minRows: 80, maxShrink: 0.2 },
  fetch: ({ tryDownload, now }) =>
    inTurn(Object.values(WORKERS), ({ indicator, total, classes }) => {
      const filter = `sex=SEX_T&classif1=${[total, ...classes].join('+')}&timefrom=${utcYear(now) - YEARS_BACK}`;
      const url = `https://rplumber.ilo.org/data/indicator/?id=${indicator}_A&${filter}&type=code&format=.csv`;
      return tryDownload({ name: `${indicator}_A.csv`, url, timeoutMs: 3 * MINUTE });
    }),
  parse(documents, { previous, byHand, rows }) {
    const read = (document: Document) => countsOf(readSurveys(document, rows));
    const parts = gatherParts(documents, { wanted: Object.keys(WORKERS), previous, byHand, read });
    const counts = Object.values(parts.data).flatMap((countries) => Object.values(countries));
    return { ...parts, observedAt: newest(counts.map(({ year }) => Date.UTC(year, 0))) };
  },
  countRows: (kinds) => Object.values(kinds).flatMap((countries) => Object.keys(countries)).length,
});
