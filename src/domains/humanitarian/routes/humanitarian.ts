import { Type } from '@sinclair/typebox';
import { LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { EpochMs } from '../../../core/schema.ts';
import { unhcrPopulation } from '../datasets/unhcr-population.ts';
import { DisplacementSummary } from '../model/displacement.ts';

export const getDisplacementSummary = defineRoute({
  path: '/api/displacement/v1/get-displacement-summary',
  description: "One year of UNHCR's figures: world totals, countries, and the largest refugee populations abroad.",
  access: 'key',
  input: {
    year: Type.Optional(Type.Integer({ minimum: 0, description: 'Up to three years back; 0 for the latest.' })),
    country_limit: LimitArgument(0),
    flow_limit: LimitArgument(50, { max: 5000 }),
  },
  output: Type.Object({
    summary: Type.Optional(DisplacementSummary),
    dataAvailable: Type.Boolean(),
    fetchedAt: Type.Optional(EpochMs),
  }),
  whenUnavailable: { dataAvailable: false },
  reads: [unhcrPopulation],
  run({ year, country_limit, flow_limit }, context) {
    const reading = context.read(unhcrPopulation);
    if (!reading.ok) return undefined;
    const found = reading.data.find((summary) => !year || summary.year === year);
    if (!found) {
      context.notCovered(unhcrPopulation, `The years held are ${reading.data.map((held) => held.year).join(', ')}.`);
      return { dataAvailable: false };
    }
    const countries = context.take(unhcrPopulation, found.countries, country_limit);
    const topFlows = context.take(unhcrPopulation, found.topFlows, flow_limit);
    return { summary: { ...found, countries, topFlows }, dataAvailable: true, fetchedAt: reading.fetchedAt };
  },
});
