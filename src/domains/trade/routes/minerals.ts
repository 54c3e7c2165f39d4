import { Type } from '@sinclair/typebox';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { toIso } from '../../../lib/time/time.ts';
import { mineralProduction } from '../datasets/minerals/mineral-production.ts';
import { STAGES } from '../model/minerals/commodities.ts';
import { ProducerShare, Shares } from '../model/minerals/shares.ts';

const CONCENTRATIONS = ['low', 'moderate', 'high', 'extreme'] as const;

/** The first two bounds are those of the US merger guidelines of 2010. */
export function concentrationOf(hhi: number): (typeof CONCENTRATIONS)[number] {
  if (hhi > 5000) return 'extreme';
  if (hhi > 2500) return 'high';
  return hhi >= 1500 ? 'moderate' : 'low';
}

export const getCriticalMinerals = defineRoute({
  path: '/api/supply-chain/v1/get-critical-minerals',
  access: 'key',
  description: 'Each mineral and stage with its three largest producers, the most concentrated first.',
  input: {},
  output: Type.Object({
    minerals: Type.Array(
      Type.Object({
        commodityId: Type.String(),
        mineral: Type.String(),
        stage: Choice(STAGES),
        ...Type.Omit(Shares, ['countries']).properties,
        concentration: Choice(CONCENTRATIONS),
        topProducers: Type.Array(ProducerShare),
      }),
    ),
    fetchedAt: Type.Optional(Type.String()),
    upstreamUnavailable: Type.Boolean(),
  }),
  whenUnavailable: { minerals: [], upstreamUnavailable: true },
  reads: [mineralProduction],
  run(_, context) {
    const reading = context.read(mineralProduction);
    if (!reading.ok) return undefined;
    const minerals = reading.data.flatMap(({ commodityId, commodity: mineral, ...stages }) =>
      STAGES.flatMap((stage) => {
        if (!stages[stage]) return [];
        const { countries, ...figures } = stages[stage];
        const topProducers = countries.filter(({ output, residual }) => output && !residual).slice(0, 3);
        return { commodityId, mineral, stage, ...figures, concentration: concentrationOf(figures.hhi), topProducers };
      }),
    );
    return {
      minerals: minerals.sort((a, b) => b.hhi - a.hhi),
      fetchedAt: toIso(reading.fetchedAt),
      upstreamUnavailable: false,
    };
  },
});
