import { type Static, Type } from '@sinclair/typebox';
import { InvalidArguments } from '../../../../core/errors.ts';
import { Choice } from '../../../../core/schema.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { distanceKm } from '../../../../lib/geo/geo.ts';
import { lazily } from '../../../../lib/memo.ts';
import { didYouMean, quote } from '../../../../lib/text/text.ts';
import { placeKey } from './place-key.ts';
import placesFile from './places.tsv' with { type: 'file' };

export const Place = Type.Object(
  {
    name: Type.String(),
    kind: Choice(['city', 'port', 'airport']),
    country: Type.String(),
    latitude: Type.Number(),
    longitude: Type.Number(),
  },
  { description: 'What place was taken to mean. Cities are from GeoNames (CC BY 4.0).' },
);
export type Place = Static<typeof Place>;

interface Candidate {
  readonly place: Place;
  /** A US state's code and name. */
  readonly regions: readonly string[];
  readonly weight: number;
}

/** A name means the largest of its bearers only if that is so many times the next. */
const CLEAR_LEAD = 4;
const SAME_PLACE_KM = 30;
/** Another name of a city counts for less than a city's own. */
const ALIAS_WEIGHT = 0.1;
const KIND_WORDS = { port: /^port of | (sea)?port$/i, airport: /( international| intl\.?)? airport$/i };

/** One place a line, its keys last, each between bars. It is searched as bytes: that is quick, and makes no objects. */
const table = lazily(async () => Buffer.from(await Bun.file(placesFile).arrayBuffer()));

function bearersOf(places: Buffer, key: string): Candidate[] {
  const found: Candidate[] = [];
  const wanted = `|${key}|`;
  for (let at = places.indexOf(wanted); at >= 0; at = places.indexOf(wanted, at + 1)) {
    const line = places.toString('utf8', places.lastIndexOf('\n', at) + 1, places.indexOf('\n', at));
    const [kind, name = '', country = '', regions = '', latitude, longitude, population, keys = ''] = line.split('\t');
    found.push({
      place: { name, kind: kind as Place['kind'], country, latitude: Number(latitude), longitude: Number(longitude) },
      regions: regions.split(','),
      weight: (Number(population) || 1) * (keys.startsWith(wanted) ? 1 : ALIAS_WEIGHT),
    });
  }
  return found;
}

function candidatesFor(places: Buffer, name: string): Candidate[] {
  // Codes are the only keys in capitals. "VAN" is an airport and "Van" a city, but "dxb" can only be a code.
  const byCode = /^\w{3,5}$/.test(name) ? bearersOf(places, name.toUpperCase()) : [];
  if (byCode.length > 0 && name === name.toUpperCase() && name.length === 3) return byCode;
  const byName = bearersOf(places, placeKey(name));
  if (byName.length > 0) return byName;
  const [kind, word] = Object.entries(KIND_WORDS).find(([, pattern]) => pattern.test(name)) ?? [];
  if (!word) return byCode;
  const bare = placeKey(name.replace(word, ''));
  return bearersOf(places, kind === 'airport' ? `${bare}airport` : bare).filter(({ place }) => place.kind === kind);
}

function refusal(description: string): InvalidArguments {
  return new InvalidArguments([{ field: 'place', description }]);
}

function unknown(places: Buffer, typed: string, name: string): InvalidArguments {
  if (name.length > 3 && countryCode(typed))
    return refusal(`${quote(typed)} is a country. Name a place in it, or use get_intel_timeline.`);
  const largeCities = places
    .toString()
    .matchAll(/^city\t([^\t]+)(?:\t[^\t]*){4}\t\d{6,}\t/gm)
    .map(([, city = '']) => city);
  const advice =
    candidatesFor(places, name).length > 0 ? ` There is a ${quote(name)} elsewhere.` : didYouMean(name, largeCities);
  return refusal(
    `${quote(typed)} is not a city, port or airport that we know.${advice} lat and lon work for any place.`,
  );
}

/** Reads a name or a code, with a country or US state after a comma. A name that could well mean two places is refused. */
export async function findPlace(typed: string): Promise<Place> {
  const places = await table();
  const [name = '', ...qualifiers] = typed
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
  const isWithin = ({ place, regions }: Candidate): boolean =>
    countryCode(qualifiers.join(', ')) === place.country ||
    qualifiers.every((qualifier) => countryCode(qualifier) === place.country || regions.includes(placeKey(qualifier)));
  const [best, ...others] = candidatesFor(places, name)
    .filter(isWithin)
    .sort((a, b) => b.weight - a.weight);
  if (!best) throw unknown(places, typed, name);

  const rivals = others.filter(
    ({ place, weight }) => weight * CLEAR_LEAD > best.weight && distanceKm(place, best.place) > SAME_PLACE_KM,
  );
  if (rivals.length === 0) return best.place;
  const choices = [best, ...rivals].slice(0, 5).map(({ place, regions: [state] }) => {
    const where = [place.name, state?.toUpperCase(), place.country].filter(Boolean).join(', ');
    return `${where} (${place.latitude}, ${place.longitude})`;
  });
  throw refusal(
    `${quote(typed)} may be ${choices.join(' or ')}. Add the country or US state after a comma, or give lat and lon.`,
  );
}
