import { Type } from '@sinclair/typebox';
import { CountryArgument, LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { radiationReadings } from '../datasets/radiation/observations.ts';
import { RadiationReport, radiationReport } from '../model/radiation/report.ts';

export const listRadiationObservations = defineRoute({
  path: '/api/radiation/v1/list-radiation-observations',
  description: 'Gamma dose rates by station: the raised ones first, then the highest.',
  access: 'key',
  input: { max_items: LimitArgument(18, { max: 25 }), country: Type.Optional(CountryArgument()) },
  output: Type.Object({
    ...Type.Partial(RadiationReport).properties,
    ...Type.Pick(RadiationReport, ['observations', 'dataAvailable']).properties,
  }),
  whenUnavailable: { observations: [], dataAvailable: false },
  reads: [radiationReadings],
  run: ({ max_items, country }, context) => radiationReport({ limit: max_items, country }, context),
});
