import { type Static, Type } from '@sinclair/typebox';
import { Choice, CountryCode, Latitude, Longitude } from '../../../../core/schema.ts';

export const MINERALS = [
  'Gold',
  'Silver',
  'Copper',
  'Lithium',
  'Cobalt',
  'Rare Earths',
  'Nickel',
  'Platinum',
  'Palladium',
  'Iron Ore',
  'Uranium',
  'Coal',
] as const;
export type Mineral = (typeof MINERALS)[number];

export const Mine = Type.Object({
  id: Type.String(),
  name: Type.String(),
  lat: Latitude,
  lon: Longitude,
  mineral: Choice(MINERALS),
  otherMinerals: Type.Array(Choice(MINERALS)),
  country: Type.String(),
  countryCode: Type.Optional(CountryCode),
});
export type Mine = Static<typeof Mine>;
