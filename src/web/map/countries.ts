import { geoArea, geoBounds, geoCircle } from 'd3-geo';
import { feature } from 'topojson-client';
import type { Point } from '../../lib/geo/geo.ts';
import outlines from './outlines.json';

export interface Outline {
  readonly type: 'Feature';
  /** ISO-2. */
  readonly id: string;
  /** That of its largest piece. */
  readonly properties: { readonly centre: [longitude: number, latitude: number] };
  readonly geometry: { readonly type: 'MultiPolygon'; readonly coordinates: number[][][][] };
}

/** Of the disc that stands for a country too small to have an outline. */
const DISC_DEGREES = 0.2;

function withDisc(outline: Outline): Outline {
  const disc = geoCircle().center(outline.properties.centre).radius(DISC_DEGREES).precision(30)();
  return { ...outline, geometry: { type: 'MultiPolygon', coordinates: [disc.coordinates] } };
}

const { features } = feature(outlines as never, 'countries') as unknown as { features: Outline[] };

export const OUTLINES = features.map((outline) =>
  outline.geometry.coordinates.length > 0 ? outline : withDisc(outline),
);

const BY_CODE = new Map(OUTLINES.map((outline) => [outline.id, outline]));

export function centreOf(code: string | undefined): Point | undefined {
  const centre = BY_CODE.get(code ?? '')?.properties.centre;
  return centre && { longitude: centre[0], latitude: centre[1] };
}

/** How many degrees of latitude a map must show to hold a country's largest piece, if it is twice as wide as high. */
export function spanOf(code: string): number {
  const [largest] = (BY_CODE.get(code)?.geometry.coordinates ?? [])
    .map((coordinates) => ({ type: 'Polygon' as const, coordinates }))
    .sort((a, b) => geoArea(b) - geoArea(a));
  if (!largest) return 0;
  const [[west, south], [east, north]] = geoBounds(largest);
  return Math.max(north - south, ((east - west + 360) % 360) / 2);
}
