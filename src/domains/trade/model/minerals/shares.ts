import { type Static, Type } from '@sinclair/typebox';
import { Choice, CountryCode } from '../../../../core/schema.ts';
import { sum } from '../../../../lib/collections.ts';
import { round } from '../../../../lib/numbers.ts';
import { STAGES } from './commodities.ts';

const Producer = Type.Object({
  country: Type.String(),
  iso2: Type.Optional(CountryCode),
  output: Type.Optional(Type.Number({ minimum: 0, description: 'Absent if withheld or unknown, which is not zero.' })),
  estimated: Type.Optional(Type.Boolean()),
  residual: Type.Boolean({ description: 'The row for all other countries.' }),
  withheld: Type.Boolean(),
});
export type Producer = Static<typeof Producer>;

/** One publisher's figures for one commodity, stage and year. */
export const OutputTable = Type.Object({
  commodityId: Type.String(),
  stage: Choice(STAGES),
  year: Type.Integer(),
  unit: Type.String(),
  worldTotal: Type.Optional(Type.Number()),
  producers: Type.Array(Producer),
});
export type OutputTable = Static<typeof OutputTable>;

const Share = Type.Optional(Type.Number({ description: 'Percent of all reported output.' }));
export const ProducerShare = Type.Object({ ...Producer.properties, share: Share });

export const Shares = Type.Object({
  year: Type.Integer(),
  unit: Type.String(),
  source: Type.String(),
  countries: Type.Array(ProducerShare),
  hhi: Type.Number({ description: 'Sum of the squared shares of named countries, 0 to 10,000.' }),
  hhiCoveragePct: Type.Number({ description: 'The share of reported output that is in hhi.' }),
  withheldCount: Type.Integer(),
  worldTotal: Type.Number(),
});
export type Shares = Static<typeof Shares>;

export function reportedOutput(producers: readonly Producer[]): number {
  return sum(producers.map(({ output = 0 }) => output));
}

/** For a table with some reported output. */
export function sharesOf({ year, unit, worldTotal, producers }: OutputTable, source: string): Shares {
  const reported = reportedOutput(producers);
  const named = producers.flatMap(({ output, residual }) => (output && !residual ? (100 * output) / reported : []));
  return {
    year,
    unit,
    source,
    countries: producers
      .filter(({ output }) => output !== 0)
      .toSorted((a, b) => (b.output ?? -1) - (a.output ?? -1))
      .map((row) => ({ ...row, share: row.output && round((100 * row.output) / reported, 2) })),
    hhi: round(sum(named.map((share) => share ** 2))),
    hhiCoveragePct: round(sum(named), 1),
    withheldCount: producers.filter(({ withheld }) => withheld).length,
    worldTotal: worldTotal ?? reported,
  };
}
