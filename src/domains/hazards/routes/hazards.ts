import { Type } from '@sinclair/typebox';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { boxArguments, boxFilter, isInPeriod, periodArguments } from '../../../core/operation/route-filters.ts';
import { EpochMs } from '../../../core/schema.ts';
import { DAY } from '../../../lib/time/time.ts';
import { Earthquake, earthquakes } from '../datasets/earthquakes.ts';
import { FireDetection, firmsFires } from '../datasets/firms-fires.ts';
import { naturalEvents } from '../datasets/natural-events.ts';
import { NaturalEvent } from '../model/natural-event.ts';

const availability = { dataAvailable: Type.Boolean(), fetchedAt: Type.Optional(EpochMs) };

export const listEarthquakes = defineRoute({
  path: '/api/seismology/v1/list-earthquakes',
  description: 'Earthquakes of magnitude 4.5 and above in the past week, newest first.',
  access: 'public',
  input: {
    ...periodArguments,
    ...pageArguments(500, 2000),
    min_magnitude: Type.Optional(Type.Number({ description: 'The least magnitude. A quake without one is kept.' })),
  },
  output: Type.Object({ earthquakes: Type.Array(Earthquake), pagination: Pagination }),
  reads: [earthquakes],
  run(args, context) {
    const reading = context.read(earthquakes);
    if (!reading.ok) return undefined;
    const { min_magnitude = 0 } = args;
    const matching = reading.data.filter(
      ({ magnitude = min_magnitude, occurredAt }) => magnitude >= min_magnitude && isInPeriod(occurredAt, args),
    );
    const { rows, pagination } = takePage(context, earthquakes, matching, args);
    return { earthquakes: rows, pagination };
  },
});

export const listFireDetections = defineRoute({
  path: '/api/wildfire/v1/list-fire-detections',
  description: 'The strongest satellite fire detections of the past day, by radiative power.',
  access: 'key',
  input: { ...periodArguments, ...pageArguments(2000, 2000), ...boxArguments },
  output: Type.Object({
    fireDetections: Type.Array(FireDetection),
    pagination: Type.Optional(Pagination),
    ...availability,
  }),
  whenUnavailable: { fireDetections: [], dataAvailable: false },
  reads: [firmsFires],
  run(args, context) {
    const isInside = boxFilter(args);
    const reading = context.read(firmsFires);
    if (!reading.ok) return undefined;
    const matching = reading.data.detections.filter(
      ({ location, detectedAt }) => isInside(location) && isInPeriod(detectedAt, args),
    );
    const { rows, pagination } = takePage(context, firmsFires, matching, args);
    return { fireDetections: rows, pagination, dataAvailable: true, fetchedAt: reading.fetchedAt };
  },
});

export const listNaturalEvents = defineRoute({
  path: '/api/natural/v1/list-natural-events',
  description: 'Storms, floods, volcanoes, droughts and other events, open and severe ones first.',
  access: 'public',
  input: {
    days: Type.Optional(
      Type.Integer({ minimum: 0, description: 'Only events observed in this many days before the fetch.' }),
    ),
  },
  output: Type.Object({ events: Type.Array(NaturalEvent), ...availability }),
  whenUnavailable: { events: [], dataAvailable: false },
  reads: [naturalEvents],
  run({ days }, context) {
    const reading = context.read(naturalEvents);
    if (!reading.ok) return undefined;
    const matching = reading.data.filter(({ date }) => !days || date >= reading.fetchedAt - days * DAY);
    return { events: context.take(naturalEvents, matching, 0), dataAvailable: true, fetchedAt: reading.fetchedAt };
  },
});
