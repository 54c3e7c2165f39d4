import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../../core/dataset/document.ts';
import { gatherParts, inTurn } from '../../../../core/dataset/parts.ts';
import { RawRows, type RowReader } from '../../../../core/dataset/rows.ts';
import { Maybe } from '../../../../core/schema.ts';
import { readJson } from '../../../../formats/documents.ts';
import { sum } from '../../../../lib/collections.ts';
import { countryCode, countryName } from '../../../../lib/geo/countries.ts';
import { cleanText, quote } from '../../../../lib/text/text.ts';
import { nextRelease } from '../../../../lib/time/calendars.ts';
import { periodEnd } from '../../../../lib/time/periods.ts';
import { DAY, newest } from '../../../../lib/time/time.ts';
import { bgsMinerals } from '../../../../providers/bgs-minerals.ts';
import { COMMODITIES, STAGES } from '../../model/minerals/commodities.ts';
import { OutputTable, type Producer } from '../../model/minerals/shares.ts';

const WANTED = COMMODITIES.flatMap(({ id, bgs }) =>
  STAGES.flatMap((stage) => (bgs?.[stage] ? [{ commodityId: id, stage, name: bgs[stage] }] : [])),
);

const Name = Type.String({ minLength: 1 });
const Feature = Type.Object({
  properties: Type.Object({
    bgs_commodity_trans: Name,
    bgs_statistic_type_trans: Name,
    country_trans: Name,
    country_iso3_code: Maybe(Type.String()),
    year: Type.String({ pattern: '^[0-9]{4}' }),
    quantity: Maybe(Type.Number()),
    units: Name,
  }),
});
const Reply = Type.Object({ numberMatched: Type.Integer(), features: RawRows });
type Figure = Omit<Static<typeof Feature>['properties'], 'year'> & { readonly year: number };

/** Shares need one unit, so a row in another than most is bad. */
function inOneUnit(document: Document, figures: readonly Figure[], rows: RowReader): Figure[] {
  const [unit] =
    [...Map.groupBy(figures, ({ units }) => units)].find(([, { length }]) => length * 2 > figures.length) ?? [];
  if (!unit) throw unreadable(document, 'its figures are in more than one unit.');
  return rows.read(document, figures, {
    key: ({ country_trans }) => country_trans,
    read(figure) {
      if (figure.units !== unit) throw new Error(`it is in ${quote(figure.units)}, and the others in ${quote(unit)}`);
      return figure;
    },
  });
}

function readNewestYear(document: Document, rows: RowReader): [string, OutputTable] | undefined {
  const { numberMatched, features } = readJson(document, Reply);
  const figures = rows.read(document, features, {
    from: Feature,
    key: ({ properties }) => `${properties.bgs_commodity_trans}: ${properties.country_trans}`,
    read: ({ properties }): Figure => ({ ...properties, year: Number(properties.year.slice(0, 4)) }),
    datedBy: ({ year }) => Date.UTC(year, 0),
  });
  const wanted = WANTED.find(({ name }) => figures.some((figure) => figure.bgs_commodity_trans === name));
  const production = figures.filter(
    (figure) => figure.bgs_commodity_trans === wanted?.name && figure.bgs_statistic_type_trans === 'Production',
  );
  const year = newest(production.map((figure) => (figure.quantity ? figure.year : undefined)));
  if (!wanted || year === undefined) return undefined;
  const isNewestFirst = figures.every((figure, at) => figure.year <= (figures[at - 1]?.year ?? figure.year));
  if (numberMatched > features.length && !(isNewestFirst && figures.some((figure) => figure.year < year))) {
    throw unreadable(document, `it may hold only part of ${year}. Ask with sortby=-year and limit=1000.`);
  }
  const ofYear = inOneUnit(
    document,
    production.filter((figure) => figure.year === year),
    rows,
  );
  const unit = ofYear[0]?.units ?? '';

  // A country has one row for each form of the commodity.
  const producers = [...Map.groupBy(ofYear, (row) => row.country_trans)].map(([name, forms]): Producer => {
    const iso2 = countryCode(forms[0]?.country_iso3_code ?? '') ?? countryCode(name);
    // BGS writes 0 for an unpublished estimate as well as for nil.
    const output = sum(forms.map(({ quantity }) => quantity ?? 0)) || undefined;
    return {
      country: iso2 ? countryName(iso2) : cleanText(name, 60),
      iso2,
      output,
      residual: /^other\b/i.test(name),
      withheld: false,
    };
  });
  return [
    wanted.name,
    { commodityId: wanted.commodityId, stage: wanted.stage, year, unit: cleanText(unit, 60), producers },
  ];
}

export const bgsOutput = defineSource({
  id: 'bgs-minerals',
  covers:
    'Uranium, and refined cobalt, nickel and germanium. It fills only whole tables that USGS lacks, and is older.',
  provider: bgsMinerals,
  proof: {
    level: 'none',
    note: 'Written from a description of the API. Its other users ask for the same names of cobalt, nickel and germanium.',
  },
  domain: 'trade',
  schema: Type.Record(Type.String(), OutputTable),
  every: 7 * DAY,
  maxFetchAge: 70 * DAY,
  // A year is published about 16 months after it ends.
  maxContentAge: nextRelease('year', 730),
  health: { minRows: 1, maxShrink: 0.5 },
  fetch: ({ tryDownload }) =>
    inTurn(WANTED, ({ commodityId, name }) => {
      const query = new URLSearchParams({
        f: 'json',
        limit: '1000',
        sortby: '-year',
        bgs_commodity_trans: name,
        bgs_statistic_type_trans: 'Production',
      });
      return tryDownload({
        name: `${commodityId}.json`,
        url: `https://ogcapi.bgs.ac.uk/collections/world-mineral-statistics/items?${query}`,
      });
    }),
  parse(documents, { previous, byHand, rows }) {
    const parts = gatherParts(documents, {
      wanted: WANTED.map(({ name }) => name),
      previous,
      byHand,
      read: (document) => readNewestYear(document, rows),
    });
    return { ...parts, observedAt: newest(Object.values(parts.data).map(({ year }) => periodEnd(String(year)))) };
  },
  countRows: (tables) => Object.keys(tables).length,
});
