import { Type } from '@sinclair/typebox';
import { CountryArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { boxArguments, boxFilter, isInPeriod, periodArguments } from '../../../core/operation/route-filters.ts';
import { Choice, EpochMsText } from '../../../core/schema.ts';
import { openIncidents, recentIncidents } from '../datasets/recent/recent-incidents.ts';
import { ucdpEvents } from '../datasets/ucdp/ucdp-events.ts';
import {
  ArmedEvent,
  armedEvents,
  IranEvent,
  iranEvents,
  severityRank,
  UNREST_SEVERITIES,
  UnrestEvent,
  unrestEvents,
} from '../model/event-lists.ts';
import type { Incident } from '../model/recent/incident.ts';
import { UcdpEvent } from '../model/ucdp/event-file.ts';

const filters = { ...periodArguments, ...pageArguments(500, 2000), country: Type.Optional(CountryArgument()) };

function matching(
  incidents: readonly Incident[],
  args: { country?: string; start?: number; end?: number },
): Incident[] {
  return incidents.filter(
    ({ countryCode, occurredAt }) => (!args.country || countryCode === args.country) && isInPeriod(occurredAt, args),
  );
}

export const listUcdpEvents = defineRoute({
  path: '/api/conflict/v1/list-ucdp-events',
  description: "Deadly organised violence in UCDP's last published year, newest first.",
  access: 'key',
  input: { ...filters, ...pageArguments(2000, 2000) },
  output: Type.Object({ events: Type.Array(UcdpEvent), pagination: Pagination }),
  reads: [ucdpEvents],
  run(args, context) {
    const reading = context.read(ucdpEvents);
    if (!reading.ok) return undefined;
    const events = reading.data.events.filter(
      ({ countryCodes, dateStart }) =>
        (!args.country || countryCodes.includes(args.country)) && isInPeriod(dateStart, args),
    );
    const { rows, pagination } = takePage(context, ucdpEvents, events, args);
    return { events: rows, pagination };
  },
});

export const listAcledEvents = defineRoute({
  path: '/api/conflict/v1/list-acled-events',
  description:
    'Recent battles, explosions and attacks on civilians, newest first: from ACLED with a licence, and otherwise from GDELT. Each row names its provider.',
  access: 'key',
  input: filters,
  output: Type.Object({ events: Type.Array(ArmedEvent), pagination: Pagination }),
  reads: [recentIncidents],
  run(args, context) {
    const reading = context.read(recentIncidents);
    if (!reading.ok) return undefined;
    const events = armedEvents(matching(reading.data.incidents, args));
    const { rows, pagination } = takePage(context, recentIncidents, events, args);
    return { events: rows, pagination };
  },
});

export const listIranEvents = defineRoute({
  path: '/api/conflict/v1/list-iran-events',
  description: 'Recent armed events in Iran or with an Iranian actor, newest first.',
  access: 'key',
  input: {},
  output: Type.Object({ events: Type.Array(IranEvent), scrapedAt: EpochMsText }),
  reads: [recentIncidents],
  run(_, context) {
    const reading = context.read(recentIncidents);
    if (!reading.ok) return undefined;
    const events = context.take(recentIncidents, iranEvents(reading.data.incidents), 0);
    return { events, scrapedAt: String(reading.fetchedAt) };
  },
});

export const listUnrestEvents = defineRoute({
  path: '/api/unrest/v1/list-unrest-events',
  description: 'Recent protests, strikes and riots, the most severe first. Without a credential, from GDELT alone.',
  access: 'public',
  input: {
    ...filters,
    ...boxArguments,
    min_severity: Type.Optional(Choice(UNREST_SEVERITIES, { description: 'The least severity.' })),
  },
  output: Type.Object({ events: Type.Array(UnrestEvent), pagination: Pagination }),
  reads: [recentIncidents, openIncidents],
  run(args, context) {
    const isInside = boxFilter(args);
    const dataset = context.caller.plan === 'anonymous' ? openIncidents : recentIncidents;
    const reading = context.read(dataset);
    if (!reading.ok) return undefined;
    const least = severityRank({ severity: args.min_severity ?? 'SEVERITY_LEVEL_LOW' });
    const events = unrestEvents(matching(reading.data.incidents, args)).filter(
      (event) => isInside(event.location) && severityRank(event) >= least,
    );
    const { rows, pagination } = takePage(context, dataset, events, args);
    return { events: rows, pagination };
  },
});
