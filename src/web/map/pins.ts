import type { VNode } from 'preact';
import type { Point } from '../../lib/geo/geo.ts';
import type { Tone } from '../ui/format.ts';
import type { Lens, Pixel } from './camera.ts';

export interface Marker {
  readonly id: string;
  readonly point: Point;
  readonly tone: Tone;
  readonly label: string;
  /** Its row in the card that opens on a click. */
  readonly item: VNode;
  /** Only its country is known, and the point is that country's middle. */
  readonly isVague?: boolean;
}

export interface Pin {
  readonly pixel: Pixel;
  /** The most severe first. It gives the pin its place. */
  readonly markers: [Marker, ...Marker[]];
}

const MOST_SEVERE_FIRST: readonly Tone[] = ['bad', 'high', 'warn', 'accent', 'good', 'plain'];
/** In pixels: a little more than the largest pin. */
const ROOM = 26;

/** Markers that would overlap become one pin, so that none hides another. */
export function pinsOf(markers: readonly Marker[], lens: Lens): Pin[] {
  const pins: Pin[] = [];
  for (const marker of markers.toSorted(
    (a, b) => MOST_SEVERE_FIRST.indexOf(a.tone) - MOST_SEVERE_FIRST.indexOf(b.tone),
  )) {
    const pixel = lens.place(marker.point);
    if (!pixel) continue;
    const near = pins.find(({ pixel: [x, y] }) => Math.hypot(x - pixel[0], y - pixel[1]) < ROOM);
    if (near) near.markers.push(marker);
    else pins.push({ pixel, markers: [marker] });
  }
  return pins;
}

/** A ring that shows how much of a pin each tone makes up. */
export function ringOf({ markers }: Pin): string {
  let turned = 0;
  const arcs = [...Map.groupBy(markers, ({ tone }) => tone)].map(([tone, { length }]) => {
    turned += length / markers.length;
    return `var(--${tone}-mark) 0 ${turned}turn`;
  });
  return `conic-gradient(${arcs.join()})`;
}
