import { type GeoProjection, geoDistance, geoNaturalEarth1, geoOrthographic } from 'd3-geo';
import type { Point } from '../../lib/geo/geo.ts';
import { clamp } from '../../lib/numbers.ts';
import { centreOf, spanOf } from './countries.ts';

export interface Camera extends Point {
  /** 1 shows the whole world. */
  readonly zoom: number;
}

export type Pixel = [x: number, y: number];

export const MOST_ZOOM = 24;
/** Its meridian puts the map's seam in the Bering Strait, and its latitude leaves out Antarctica. */
export const WHOLE_WORLD: Camera = { longitude: 11, latitude: 10.5, zoom: 1 };

/** The flat projection's extent at a scale of 1, without the poles and the very edge. */
const WORLD_SIZE = { width: 5.25, height: 2.46 };
const WORLD_DEGREES_HIGH = 140;
/** In pixels: how near the frame the middle of a pin may be. */
const EDGE = 8;

export function cameraOnCountry(code: string): Camera | undefined {
  const centre = centreOf(code);
  return centre && { ...centre, zoom: clamp(WORLD_DEGREES_HIGH / (spanOf(code) * 1.7), 1.5, 12) };
}

/** On the points, if they lie close together. */
export function cameraOnPoints(points: readonly Point[]): Camera {
  const middleAndSpan = (degrees: readonly number[]): Pixel => {
    const [least, most] = [Math.min(...degrees), Math.max(...degrees)];
    return [(least + most) / 2, most - least];
  };
  const [longitude, wide] = middleAndSpan(points.map((point) => point.longitude));
  const [latitude, high] = middleAndSpan(points.map((point) => point.latitude));
  const zoom = Math.min(WORLD_DEGREES_HIGH / (1.5 * Math.max(high, wide / 1.5)), 6);
  return points.length > 0 && zoom >= 1.5 ? { longitude, latitude, zoom } : WHOLE_WORLD;
}

export interface Lens {
  /** Draws the outlines. It changes only when `key` does, so that a flat map moves without being drawn again. */
  readonly projection: GeoProjection;
  readonly key: string;
  readonly transform: string;
  /** Undefined for a point that is out of sight. */
  place(point: Point): Pixel | undefined;
  /** The camera whose middle is what now shows at this pixel. */
  centredOn(pixel: Pixel): Camera;
}

function inSight([x, y]: Pixel, [width, height]: Pixel): Pixel | undefined {
  return x >= 0 && x <= width && y >= 0 && y <= height ? [x, y] : undefined;
}

export function flatLens(camera: Camera, size: Pixel, meridian: number): Lens {
  const [width, height] = size;
  const { zoom } = camera;
  const isWhole = zoom === 1 && camera.latitude === WHOLE_WORLD.latitude && camera.longitude === meridian;
  const scale = Math.min(width / WORLD_SIZE.width, height / WORLD_SIZE.height);
  const projection = geoNaturalEarth1().rotate([-meridian, 0]).scale(scale).translate([0, 0]);
  const project = ({ longitude, latitude }: Point): Pixel => projection([longitude, latitude]) ?? [0, 0];
  const [middleX, middleY] = project(camera);
  const [left, top] = [width / 2 - middleX * zoom, height / 2 - middleY * zoom];
  return {
    projection,
    key: `${scale} ${meridian}`,
    transform: `translate(${left} ${top}) scale(${zoom})`,
    place(point) {
      const [x, y] = project(point);
      const pixel: Pixel = [left + x * zoom, top + y * zoom];
      // The whole map is cropped a little, and cannot be zoomed out to show Samoa or the South Sandwich Islands.
      return isWhole
        ? [clamp(pixel[0], EDGE, width - EDGE), clamp(pixel[1], EDGE, height - EDGE)]
        : inSight(pixel, size);
    },
    centredOn([x, y]) {
      const onMap = clamp((y - top) / zoom, -1.3 * scale, 1.3 * scale);
      const [, latitude = 0] = projection.invert?.([0, onMap]) ?? [];
      const [edge] = project({ longitude: meridian + 179, latitude });
      const [longitude = 0] = projection.invert?.([clamp((x - left) / zoom, -edge, edge), onMap]) ?? [];
      return { longitude, latitude, zoom };
    },
  };
}

export function globeLens(camera: Camera, size: Pixel): Lens {
  const [width, height] = size;
  const { longitude, latitude, zoom } = camera;
  const radius = Math.min(width, height) * 0.47 * zoom;
  const projection = geoOrthographic()
    .rotate([-longitude, -latitude])
    .scale(radius)
    .translate([width / 2, height / 2]);
  const degreesPerPixel = 180 / Math.PI / radius;
  return {
    projection,
    key: `${size} ${longitude} ${latitude} ${zoom}`,
    transform: '',
    place(point) {
      const position: Pixel = [point.longitude, point.latitude];
      const pixel = geoDistance(position, [longitude, latitude]) < Math.PI / 2 && projection(position);
      return pixel ? inSight(pixel, size) : undefined;
    },
    centredOn: ([x, y]) => ({
      longitude: longitude + (x - width / 2) * degreesPerPixel,
      latitude: clamp(latitude - (y - height / 2) * degreesPerPixel, -90, 90),
      zoom,
    }),
  };
}
