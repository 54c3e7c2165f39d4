import { type Static, Type } from '@sinclair/typebox';
import { Choice, CountryCode, EpochMs, Location } from '../../../core/schema.ts';
import type { Aircraft } from '../../../providers/adsb-lol.ts';
import { AIRCRAFT_TYPES, aircraftIdentities, MILITARY_OPERATORS } from '../datasets/aircraft-identities.ts';

export const MilitaryFlight = Type.Object({
  id: Type.String({ minLength: 1 }),
  hexCode: Type.String(),
  callsign: Type.Optional(Type.String()),
  registration: Type.Optional(Type.String()),
  aircraftModel: Type.Optional(Type.String({ description: 'ICAO type designator.' })),
  aircraftType: Choice(AIRCRAFT_TYPES),
  operator: Choice(MILITARY_OPERATORS, { description: 'From the callsign; OTHER where that does not tell.' }),
  operatorCountry: Type.Optional(Type.String({ description: 'ISO-2, from its ICAO address.' })),
  location: Location,
  overCountry: Type.Optional(CountryCode),
  onGround: Type.Boolean(),
  altitude: Type.Optional(Type.Number({ description: 'Feet.' })),
  speed: Type.Optional(Type.Number({ description: 'Knots.' })),
  heading: Type.Optional(Type.Number({ description: 'Track, degrees.' })),
  verticalRate: Type.Optional(Type.Number({ description: 'Feet a minute.' })),
  squawk: Type.Optional(Type.String()),
  lastSeenAt: EpochMs,
  isInteresting: Type.Boolean({
    description: 'A bomber, early-warning, reconnaissance or drone type, or an emergency.',
  }),
  note: Type.Optional(Type.String()),
  source: Type.String(),
});
export type MilitaryFlight = Static<typeof MilitaryFlight>;

const NOTABLE_TYPE = /_(BOMBER|AWACS|RECONNAISSANCE|DRONE)$/;
const EMERGENCIES = new Map([
  ['7500', 'Squawking 7500: unlawful interference.'],
  ['7600', 'Squawking 7600: radio failure.'],
  ['7700', 'Squawking 7700: emergency.'],
]);

export function toMilitaryFlight(aircraft: Aircraft): MilitaryFlight {
  const { typeByModel, operatorByCallsign, addressBlocks } = aircraftIdentities.data;
  const { hex, callsign, model, squawk } = aircraft;
  const operatorCountry = addressBlocks.find(({ first, last }) => hex >= first && hex <= last)?.country;
  const prefix = callsign?.match(/^[A-Z]+/)?.[0];
  const aircraftType = (model && typeByModel.get(model)) || 'MILITARY_AIRCRAFT_TYPE_UNKNOWN';
  const note = EMERGENCIES.get(squawk ?? '');
  return {
    id: hex,
    hexCode: hex,
    callsign,
    registration: aircraft.registration,
    aircraftModel: model,
    aircraftType,
    operator: operatorByCallsign.get(`${operatorCountry} ${prefix}`) ?? 'MILITARY_OPERATOR_OTHER',
    operatorCountry,
    location: aircraft.location,
    overCountry: aircraft.over,
    onGround: aircraft.onGround,
    altitude: aircraft.altitudeFt,
    speed: aircraft.speedKt,
    heading: aircraft.trackDeg,
    verticalRate: aircraft.climbFtPerMin,
    squawk,
    lastSeenAt: aircraft.seenAt,
    isInteresting: NOTABLE_TYPE.test(aircraftType) || note !== undefined,
    note,
    source: 'adsb.lol',
  };
}

export function notableFirst(a: MilitaryFlight, b: MilitaryFlight): number {
  return Number(b.isInteresting) - Number(a.isInteresting) || Number(a.onGround) - Number(b.onGround);
}
