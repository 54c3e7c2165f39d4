import { type Static, Type } from '@sinclair/typebox';
import type { Document } from '../../../core/dataset/document.ts';
import { defineLookup } from '../../../core/dataset/lookup.ts';
import { RawRows, type RowReader } from '../../../core/dataset/rows.ts';
import { Maybe, Nullable } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { type Box, KM_PER_NAUTICAL_MILE, splitAtAntimeridian } from '../../../lib/geo/geo.ts';
import { territoryAt } from '../../../lib/geo/territory.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text/text.ts';
import { MINUTE, newest, SECOND } from '../../../lib/time/time.ts';
import { Aircraft, METRES_PER_FOOT, readCallsign } from '../../../providers/adsb-lol.ts';
import { bearerHeader } from '../../../providers/client-credentials.ts';
import { openSky } from '../../../providers/opensky.ts';

const TOKEN_URL = 'https://auth.opensky-network.org/auth/realms/opensky-network/protocol/openid-connect/token';

const Figure = Maybe(Type.Number());
/** In metres, metres a second and epoch seconds. */
const State = Type.Object({
  hex: Type.String(),
  callsign: Maybe(Type.String()),
  placedAt: Figure,
  longitude: Figure,
  latitude: Figure,
  metres: Figure,
  onGround: Type.Boolean(),
  speed: Figure,
  track: Figure,
  climb: Figure,
});
const Reply = Type.Object({ time: Type.Number(), states: Nullable(RawRows) });

/** A state is a list, whose elements are known by their places. */
function named(state: unknown): unknown {
  if (!Array.isArray(state)) return state;
  const [hex, callsign, , placedAt, , longitude, latitude, metres, onGround, speed, track, climb] = state;
  return { hex, callsign, placedAt, longitude, latitude, metres, onGround, speed, track, climb };
}

function toAircraft(state: Static<typeof State>): Aircraft | undefined {
  const { hex, callsign, placedAt, longitude, latitude, metres, onGround, speed, track, climb } = state;
  if (typeof latitude !== 'number' || typeof longitude !== 'number' || !placedAt) return undefined;
  const location = { latitude, longitude };
  const scaled = (value: number | null | undefined, factor: number): number | undefined =>
    typeof value === 'number' ? round(value * factor, 1) : undefined;
  return {
    hex: cleanText(hex, 7).toLowerCase(),
    callsign: readCallsign(callsign),
    location,
    over: territoryAt(location),
    onGround,
    altitudeFt: scaled(metres, 1 / METRES_PER_FOOT),
    speedKt: scaled(speed, 3.6 / KM_PER_NAUTICAL_MILE),
    trackDeg: track ?? undefined,
    climbFtPerMin: scaled(climb, 60 / METRES_PER_FOOT),
    seenAt: Math.round(placedAt * SECOND),
  };
}

function readStates(document: Document, rows: RowReader): { time: number; aircraft: Aircraft[] } {
  const { time, states } = readJson(document, Reply);
  const aircraft = rows.read(document, (states ?? []).map(named), {
    from: State,
    key: ({ hex }) => hex,
    read: toAircraft,
    to: Aircraft,
    datedBy: ({ seenAt }) => seenAt,
  });
  return { time: Math.round(time * SECOND), aircraft };
}

export const openSkyAircraft = defineLookup({
  id: 'opensky',
  covers: 'All aircraft in a box. It does not mark military ones, so one that only it sees counts as civil.',
  provider: openSky,
  proof: { level: 'partial', note: '66 aircraft of June 2026, but not the reply that gives its token.' },
  schema: Type.Array(Aircraft),
  keepFor: MINUTE,
  maxContentAge: 10 * MINUTE,
  example: { south: 47, west: 5, north: 56, east: 16 },
  inDemo: 'Germany',

  async fetch(box: Box, { download, keys }) {
    const form = { client_id: keys.OPENSKY_CLIENT_ID ?? '', client_secret: keys.OPENSKY_CLIENT_SECRET ?? '' };
    const headers = await bearerHeader(download, TOKEN_URL, { form });
    return Promise.all(
      splitAtAntimeridian(box).map(({ south, west, north, east }) =>
        download({
          name: `states_${south}_${west}_${north}_${east}.json`,
          url: `https://opensky-network.org/api/states/all?lamin=${south}&lomin=${west}&lamax=${north}&lomax=${east}`,
          headers,
          timeoutMs: 15 * SECOND,
        }),
      ),
    );
  },

  parse(documents, _, { rows }) {
    const parts = documents.map((document) => readStates(document, rows));
    return { data: parts.flatMap(({ aircraft }) => aircraft), observedAt: newest(parts.map(({ time }) => time)) };
  },

  countRows: (aircraft) => aircraft.length,
});
