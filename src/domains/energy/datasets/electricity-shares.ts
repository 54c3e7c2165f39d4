import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { type Document, unreadable } from '../../../core/document.ts';
import { numberIn } from '../../../core/number-cells.ts';
import { gatherParts, inTurn } from '../../../core/parts.ts';
import { readCsv } from '../../../core/table.ts';
import { countryCode } from '../../../lib/countries.ts';
import { round } from '../../../lib/numbers.ts';
import { DAY, newest } from '../../../lib/time.ts';
import { owidEnergy } from '../../../providers/owid-energy.ts';

const KINDS = ['fossil-fuels', 'low-carbon', 'renewables'] as const;
const CONTINENTS = ['Africa', 'Asia', 'Europe', 'North America', 'Oceania', 'South America'];

export const YearlyShare = Type.Object({
  year: Type.Integer(),
  value: Type.Number({ description: '% of generation.' }),
});
type YearlyShare = Static<typeof YearlyShare>;

const Shares = Type.Object({
  countries: Type.Record(Type.String(), YearlyShare),
  continents: Type.Record(Type.String(), YearlyShare),
  world: Type.Array(YearlyShare),
});

interface ChartRow extends YearlyShare {
  readonly entity: string;
  readonly code: string;
}

/** The header of the values changes between editions, so they are read by position. */
export function readGrapherCsv(document: Document): { title: string; rows: ChartRow[] } {
  const table = readCsv(document);
  const headerAt = table.findIndex((row) => row.slice(0, 3).join().toLowerCase() === 'entity,code,year');
  const title = table[headerAt]?.[3];
  if (!title) throw unreadable(document, 'it has no header row with Entity, Code, Year and a value.');
  const rows = table.slice(headerAt + 1).flatMap(([entity = '', code = '', year = '', cell]) => {
    if (cell === undefined || !/^\d{4}$/.test(year)) throw unreadable(document, 'a row has no year and value.');
    const value = numberIn(document, cell);
    return value === undefined ? [] : [{ entity, code, year: Number(year), value }];
  });
  return { title, rows };
}

function sharesOf(rows: readonly ChartRow[]): Static<typeof Shares> {
  const shares: Static<typeof Shares> = { countries: {}, continents: {}, world: [] };
  for (const { entity, code, year, value } of rows.toSorted((a, b) => a.year - b.year)) {
    const share = { year, value: round(value, 4) };
    const country = code === 'OWID_KOS' ? 'XK' : countryCode(code);
    if (country) shares.countries[country] = share;
    else if (CONTINENTS.includes(entity)) shares.continents[entity] = share;
    else if (entity === 'World') shares.world.push(share);
  }
  return shares;
}

/** By kind: each country's and continent's latest year, and the world's years, oldest first. */
export const electricityShares = defineSource({
  id: 'owid-energy',
  provider: owidEnergy,
  domain: 'energy',
  schema: Type.Record(Type.String(), Shares),
  every: 3 * DAY,
  maxFetchAge: 14 * DAY,
  // A year is dated by its first day, and may stay the newest for 18 months after its end.
  maxContentAge: (365 + 548) * DAY,
  health: { minRows: 150, maxShrink: 0.2 },
  fetch: ({ tryDownload }) =>
    inTurn(KINDS, (kind) => {
      const name = `share-electricity-${kind}.csv`;
      const url = `https://ourworldindata.org/grapher/${name}?v=1&csvType=full&useColumnShortNames=false`;
      return tryDownload({ name, url });
    }),
  parse(documents, { previous, byHand }) {
    const parts = gatherParts(documents, {
      wanted: KINDS,
      previous,
      byHand,
      read(document) {
        const { title, rows } = readGrapherCsv(document);
        const kindIn = (text: string): string | undefined =>
          KINDS.find((kind) => text.toLowerCase().replace(/[ _]/g, '-').includes(kind));
        const kind = kindIn(document.name) ?? kindIn(title);
        if (!kind) throw unreadable(document, `it is none of the shares ${KINDS.join(', ')}.`);
        return rows.length > 0 ? [kind, sharesOf(rows)] : undefined;
      },
    });
    const latest = Object.values(parts.data).flatMap(({ countries }) => Object.values(countries));
    return { ...parts, observedAt: newest(latest.map(({ year }) => Date.UTC(year, 0))) };
  },
  countRows: (kinds) => new Set(Object.values(kinds).flatMap(({ countries }) => Object.keys(countries))).size,
});
