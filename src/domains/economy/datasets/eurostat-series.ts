import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../../core/dataset/dataset.ts';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import type { Proof } from '../../../core/dataset/provider.ts';
import { stillFits } from '../../../core/dataset/stored.ts';
import { readJsonStat } from '../../../formats/json-stat.ts';
import { distinct } from '../../../lib/collections.ts';
import { cleanText, compareText } from '../../../lib/text/text.ts';
import { nextRelease } from '../../../lib/time/calendars.ts';
import { periodEnd } from '../../../lib/time/periods.ts';
import { DAY, newest } from '../../../lib/time/time.ts';
import { eurostat, eurostatRequest, holdsEurostatDataset } from '../../../providers/eurostat.ts';

export const EuPoint = Type.Object({
  date: Type.String(),
  value: Type.Number(),
  flag: Type.Optional(Type.String({ description: "Eurostat's flag: p provisional, e estimated, b break." })),
  unit: Type.Optional(Type.String({ description: 'Only where it is not the usual one.' })),
});
/** By Eurostat's `geo`, oldest first. */
const ByGeo = Type.Record(Type.String(), Type.Array(EuPoint));

export interface EuSeries {
  readonly source: Source<Static<typeof ByGeo>>;
  readonly dataset: string;
  readonly unit: string;
  readonly periods: number;
}

interface Declaration extends Omit<EuSeries, 'source'> {
  readonly name: string;
  readonly filters: Readonly<Record<string, string>>;
  /** For a place whose usual unit is missing, or ends earlier. */
  readonly otherUnit?: { readonly code: string; readonly name: string };
  readonly proof?: Proof;
  readonly maxFetchAge: number;
  readonly maxContentAge: number;
}

/** `lastTimePeriod` counts the dataset's periods, and some countries report late. */
const SPARE_PERIODS = 3;
const OF_OTHER_TABLES: Proof = {
  level: 'partial',
  note: 'Real replies of 2025 and 2026, but with the values of other tables.',
};

function euSeries({
  name,
  filters,
  otherUnit,
  proof = OF_OTHER_TABLES,
  maxFetchAge,
  maxContentAge,
  ...about
}: Declaration): EuSeries {
  const { dataset, periods } = about;
  const units = distinct([filters.unit, otherUnit?.code]);
  const source = defineSource({
    id: `eurostat/${name}`,
    provider: eurostat,
    proof,
    domain: 'economy',
    schema: ByGeo,
    upgrades: [stillFits],
    every: DAY,
    maxFetchAge,
    maxContentAge,
    health: { minRows: 20, maxShrink: 0.2 },
    fetch: async ({ download }) => [
      await download(
        eurostatRequest(dataset, { ...filters, unit: units, lastTimePeriod: String(periods + SPARE_PERIODS) }),
      ),
    ],
    claims: (document) => holdsEurostatDataset(document, dataset),
    parse(documents, { rows }) {
      const document = soleDocument(documents);
      const wanted = Object.entries({ ...filters, unit: units });
      // A file downloaded by hand may hold other units or sectors too.
      const cells = readJsonStat(document, rows)
        .filter(({ codes }) => wanted.every(([dimension, asked]) => [asked].flat().includes(codes[dimension] ?? '')))
        .map(({ codes: { geo = '', time = '', unit }, value, status }) => ({ geo, unit, date: time, value, status }))
        .sort((a, b) => compareText(a.geo, b.geo) || compareText(a.date, b.date));
      if (cells.length === 0) throw unreadable(document, `it has no values for ${new URLSearchParams(filters)}.`);
      const places = [...Map.groupBy(cells, ({ geo }) => geo)].map(([geo, points]) => {
        const reachesEnd = points.some(({ unit, date }) => unit === filters.unit && date === points.at(-1)?.date);
        const other = reachesEnd ? undefined : otherUnit;
        const series = points.filter(({ unit }) => unit === (other?.code ?? filters.unit)).slice(-periods);
        return [
          geo,
          series.map(({ date, value, status }) => ({
            date,
            value,
            flag: status && cleanText(status, 5),
            unit: other?.name,
          })),
        ];
      });
      return { data: Object.fromEntries(places), observedAt: newest(cells.map(({ date }) => periodEnd(date))) };
    },
    countRows: (places) => Object.keys(places).length,
  });
  return { source, ...about };
}

export const housePrices = euSeries({
  name: 'house-prices',
  dataset: 'prc_hpi_a',
  filters: { purchase: 'TOTAL', unit: 'I15_A_AVG' },
  // Eurostat's base since 2026, and Switzerland's only one.
  otherUnit: { code: 'I25_A_AVG', name: 'index, 2025 = 100' },
  unit: 'index, 2015 = 100',
  periods: 10,
  maxFetchAge: 50 * DAY,
  maxContentAge: nextRelease('year', 130),
});

export const governmentDebt = euSeries({
  name: 'government-debt',
  dataset: 'gov_10q_ggdebt',
  filters: { unit: 'PC_GDP', sector: 'S13', na_item: 'GD' },
  unit: '% of GDP',
  proof: {
    level: 'partial',
    note: 'One value and its codes, transcribed from a reply of July 2026 in hdcapital/sovereign-debt-model.',
  },
  periods: 8,
  maxFetchAge: 14 * DAY,
  maxContentAge: nextRelease('quarter', 130),
});

export const industrialProduction = euSeries({
  name: 'industrial-production',
  dataset: 'sts_inpr_m',
  filters: { indic_bt: 'PRD', nace_r2: 'B-D', s_adj: 'SCA', unit: 'I21' },
  unit: 'index, 2021 = 100',
  periods: 12,
  maxFetchAge: 5 * DAY,
  maxContentAge: nextRelease('month', 60),
});
