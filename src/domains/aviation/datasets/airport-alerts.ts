import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { Choice, CountryCode, EpochMs, Location } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import { compareText } from '../../../lib/text/text.ts';
import { type AirportEvent, EVENT_TYPES, SEVERITIES } from '../model/airport-event.ts';
import { airports, FAA_COUNTRIES, findAirport } from './airports.ts';
import { faaDelays } from './faa-delays.ts';
import { notamClosures } from './notam-closures.ts';

const SEVERITY_NAMES = SEVERITIES.map((severity) => `FLIGHT_DELAY_SEVERITY_${severity}`);

export const AirportAlert = Type.Object({
  id: Type.String({ minLength: 1 }),
  iata: Type.String(),
  icao: Type.Optional(Type.String()),
  name: Type.Optional(Type.String()),
  city: Type.Optional(Type.String()),
  country: Type.String(),
  countryCode: CountryCode,
  region: Type.String(),
  location: Type.Optional(Location),
  severity: Choice(SEVERITY_NAMES, {
    description: 'UNKNOWN without a delayType: not closed, but we have no source for its delays.',
  }),
  delayType: Type.Optional(
    Choice(
      EVENT_TYPES.map((type) => `FLIGHT_DELAY_TYPE_${type}`),
      { description: 'Set only if it is disrupted.' },
    ),
  ),
  avgDelayMinutes: Type.Optional(Type.Integer()),
  maxDelayMinutes: Type.Optional(Type.Integer()),
  reason: Type.Optional(Type.String()),
  source: Choice(['FLIGHT_DELAY_SOURCE_FAA', 'FLIGHT_DELAY_SOURCE_NOTAM']),
  updatedAt: EpochMs,
});
export type AirportAlert = Static<typeof AirportAlert>;

/** An event, or the word that a provider has none for an airport. */
interface Finding extends AirportEvent {
  readonly source: 'FAA' | 'NOTAM';
  readonly updatedAt: number;
}

function toAlert(iata: string, findings: readonly Finding[]): AirportAlert {
  const rank = ({ type, severity }: Finding): number => (type ? SEVERITIES.indexOf(severity) : SEVERITIES.length);
  const ordered = findings.toSorted((a, b) => rank(a) - rank(b));
  const { type, severity, avgDelayMinutes, maxDelayMinutes, source, updatedAt } = ordered[0] as Finding;
  const { country = 'US', region = 'AIRPORT_REGION_AMERICAS', icao, name, city, location } = findAirport(iata) ?? {};
  return {
    id: iata,
    iata,
    icao,
    name,
    city,
    country: countryName(country),
    countryCode: country,
    region,
    location,
    severity: `FLIGHT_DELAY_SEVERITY_${type || source === 'FAA' ? severity : 'UNKNOWN'}`,
    delayType: type && `FLIGHT_DELAY_TYPE_${type}`,
    avgDelayMinutes,
    maxDelayMinutes,
    reason: distinct(ordered.map(({ reason }) => reason || undefined)).join(' | ') || undefined,
    source: `FLIGHT_DELAY_SOURCE_${source}`,
    updatedAt,
  };
}

/** One row for each airport that a readable source watches, the worst first. */
export const airportAlerts = defineDerived({
  id: 'airport-alerts',
  inputs: { airports, faa: faaDelays, notams: notamClosures },
  derive({ faa, notams }): AirportAlert[] {
    const quiet = (airport: string): AirportEvent => ({ airport, severity: 'NORMAL', reason: '' });
    const domestic = airports.data().filter(({ country }) => FAA_COUNTRIES.includes(country));
    const findings: Finding[] = [
      ...(faa.ok
        ? [...faa.data.events, ...domestic.map(({ iata }) => quiet(iata))].map((event) => ({
            ...event,
            source: 'FAA' as const,
            updatedAt: faa.data.updatedAt,
          }))
        : []),
      ...rowsOf(notams).flatMap(({ icao, events, checkedAt }) =>
        [...events, quiet(icao)].map((event) => ({ ...event, source: 'NOTAM' as const, updatedAt: checkedAt })),
      ),
    ];
    const byAirport = Map.groupBy(findings, ({ airport }) => findAirport(airport)?.iata ?? airport);
    const rank = ({ severity, delayType }: AirportAlert): number =>
      SEVERITY_NAMES.indexOf(severity) + (delayType ? 0 : 1);
    return [...byAirport]
      .map(([iata, found]) => toAlert(iata, found))
      .sort((a, b) => rank(a) - rank(b) || compareText(a.iata, b.iata));
  },
});
