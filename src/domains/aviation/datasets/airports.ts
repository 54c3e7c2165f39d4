import { defineBundled } from '../../../core/dataset/dataset.ts';
import type { Point } from '../../../lib/geo/geo.ts';
import { lazily } from '../../../lib/memo.ts';

const MIDDLE_EAST_AND_NORTH_AFRICA = 'AE BH DZ EG IL IQ IR JO KW LB LY MA OM PS QA SA SY TN TR YE'.split(' ');
const REGION_BY_CONTINENT: Readonly<Record<string, string>> = {
  NA: 'AMERICAS',
  SA: 'AMERICAS',
  EU: 'EUROPE',
  AS: 'APAC',
  OC: 'APAC',
  AF: 'AFRICA',
};

export interface Airport {
  readonly iata: string;
  readonly icao: string;
  readonly name: string;
  readonly city: string;
  readonly country: string;
  readonly region: string;
  readonly location: Point;
}

function toAirport([iata, row]: [string, string]): Airport {
  const [icao = '', country = '', continent = '', latitude, longitude, city = '', name = ''] = row.split('|');
  const region = MIDDLE_EAST_AND_NORTH_AFRICA.includes(country)
    ? 'MENA'
    : (REGION_BY_CONTINENT[continent] ?? 'UNSPECIFIED');
  return {
    iata,
    icao,
    name,
    city,
    country,
    region: `AIRPORT_REGION_${region}`,
    location: { latitude: Number(latitude), longitude: Number(longitude) },
  };
}

export const airports = defineBundled({
  id: 'airports',
  citation: 'OurAirports (public domain), April 2023: large airports, and medium ones in the United States.',
  compiledOn: '2026-12-25',
  data: lazily((): readonly Airport[] => Object.entries<string>(require('./airports.json')).map(toAirport)),
});

/** By IATA or ICAO code, in upper case. */
export function findAirport(code: string): Airport | undefined {
  return airports.data().find(({ iata, icao }) => iata === code || icao === code);
}

/** Where the FAA runs the airports' traffic. */
export const FAA_COUNTRIES = ['US', 'PR', 'VI', 'GU'];

/**
 * A code for `findAirport`, from one of the FAA's ids. They are mostly IATA codes too, but its HND is Henderson in Nevada,
 * not Tokyo Haneda. The FAA also reports on Canada's airports.
 */
export function codeOfFaaId(id: string): string {
  const icao = `K${id}`;
  const namesake = findAirport(id);
  const isAbroad = namesake?.iata === id && ![...FAA_COUNTRIES, 'CA'].includes(namesake.country);
  return findAirport(icao)?.iata ?? (isAbroad ? icao : id);
}
