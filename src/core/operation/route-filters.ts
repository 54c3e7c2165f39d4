import { type Static, type TObject, Type } from '@sinclair/typebox';
import { isInBox, type Point } from '../../lib/geo/geo.ts';
import { InvalidArguments } from '../errors.ts';

// Clients generated from the hosted service's definitions send 0 for a parameter that they do not set.

export const periodArguments = {
  start: Type.Optional(Type.Integer({ description: 'Earliest time, epoch ms.' })),
  end: Type.Optional(Type.Integer({ description: 'Latest time, epoch ms.' })),
};

export function isInPeriod(time: number, { start, end }: Static<TObject<typeof periodArguments>>): boolean {
  return (!start || time >= start) && (!end || time <= end);
}

const edge = (description: string, bound: number) =>
  Type.Optional(Type.Number({ description, minimum: -bound, maximum: bound }));

export const boxArguments = {
  sw_lat: edge('South edge of a box; give all four.', 90),
  sw_lon: edge('West edge; greater than ne_lon to cross the antimeridian.', 180),
  ne_lat: edge('North edge.', 90),
  ne_lon: edge('East edge.', 180),
};

export function boxFilter(args: Static<TObject<typeof boxArguments>>): (point: Point) => boolean {
  // They also leave out a parameter whose value is 0, so a missing edge is the equator or the prime meridian.
  const { sw_lat: south = 0, sw_lon: west = 0, ne_lat: north = 0, ne_lon: east = 0 } = args;
  if (!south && !west && !north && !east) return () => true;
  if (south >= north || west === east) {
    throw new InvalidArguments([
      {
        field: 'sw_lat',
        description: 'The box has no area. Give sw_lat, sw_lon, ne_lat and ne_lon, with sw_lat below ne_lat.',
      },
    ]);
  }
  return (point) => isInBox(point, { south, west, north, east });
}
