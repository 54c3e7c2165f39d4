import { defineDerived } from '../../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../../core/dataset/reading.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import type { NaturalEvent } from '../../../hazards/index.ts';
import { naturalEvents } from '../../../hazards/index.ts';
import type { Disaster } from '../../model/disaster.ts';
import { reliefDisasters } from './relief-disasters.ts';

const TYPES = new Map<string, Disaster['type']>([
  ['floods', 'flood'],
  ['severeStorms', 'storm'],
  ['drought', 'drought'],
  ['wildfires', 'wildfire'],
  ['tempExtremes', 'extreme-temperature'],
]);

function toDisaster(event: NaturalEvent): Disaster[] {
  const type = event.stormName ? 'cyclone' : TYPES.get(event.category);
  if (!type) return [];
  const { id, title, closed, alertLevel, countryCodes, lat, lon, startedAt, sourceName, sourceUrl } = event;
  return [
    {
      id,
      name: title,
      type,
      status: closed ? 'past' : 'ongoing',
      severity: alertLevel,
      country: countryCodes[0] && countryName(countryCodes[0]),
      countryCode: countryCodes[0],
      countryCodes,
      lat,
      lng: lon,
      startedAt,
      source: sourceName,
      sourceUrl,
    },
  ];
}

/** The newest first. */
export const climateDisasters = defineDerived({
  id: 'climate-disasters',
  inputs: { events: naturalEvents, relief: reliefDisasters },
  derive: ({ events, relief }): Disaster[] =>
    [...rowsOf(events).flatMap(toDisaster), ...rowsOf(relief)].sort((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0)),
});
