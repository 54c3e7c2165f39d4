import { Type } from '@sinclair/typebox';
import { CountryArgument, LimitArgument } from '../../../core/operation/argument-types.ts';
import { camelCaseFields, camelCaseSchema } from '../../../core/operation/camel-case.ts';
import { defineRoute, type Route } from '../../../core/operation/operation.ts';
import { EpochMs } from '../../../core/schema.ts';
import { AirStation, airQuality, airReport } from '../datasets/air/air-quality.ts';

/** Two routes give the same rows, each under its own name. */
export function airRoute(path: string, listName: string): Route {
  return defineRoute({
    path,
    description: 'PM2.5 and its US index by station or modelled city, the worst first.',
    access: 'key',
    input: {
      country: Type.Optional(CountryArgument()),
      min_aqi: Type.Optional(Type.Number({ description: 'The lowest index to list.' })),
      limit: LimitArgument(200),
    },
    output: Type.Object({ [listName]: Type.Array(camelCaseSchema(AirStation)), fetchedAt: EpochMs }),
    reads: [airQuality],
    run(args, context) {
      const report = airReport(args, context);
      return report ? { [listName]: report.stations.map(camelCaseFields), fetchedAt: report.fetchedAt } : undefined;
    },
  });
}
