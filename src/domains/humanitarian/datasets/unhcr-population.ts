import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { type Document, readJson, unreadable } from '../../../core/document.ts';
import { downloadPages } from '../../../core/download-pages.ts';
import { Maybe } from '../../../core/schema.ts';
import { distinct, distinctBy, sum } from '../../../lib/collections.ts';
import { countryCode, countryName } from '../../../lib/countries.ts';
import { parseNumber } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text.ts';
import { DAY, HOUR, utcYear } from '../../../lib/time.ts';
import { unhcr } from '../../../providers/unhcr.ts';
import { type CountryDisplacement, DisplacementSummary, type Flow } from '../displacement.ts';

const YEARS_BACK = 3;
/** Thousands of pairs of countries have only a handful of people. */
const SMALLEST_FLOW = 100;

/** "-" is no figure, which is not 0. */
const Count = Type.Union([Type.Integer({ minimum: 0 }), Type.String({ pattern: '^(-|[0-9]+)$' })]);
/** `coo` and `coa` are UNHCR's own codes, in which AUS is Austria, so only the `_iso` ones are read. */
const Row = Type.Object({
  year: Type.Integer(),
  coo_name: Type.String(),
  coo_iso: Maybe(Type.String()),
  coa_name: Type.String(),
  coa_iso: Maybe(Type.String()),
  refugees: Count,
  asylum_seekers: Count,
  idps: Count,
  stateless: Count,
  oip: Count,
});
type Row = Static<typeof Row>;
type Group = 'refugees' | 'asylum_seekers' | 'idps' | 'stateless' | 'oip';
const Page = Type.Object({ page: Type.Integer(), maxPages: Type.Integer(), items: Type.Array(Row) });

const ABROAD = ['refugees', 'asylum_seekers', 'oip'] as const;

function people(rows: readonly Row[], ...groups: Group[]): number | undefined {
  const figures = rows.flatMap((row) => groups.flatMap((group) => parseNumber(String(row[group])) ?? []));
  return figures.length > 0 ? sum(figures) : undefined;
}

/** The rows of all pages. A page that is left out would lower every total unseen. */
function readRows(documents: readonly Document[]): Row[] {
  const pages = documents.map((document) => ({ document, ...readJson(document, Page) }));
  const whole = distinctBy(pages, ({ page }) => String(page));
  for (const { document, maxPages, items } of pages) {
    if (whole.length < maxPages) throw unreadable(document, `it is one of ${maxPages} pages, and all are needed.`);
    if (items.some(({ coo_iso, coa_iso }) => coo_iso === '-' || coa_iso === '-')) {
      throw unreadable(document, 'it holds totals. Download it with coo_all=true and coa_all=true.');
    }
  }
  return whole.flatMap(({ items }) => items);
}

function byCountry(rows: readonly Row[]): CountryDisplacement[] {
  const byOrigin = Map.groupBy(rows, ({ coo_iso }) => coo_iso);
  const byHost = Map.groupBy(rows, ({ coa_iso }) => coa_iso);
  const size = ({ totalDisplaced = 0, hostTotal = 0 }: CountryDisplacement): number =>
    Math.max(totalDisplaced, hostTotal);
  return distinct([...byOrigin.keys(), ...byHost.keys()])
    .flatMap((code) => {
      const iso2 = countryCode(code);
      if (!iso2) return [];
      const [from, hosted] = [byOrigin.get(code) ?? [], byHost.get(code) ?? []];
      return {
        code,
        countryCode: iso2,
        name: countryName(iso2),
        refugees: people(from, 'refugees'),
        asylumSeekers: people(from, 'asylum_seekers'),
        othersInNeed: people(from, 'oip'),
        idps: people(from, 'idps'),
        totalDisplaced: people(from, ...ABROAD, 'idps'),
        stateless: people(hosted, 'stateless'),
        hostRefugees: people(hosted, 'refugees'),
        hostAsylumSeekers: people(hosted, 'asylum_seekers'),
        hostOthersInNeed: people(hosted, 'oip'),
        hostTotal: people(hosted, ...ABROAD),
      };
    })
    .sort((a, b) => size(b) - size(a));
}

function nameOf(code: string, given: string): string {
  const iso2 = countryCode(code);
  return iso2 ? countryName(iso2) : cleanText(given, 80);
}

function flowsOf(rows: readonly Row[]): Flow[] {
  return rows
    .flatMap((row) => {
      const refugees = people([row], 'refugees') ?? 0;
      const [originCode, asylumCode] = [cleanText(row.coo_iso || 'UNK', 5), cleanText(row.coa_iso || 'UNK', 5)];
      if (refugees < SMALLEST_FLOW || originCode === asylumCode) return [];
      const [originName, asylumName] = [nameOf(originCode, row.coo_name), nameOf(asylumCode, row.coa_name)];
      return { originCode, originName, asylumCode, asylumName, refugees };
    })
    .sort((a, b) => b.refugees - a.refugees);
}

function summarise(year: number, rows: readonly Row[]): DisplacementSummary {
  const globalTotals = {
    refugees: people(rows, 'refugees'),
    asylumSeekers: people(rows, 'asylum_seekers'),
    othersInNeed: people(rows, 'oip'),
    idps: people(rows, 'idps'),
    stateless: people(rows, 'stateless'),
    total: people(rows, ...ABROAD, 'idps'),
  };
  return { year, globalTotals, countries: byCountry(rows), topFlows: flowsOf(rows) };
}

/** One summary a year, the latest first. */
export const unhcrPopulation = defineSource({
  id: 'unhcr',
  provider: unhcr,
  domain: 'humanitarian',
  schema: Type.Array(DisplacementSummary, { minItems: 1 }),
  every: DAY,
  maxFetchAge: 60 * HOUR,
  // Figures are dated by the start of their year, and the next year's come in the June after that one ends.
  maxContentAge: 1000 * DAY,
  health: { minRows: 100, maxShrink: 0.2 },

  fetch(context) {
    const year = utcYear(context.now);
    // A lone bound on the year is ignored.
    const query = `yearFrom=${year - YEARS_BACK}&yearTo=${year}&coo_all=true&coa_all=true&cf_type=ISO&limit=10000`;
    return downloadPages(context, {
      maxPages: 20,
      request: (page) => ({
        name: `population-${page}.json`,
        url: `https://api.unhcr.org/population/v1/population/?${query}&page=${page}`,
      }),
      nextCursor(document) {
        const { page, maxPages } = readJson(document, Page);
        return page < maxPages ? String(page + 1) : undefined;
      },
    });
  },

  parse(documents) {
    const years = [...Map.groupBy(readRows(documents), ({ year }) => year)].sort(([a], [b]) => b - a);
    const latest = years[0]?.[0];
    return {
      data: years.map(([year, rows]) => summarise(year, rows)),
      observedAt: latest && Date.UTC(latest, 0),
      note: `Annual figures, the latest for ${latest}. Flows of fewer than ${SMALLEST_FLOW} refugees count only in totals.`,
    };
  },

  countRows: ([latest]) => latest?.countries.length ?? 0,
});
