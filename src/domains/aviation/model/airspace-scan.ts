import type { Reading } from '../../../core/dataset/reading.ts';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { countryTouches } from '../../../lib/geo/borders.ts';
import { type Box, boxesOverlap, isInBox, type Tile, worldTiles } from '../../../lib/geo/geo.ts';
import { lazily } from '../../../lib/memo.ts';
import type { Aircraft } from '../../../providers/adsb-lol.ts';
import { airports } from '../datasets/airports.ts';
import { liveAircraft } from '../datasets/live-aircraft.ts';
import { openSkyAircraft } from '../datasets/opensky-aircraft.ts';

/** adsb.lol answers for a circle of at most 250 nautical miles, or 463 km. The rest allows for rounding the centre. */
const REACH = { nauticalMiles: 250, km: 455 };
/** It takes one request a second, and a caller is waiting. */
const MAX_TILES = 12;

/** One grid for all questions, so that those about the same sky share their requests. */
const grid = lazily(() => worldTiles(REACH.km));

export interface AirspaceScan {
  /** Each aircraft once. They reach beyond the area. */
  readonly aircraft: Aircraft[];
  /** The providers that answered. */
  readonly sources: string[];
  /** Of the oldest reply. */
  readonly observedAt: number | undefined;
  readonly warnings: string[];
}

/** Those with the most airports first. */
function tilesFor(area: Box, country: string | undefined): Tile[] {
  const hubs = airports
    .data()
    .filter((airport) => (!country || airport.country === country) && isInBox(airport.location, area));
  return grid()
    .filter(({ box }) => boxesOverlap(box, area) && (!country || countryTouches(country, box)))
    .map((tile) => ({ tile, weight: hubs.filter(({ location }) => isInBox(location, tile.box)).length }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ tile }) => tile);
}

function pathOf({ centre: { latitude, longitude } }: Tile): string {
  return `lat/${latitude.toFixed(2)}/lon/${longitude.toFixed(2)}/dist/${REACH.nauticalMiles}`;
}

function inWholeDegrees({ south, west, north, east }: Box): Box {
  return { south: Math.floor(south), west: Math.floor(west), north: Math.ceil(north), east: Math.ceil(east) };
}

type Answered = Extract<Reading<Aircraft[]>, { ok: true }>;

/** The last good reply of a failing provider may be a day old, and aircraft do not stay put. */
const isLive = (reading: Reading<Aircraft[]>): reading is Answered => reading.ok && reading.state !== 'stale';

export async function scanAirspace(
  context: Pick<OperationContext, 'lookUp'>,
  area: Box,
  country?: string,
): Promise<AirspaceScan> {
  const tiles = tilesFor(area, country);
  const whole = context.lookUp(openSkyAircraft, inWholeDegrees(area));
  const parts: Answered[] = [];
  for (const tile of tiles.slice(0, MAX_TILES)) {
    const reading = await context.lookUp(liveAircraft, { path: pathOf(tile) });
    if (isLive(reading)) parts.push(reading);
    // A provider that is down would cost the caller one timeout for each tile.
    else if (reading.state !== 'not_covered') break;
  }
  const fromOpenSky = await whole;
  const replies = isLive(fromOpenSky) ? [...parts, fromOpenSky] : parts;
  const warnings = [
    parts.length < tiles.length &&
      `adsb.lol was read for ${parts.length} of the ${tiles.length} tiles of this area (at most ${MAX_TILES} a call, the busiest first)` +
        (isLive(fromOpenSky) ? '; the rest has only what OpenSky sees.' : ', so aircraft are missing.'),
    (fromOpenSky.state === 'failed' || fromOpenSky.state === 'stale') && 'OpenSky did not answer.',
  ];
  return {
    // adsb.lol's come first, because only it says which are military.
    aircraft: distinctBy(
      replies.flatMap(({ data }) => data),
      ({ hex }) => hex,
    ),
    sources: [...(parts.length > 0 ? ['adsb.lol'] : []), ...(isLive(fromOpenSky) ? ['opensky'] : [])],
    observedAt: replies.map(({ observedAt, fetchedAt }) => observedAt ?? fetchedAt).sort((a, b) => a - b)[0],
    warnings: warnings.filter((warning) => warning !== false),
  };
}
