import { type Static, Type } from '@sinclair/typebox';
import type { Document } from '../core/dataset/document.ts';
import type { Provider } from '../core/dataset/provider.ts';
import { RawRows, type RowReader } from '../core/dataset/rows.ts';
import { CountryCode, EpochMs, Location, Maybe } from '../core/schema.ts';
import { readJson } from '../formats/documents.ts';
import { territoryAt } from '../lib/geo/territory.ts';
import { round } from '../lib/numbers.ts';
import { cleanText, optionalText } from '../lib/text/text.ts';
import { SECOND } from '../lib/time/time.ts';

export const adsbLol: Provider = {
  id: 'adsb-lol',
  name: 'adsb.lol',
  hosts: ['api.adsb.lol'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'ODbL 1.0',
  attribution: 'adsb.lol contributors, under the ODbL',
  redistributable: true,
  pace: { gapMs: 1000 },
};

export const ADSB_API = 'https://api.adsb.lol/v2';
export const METRES_PER_FOOT = 0.3048;

const Row = Type.Object({
  hex: Type.String(),
  flight: Maybe(Type.String()),
  r: Maybe(Type.String()),
  t: Maybe(Type.String()),
  dbFlags: Maybe(Type.Integer()),
  alt_baro: Maybe(Type.Union([Type.Number(), Type.Literal('ground')])),
  gs: Maybe(Type.Number({ minimum: 0 })),
  track: Maybe(Type.Number({ minimum: 0 })),
  baro_rate: Maybe(Type.Number()),
  squawk: Maybe(Type.String()),
  lat: Maybe(Type.Number()),
  lon: Maybe(Type.Number()),
  seen_pos: Maybe(Type.Number({ minimum: 0, maximum: 86_400 })),
});
const Reply = Type.Object({ ac: RawRows, now: Type.Number(), msg: Type.Optional(Type.Literal('No error')) });

/** A position, in adsb.lol's units. Other providers' aircraft are brought to this shape. */
export const Aircraft = Type.Object({
  hex: Type.String({ minLength: 1 }),
  callsign: Type.Optional(Type.String()),
  registration: Type.Optional(Type.String()),
  /** ICAO type designator. */
  model: Type.Optional(Type.String()),
  /** Absent where the provider does not say. */
  isMilitary: Type.Optional(Type.Boolean()),
  location: Location,
  /** The country that it is over. */
  over: Type.Optional(CountryCode),
  onGround: Type.Boolean(),
  altitudeFt: Type.Optional(Type.Number()),
  speedKt: Type.Optional(Type.Number()),
  trackDeg: Type.Optional(Type.Number()),
  climbFtPerMin: Type.Optional(Type.Number()),
  squawk: Type.Optional(Type.String()),
  seenAt: EpochMs,
});
export type Aircraft = Static<typeof Aircraft>;

/** Callsigns are padded with spaces, and a faulty transponder sends `@@@@@@@@`. */
export function readCallsign(text: string | null | undefined): string | undefined {
  return text?.trim().match(/^[A-Z0-9][A-Z0-9 ]{0,7}$/)?.[0];
}

function toAircraft(row: Static<typeof Row>, now: number): Aircraft | undefined {
  // `lastPosition` is old and `rr_lat` is a guess from the receiver's place, so neither is a position.
  if (typeof row.lat !== 'number' && typeof row.lon !== 'number') return undefined;
  if (typeof row.lat !== 'number' || typeof row.lon !== 'number') throw new Error('it has half a position');
  const location = { latitude: round(row.lat, 4), longitude: round(row.lon, 4) };
  return {
    hex: cleanText(row.hex, 7).toLowerCase(),
    callsign: readCallsign(row.flight),
    registration: optionalText(row.r, 20),
    model: optionalText(row.t, 20),
    isMilitary: ((row.dbFlags ?? 0) & 1) === 1,
    location,
    over: territoryAt(location),
    onGround: row.alt_baro === 'ground',
    altitudeFt: typeof row.alt_baro === 'number' ? row.alt_baro : undefined,
    speedKt: row.gs ?? undefined,
    trackDeg: row.track ?? undefined,
    climbFtPerMin: row.baro_rate ?? undefined,
    squawk: optionalText(row.squawk, 20),
    seenAt: Math.round(now - (row.seen_pos ?? 0) * SECOND),
  };
}

export interface Sky {
  readonly aircraft: Aircraft[];
  /** How many were heard without a position. */
  readonly unplaced: number;
  readonly observedAt: number;
}

/** `check` throws for an aircraft that does not belong in the reply. */
export function readAircraft(document: Document, rows: RowReader, check?: (aircraft: Aircraft) => void): Sky {
  const { ac, now } = readJson(document, Reply);
  let unplaced = 0;
  const aircraft = rows.read(document, ac, {
    from: Row,
    key: ({ hex }) => hex,
    read(row) {
      const placed = toAircraft(row, now);
      if (placed) check?.(placed);
      else unplaced++;
      return placed;
    },
    to: Aircraft,
  });
  return { aircraft, unplaced, observedAt: Math.round(now) };
}
