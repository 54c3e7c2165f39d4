import { type Static, Type } from '@sinclair/typebox';
import { Choice, CountryCode, EpochMs, Latitude, Longitude } from '../../../core/schema.ts';

export const Disaster = Type.Object({
  id: Type.String(),
  name: Type.String(),
  type: Choice(['flood', 'cyclone', 'storm', 'drought', 'wildfire', 'heatwave', 'coldwave', 'extreme-temperature']),
  status: Type.Optional(Choice(['alert', 'ongoing', 'past'])),
  severity: Type.Optional(Type.String({ description: "GDACS's level: green, orange or red." })),
  country: Type.Optional(Type.String()),
  countryCode: Type.Optional(CountryCode),
  countryCodes: Type.Array(CountryCode),
  lat: Type.Optional(Latitude),
  lng: Type.Optional(Longitude),
  startedAt: Type.Optional(EpochMs),
  source: Type.String(),
  sourceUrl: Type.Optional(Type.String()),
});
export type Disaster = Static<typeof Disaster>;
