import { Type } from '@sinclair/typebox';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { boxArguments, boxFilter } from '../../../core/operation/route-filters.ts';
import { Choice } from '../../../core/schema.ts';
import { AIRCRAFT_TYPES, MILITARY_OPERATORS } from '../datasets/aircraft-identities.ts';
import { militaryFlights } from '../datasets/military-flights.ts';
import { TheaterPosture, theaterPosture } from '../datasets/theater-posture.ts';
import { MilitaryFlight } from '../model/military-flight.ts';
import { theaterArgument } from '../model/theaters.ts';

export const getTheaterPosture = defineRoute({
  path: '/api/military/v1/get-theater-posture',
  description: 'The posture of nine theatres, highest first.',
  access: 'key',
  input: { theater: Type.Optional(theaterArgument) },
  output: Type.Object({ theaters: Type.Array(TheaterPosture) }),
  reads: [theaterPosture],
  run({ theater = '' }, context) {
    const reading = context.read(theaterPosture);
    if (!reading.ok || !reading.data) return undefined;
    return { theaters: reading.data.filter((row) => row.theater.includes(theater)) };
  },
});

export const listMilitaryFlights = defineRoute({
  path: '/api/military/v1/list-military-flights',
  description: 'Military aircraft that broadcast their position, notable ones first.',
  access: 'key',
  input: {
    ...pageArguments(100, 100),
    ...boxArguments,
    operator: Type.Optional(Choice(MILITARY_OPERATORS, { description: 'Only this operator.' })),
    aircraft_type: Type.Optional(Choice(AIRCRAFT_TYPES, { description: 'Only this type.' })),
  },
  output: Type.Object({ flights: Type.Array(MilitaryFlight), pagination: Pagination }),
  reads: [militaryFlights],
  run(args, context) {
    const isInside = boxFilter(args);
    const reading = context.read(militaryFlights);
    if (!reading.ok) return undefined;
    const matching = reading.data.filter(
      ({ location, operator, aircraftType }) =>
        isInside(location) &&
        (args.operator ?? operator) === operator &&
        (args.aircraft_type ?? aircraftType) === aircraftType,
    );
    const { rows, pagination } = takePage(context, militaryFlights, matching, args);
    return { flights: rows, pagination };
  },
});
