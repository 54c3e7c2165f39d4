import { Type } from '@sinclair/typebox';
import { CountryArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { isInPeriod, periodArguments } from '../../../core/operation/route-filters.ts';
import { Choice } from '../../../core/schema.ts';
import { internetOutages } from '../datasets/internet-outages.ts';
import { SERVICE_STATES, Service } from '../datasets/service.ts';
import { serviceStatuses } from '../datasets/service-statuses.ts';
import { Outage } from '../model/outage.ts';

export const listInternetOutages = defineRoute({
  path: '/api/infrastructure/v1/list-internet-outages',
  description: 'Internet outages, ongoing ones first. start and end apply to the time at which an outage began.',
  access: 'key',
  input: { ...periodArguments, ...pageArguments(500, 500), country: Type.Optional(CountryArgument()) },
  output: Type.Object({ outages: Type.Array(Outage), pagination: Pagination }),
  reads: [internetOutages],
  run(args, context) {
    const reading = context.read(internetOutages);
    if (!reading.ok) return undefined;
    const matching = reading.data.filter(
      ({ countryCode, detectedAt }) => (!args.country || countryCode === args.country) && isInPeriod(detectedAt, args),
    );
    const { rows, pagination } = takePage(context, internetOutages, matching, args);
    return { outages: rows, pagination };
  },
});

export const listServiceStatuses = defineRoute({
  path: '/api/infrastructure/v1/list-service-statuses',
  description: 'The status that cloud and online services report of themselves, the worst first.',
  access: 'key',
  input: { status: Type.Optional(Choice(SERVICE_STATES, { description: 'Only services in this state.' })) },
  output: Type.Object({ statuses: Type.Array(Service) }),
  reads: [serviceStatuses],
  run({ status }, context) {
    const reading = context.read(serviceStatuses);
    if (!reading.ok) return undefined;
    const matching = reading.data.filter((service) => !status || service.status === status);
    return { statuses: context.take(serviceStatuses, matching, 0) };
  },
});
