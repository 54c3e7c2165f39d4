import { clamp } from '../numbers.ts';
import { distanceKm, EARTH_RADIUS_KM, KM_PER_DEGREE, type Point } from './geo.ts';

const RADIANS = Math.PI / 180;
const STEP_KM = 100;

const rowOf = (latitude: number): number => clamp(Math.floor(latitude + 90), 0, 179);
const cellAt = (row: number, longitude: number): number =>
  row * 360 + (((Math.floor(longitude + 180) % 360) + 360) % 360);

/** The number of the one-degree square that holds a point. */
export function cellOf({ latitude, longitude }: Point): number {
  return cellAt(rowOf(latitude), longitude);
}

type Vector = readonly [number, number, number];

function toVector({ latitude, longitude }: Point): Vector {
  const across = Math.cos(latitude * RADIANS);
  return [across * Math.cos(longitude * RADIANS), across * Math.sin(longitude * RADIANS), Math.sin(latitude * RADIANS)];
}

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** A stretch of a great circle: it leaves `start` in the direction `ahead`, around `pole`. */
interface Leg {
  readonly start: Vector;
  readonly ahead: Vector;
  readonly pole: Vector;
  readonly radians: number;
}

function legsOf(route: readonly Point[]): Leg[] {
  const vectors = route.map(toVector);
  return vectors.flatMap((start, at) => {
    const end = vectors[at + 1] ?? start;
    const normal = cross(start, end);
    const sine = Math.hypot(...normal);
    if (sine < 1e-9) return [];
    const pole: Vector = [normal[0] / sine, normal[1] / sine, normal[2] / sine];
    return [{ start, pole, ahead: cross(pole, start), radians: Math.atan2(sine, dot(start, end)) }];
  });
}

/** Measures the km to the nearest part of a route, whose legs are great circles. One point is a route too. */
export function distanceFrom(route: readonly Point[]): (point: Point) => number {
  const legs = legsOf(route);
  return (point) => {
    let nearest = Number.POSITIVE_INFINITY;
    for (const corner of route) nearest = Math.min(nearest, distanceKm(corner, point));
    if (legs.length === 0) return nearest;
    const vector = toVector(point);
    for (const { start, ahead, pole, radians } of legs) {
      const along = Math.atan2(dot(vector, ahead), dot(vector, start));
      if (along < 0 || along > radians) continue;
      nearest = Math.min(nearest, Math.asin(Math.min(1, Math.abs(dot(vector, pole)))) * EARTH_RADIUS_KM);
    }
    return nearest;
  };
}

/** The corners of a route, and points between them that are at most `stepKm` apart. */
export function pointsAlong(route: readonly Point[], stepKm: number): Point[] {
  const between = legsOf(route).flatMap(({ start, ahead, radians }) => {
    const steps = Math.ceil((radians * EARTH_RADIUS_KM) / stepKm);
    return Array.from({ length: steps - 1 }, (_, step) => {
      const angle = (radians * (step + 1)) / steps;
      const axis = (at: 0 | 1 | 2): number => start[at] * Math.cos(angle) + ahead[at] * Math.sin(angle);
      const [x, y, z] = [axis(0), axis(1), axis(2)];
      return { latitude: Math.atan2(z, Math.hypot(x, y)) / RADIANS, longitude: Math.atan2(y, x) / RADIANS };
    });
  });
  return [...route, ...between];
}

/** Degrees of longitude that a circle reaches to either side of its centre; 180 if it holds a pole. */
export function longitudeReach({ latitude }: Point, radiusKm: number): number {
  if (Math.abs(latitude) + radiusKm / KM_PER_DEGREE >= 90) return 180;
  return Math.asin(Math.sin(radiusKm / EARTH_RADIUS_KM) / Math.cos(latitude * RADIANS)) / RADIANS;
}

/** Every cell that may hold a point within `radiusKm` of a route. */
export function cellsNear(route: readonly Point[], radiusKm: number): number[] {
  const stepKm = Math.max(STEP_KM, radiusKm / 2);
  const reachKm = route.length > 1 ? radiusKm + stepKm / 2 : radiusKm;
  const cells = new Set<number>();
  for (const centre of pointsAlong(route, stepKm)) {
    const [tall, wide] = [reachKm / KM_PER_DEGREE, longitudeReach(centre, reachKm)];
    for (let row = rowOf(centre.latitude - tall); row <= rowOf(centre.latitude + tall); row++) {
      for (let east = Math.floor(centre.longitude - wide); east <= centre.longitude + wide; east++) {
        cells.add(cellAt(row, east));
      }
    }
  }
  return [...cells];
}
