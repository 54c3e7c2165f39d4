import { type LedgerEntry, type LedgerRecord, SEVERITIES, type Severity } from '../../../../core/dataset/record.ts';
import type { WatchRule } from '../../../../core/ports/watch.ts';
import { distanceKm } from '../../../../lib/geo/geo.ts';
import { lazily } from '../../../../lib/memo.ts';
import { countriesNear } from '../countries-near.ts';
import { phraseTest } from './phrases.ts';

type Area = NonNullable<WatchRule['area']>;

export const isAtLeast = (severity: Severity, least: Severity): boolean =>
  SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(least);

export const countriesIn = ({ lat, lon, radius_km }: Area): string[] =>
  countriesNear([{ latitude: lat, longitude: lon }], radius_km);

/** A record without a point may be inside, if one of its countries is. */
function areaTest(area: Area): (record: LedgerRecord) => boolean {
  const countries = lazily(() => countriesIn(area));
  return (record) =>
    record.location
      ? distanceKm(record.location, { latitude: area.lat, longitude: area.lon }) <= area.radius_km
      : record.countries.some((country) => countries().includes(country));
}

/**
 * All of a rule but its names, domains and countries. A source's first run is not news, unless it is how we learn that
 * a watched name is listed.
 */
export function hitTest({
  severity = 'info',
  area,
  words = [],
  names = [],
}: WatchRule): (entry: LedgerEntry) => boolean {
  const isInArea = area ? areaTest(area) : () => true;
  const hasWords = words.length > 0 ? phraseTest(words) : () => true;
  return ({ record, firstRun }) =>
    (!firstRun || names.length > 0) &&
    isAtLeast(record.severity, severity) &&
    isInArea(record) &&
    [record.title, record.summary].some(hasWords);
}

/** Only a sanctions list can give a hit on a name. */
export function domainsOf({ domains, names }: WatchRule): WatchRule['domains'] {
  return names?.length ? ['sanctions'] : domains;
}
