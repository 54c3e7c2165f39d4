import { type Static, Type } from '@sinclair/typebox';
import { Choice, EpochMs, Latitude, Location, Longitude } from '../../../../core/schema.ts';

export const VesselReport = Type.Object({
  mmsi: Type.String(),
  name: Type.Optional(Type.String()),
  lat: Latitude,
  lon: Longitude,
  shipType: Type.Optional(Type.Integer({ description: 'AIS code.' })),
  speed: Type.Optional(Type.Number({ description: 'Knots.' })),
  course: Type.Optional(Type.Integer()),
  heading: Type.Optional(Type.Integer()),
  timestamp: EpochMs,
});
export type VesselReport = Static<typeof VesselReport>;

export const DarkShip = Type.Object({
  mmsi: Type.String(),
  name: Type.Optional(Type.String()),
  location: Type.Object(Location.properties, { description: 'Where it fell silent.' }),
  silentFrom: EpochMs,
  heardAgainAt: EpochMs,
  heardAgainIn: Location,
});
export type DarkShip = Static<typeof DarkShip>;

const Crossing = Type.Object({
  chokepoint: Type.String(),
  mmsi: Type.Integer(),
  kind: Choice(['tanker', 'cargo', 'other']),
  at: EpochMs,
});
export type Crossing = Static<typeof Crossing>;

/** From when to when ships were heard without a break. */
const Spell = Type.Object({ from: EpochMs, to: EpochMs });
export type Spell = Static<typeof Spell>;

/** What we keep of the stream. */
export const Picture = Type.Object({
  at: EpochMs,
  /** Whether the connection was old enough for whole counts. */
  isSettled: Type.Optional(Type.Boolean()),
  messages: Type.Integer(),
  /** Heard in the last 30 minutes, as are the vessels in the zones and lists. */
  vessels: Type.Integer(),
  /** At the mean position of their vessels. */
  zones: Type.Array(Type.Object({ cell: Type.String(), location: Location, count: Type.Integer() })),
  /** By chokepoint id. One where nothing was heard in 24 hours is absent. */
  chokepoints: Type.Record(Type.String(), Type.Object({ vessels: Type.Integer(), reception: Type.Array(Spell) })),
  /** Of the last 24 hours. */
  crossings: Type.Array(Crossing),
  darkShips: Type.Array(DarkShip),
  militaryVessels: Type.Array(VesselReport),
  tankers: Type.Array(VesselReport),
});
export type Picture = Static<typeof Picture>;

const CELL_DEGREES = 2;

/** The south-west corner of the two-degree cell that holds a point. */
export function cellOf({ latitude, longitude }: Static<typeof Location>): string {
  const corner = (degrees: number): number => Math.floor(degrees / CELL_DEGREES) * CELL_DEGREES;
  return `${corner(latitude)},${corner(longitude)}`;
}

export const isMilitary = (shipType = 0): boolean => shipType === 35;

export function kindOf(shipType = 0): Crossing['kind'] {
  if (shipType >= 80 && shipType <= 89) return 'tanker';
  return shipType >= 70 && shipType <= 79 ? 'cargo' : 'other';
}
