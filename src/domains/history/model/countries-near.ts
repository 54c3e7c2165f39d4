import { distinct } from '../../../lib/collections.ts';
import { countriesTouching } from '../../../lib/geo/borders.ts';
import { KM_PER_DEGREE, type Point } from '../../../lib/geo/geo.ts';
import { longitudeReach, pointsAlong } from '../../../lib/geo/geo-cells.ts';

const MOST_OUTLINE_PROBES = 40;
const LONGEST_ROUTE_KM = 40_000;

/** The countries that reach into boxes around the area, so a few more than lie within it. */
export function countriesNear(route: readonly Point[], radiusKm: number): string[] {
  const fine = Math.max(100, radiusKm);
  const stepKm =
    pointsAlong(route, fine).length <= MOST_OUTLINE_PROBES
      ? fine
      : Math.max(fine, LONGEST_ROUTE_KM / MOST_OUTLINE_PROBES);
  const reachKm = route.length > 1 ? radiusKm + stepKm / 2 : radiusKm;
  const wrapped = (longitude: number): number => ((longitude + 540) % 360) - 180;
  const boxes = pointsAlong(route, stepKm).map((centre) => {
    const [tall, wide] = [reachKm / KM_PER_DEGREE, longitudeReach(centre, reachKm)];
    const sides =
      wide < 180
        ? { west: wrapped(centre.longitude - wide), east: wrapped(centre.longitude + wide) }
        : { west: -180, east: 180 };
    return { south: Math.max(-90, centre.latitude - tall), north: Math.min(90, centre.latitude + tall), ...sides };
  });
  return distinct(boxes.flatMap(countriesTouching)).sort();
}
