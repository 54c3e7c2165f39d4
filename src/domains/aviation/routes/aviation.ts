import { type Static, Type } from '@sinclair/typebox';
import { CountryArgument, normalised } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { boxArguments, boxFilter } from '../../../core/operation/route-filters.ts';
import { EpochMs, Latitude, Longitude } from '../../../core/schema.ts';
import { round } from '../../../lib/numbers.ts';
import { quote } from '../../../lib/text/text.ts';
import { type Aircraft, METRES_PER_FOOT } from '../../../providers/adsb-lol.ts';
import { AirportAlert, airportAlerts } from '../datasets/airport-alerts.ts';
import { liveAircraft } from '../datasets/live-aircraft.ts';
import { openSkyAircraft } from '../datasets/opensky-aircraft.ts';
import { scanAirspace } from '../model/airspace-scan.ts';
import { narrowingArguments, refuseIf, stopsArgument } from '../model/arguments.ts';
import { fareSearch, NO_FARES } from '../tools/search-flight-prices-by-date.ts';
import { flightSearch, NO_FLIGHTS } from '../tools/search-flights.ts';

const MAX_POSITIONS = 2000;

export const listAirportDelays = defineRoute({
  path: '/api/aviation/v1/list-airport-delays',
  description: 'Every monitored airport, the worst first.',
  access: 'key',
  input: { ...pageArguments(100, 1000), country: Type.Optional(CountryArgument()) },
  output: Type.Object({ alerts: Type.Array(AirportAlert), pagination: Pagination }),
  reads: [airportAlerts],
  run(args, context) {
    const reading = context.read(airportAlerts);
    if (!reading.ok) return undefined;
    const watched = reading.data.filter(({ countryCode }) => countryCode === (args.country ?? countryCode));
    if (watched.length === 0) context.notCovered(airportAlerts, 'No airport there is monitored.');
    const { rows, pagination } = takePage(context, airportAlerts, watched, args);
    return { alerts: rows, pagination };
  },
});

const Position = Type.Object({
  icao24: Type.String(),
  callsign: Type.Optional(Type.String()),
  lat: Latitude,
  lon: Longitude,
  altitudeM: Type.Optional(Type.Number()),
  groundSpeedKts: Type.Optional(Type.Number()),
  trackDeg: Type.Optional(Type.Number()),
  verticalRate: Type.Optional(Type.Number({ description: 'Metres a second.' })),
  onGround: Type.Boolean(),
  observedAt: EpochMs,
});

function toPosition({
  hex,
  callsign,
  location,
  altitudeFt,
  speedKt,
  trackDeg,
  climbFtPerMin,
  onGround,
  seenAt,
}: Aircraft): Static<typeof Position> {
  return {
    icao24: hex,
    callsign,
    lat: location.latitude,
    lon: location.longitude,
    altitudeM: altitudeFt && Math.round(altitudeFt * METRES_PER_FOOT),
    groundSpeedKts: speedKt,
    trackDeg,
    verticalRate: climbFtPerMin && round((climbFtPerMin * METRES_PER_FOOT) / 60, 1),
    onGround,
    observedAt: seenAt,
  };
}

/** It becomes part of a URL. */
const identifier = (description: string, pattern: RegExp) =>
  Type.Optional(
    normalised(Type.String({ description }), (text) =>
      pattern.test(text.trim())
        ? { value: text.trim().toUpperCase() }
        : { problem: `${quote(text)} is not valid. ${description}` },
    ),
  );

export const trackAircraft = defineRoute({
  path: '/api/aviation/v1/track-aircraft',
  description: 'Live positions, by address, by callsign or in a box.',
  access: 'key',
  input: {
    icao24: identifier('Six hexadecimal digits.', /^[0-9a-f]{6}$/i),
    callsign: identifier('Up to eight letters and digits.', /^[0-9a-z]{1,8}$/i),
    ...boxArguments,
  },
  output: Type.Object({
    positions: Type.Array(Position),
    source: Type.String(),
    updatedAt: Type.Optional(EpochMs),
    warnings: Type.Optional(Type.Array(Type.String())),
  }),
  reads: [liveAircraft, openSkyAircraft],
  example: { callsign: 'DMO101' },
  async run(args, context) {
    const { icao24, callsign, sw_lat: south = 0, sw_lon: west = 0, ne_lat: north = 0, ne_lon: east = 0 } = args;
    const isInside = boxFilter(args);
    const positionsOf = (aircraft: readonly Aircraft[]): Static<typeof Position>[] => {
      const matching = aircraft.filter((one) => isInside(one.location) && (!callsign || one.callsign === callsign));
      return context.take(liveAircraft, matching, MAX_POSITIONS).map(toPosition);
    };
    if (icao24 || callsign) {
      const reading = await context.lookUp(liveAircraft, {
        path: icao24 ? `hex/${icao24.toLowerCase()}` : `callsign/${callsign}`,
      });
      return reading.ok
        ? { positions: positionsOf(reading.data), source: 'adsb.lol', updatedAt: reading.observedAt }
        : undefined;
    }
    refuseIf(south === north, 'icao24', 'Give icao24, callsign or a box.');
    const { aircraft, sources, observedAt, warnings } = await scanAirspace(context, { south, west, north, east });
    if (sources.length === 0) return undefined;
    return {
      positions: positionsOf(aircraft),
      source: sources.join(' + '),
      updatedAt: observedAt,
      ...(warnings.length > 0 && { warnings }),
    };
  },
});

export const searchGoogleFlights = defineRoute({
  ...flightSearch,
  path: '/api/aviation/v1/search-google-flights',
  description: 'Itineraries between two airports on a date.',
  access: 'key',
  input: { ...flightSearch.input, ...narrowingArguments },
  whenUnavailable: NO_FLIGHTS,
});

export const searchGoogleDates = defineRoute({
  ...fareSearch,
  path: '/api/aviation/v1/search-google-dates',
  description: 'The lowest recently found fare for each departure date, from Travelpayouts.',
  access: 'key',
  input: { ...fareSearch.input, ...narrowingArguments, max_stops: Type.Optional(stopsArgument) },
  whenUnavailable: NO_FARES,
});
