import { type Static, Type } from '@sinclair/typebox';
import { boxOfCountry } from '../../lib/geo/borders.ts';
import { round } from '../../lib/numbers.ts';
import type { Violation } from '../errors.ts';

const BoundingBox = Type.Object(
  { sw_lat: Type.Number(), sw_lon: Type.Number(), ne_lat: Type.Number(), ne_lon: Type.Number() },
  { description: 'For maps; it selects nothing. sw_lon is the greater where it crosses the antimeridian.' },
);

/** What the tools that answer for a country's sky or sea have in common. */
export const countryAreaFields = {
  country_code: Type.Optional(Type.String()),
  bounding_box: Type.Optional(BoundingBox),
  error: Type.Optional(Type.String({ description: 'Set, alone, for an unknown country.' })),
};

export function countryArea(code: string): { country_code: string; bounding_box?: Static<typeof BoundingBox> } {
  const box = boxOfCountry(code);
  return {
    country_code: code,
    bounding_box: box && {
      sw_lat: round(box.south, 2),
      sw_lon: round(box.west, 2),
      ne_lat: round(box.north, 2),
      ne_lon: round(box.east, 2),
    },
  };
}

/** Their contract answers an unknown country with an ordinary result. */
export function unknownCountry([first, ...others]: readonly Violation[]): { error: string } | undefined {
  return first?.description.includes('is not a country') && others.length === 0
    ? { error: first.description }
    : undefined;
}
