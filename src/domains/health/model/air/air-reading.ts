import { Type } from '@sinclair/typebox';
import { CountryCode, EpochMs, Latitude, Longitude } from '../../../../core/schema.ts';

export const AirReading = Type.Object({
  lat: Latitude,
  lng: Longitude,
  country_code: Type.Optional(CountryCode),
  pm25: Type.Number({ minimum: 0, description: 'µg/m³.' }),
  measured_at: EpochMs,
});
