import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, soleDocument } from '../../../../core/dataset/document.ts';
import { RawRows } from '../../../../core/dataset/rows.ts';
import { Latitude, Longitude, Maybe, NonBlank } from '../../../../core/schema.ts';
import { requireTime } from '../../../../formats/date-cells.ts';
import { readJson } from '../../../../formats/documents.ts';
import { round } from '../../../../lib/numbers.ts';
import { cleanText, optionalText, quote } from '../../../../lib/text/text.ts';
import { HOUR, MINUTE } from '../../../../lib/time/time.ts';
import { bfsOdl } from '../../../../providers/bfs-odl.ts';
import { liveStations, Station, withOwnHistory } from '../../model/radiation/station.ts';

const QUERY = 'service=WFS&request=GetFeature&typeName=opendata:odlinfo_odl_1h_latest&outputFormat=application/json';
const RUNNING = 1;

const Feature = Type.Object({
  geometry: Maybe(Type.Object({ coordinates: Type.Tuple([Longitude, Latitude]) })),
  properties: Type.Object({
    id: NonBlank,
    name: Maybe(Type.String()),
    site_status: Type.Integer(),
    end_measure: Maybe(Type.String()),
    /** Null for an hour without a reading. */
    value: Type.Unknown(),
    unit: Maybe(Type.String()),
  }),
});

/** Stations that are broken or on test have no reading to trust. */
function toStation(document: Document, { geometry, properties }: Static<typeof Feature>): Station | undefined {
  const { id, name, site_status, end_measure, value, unit } = properties;
  if (site_status !== RUNNING || value === null || value === 0) return undefined;
  if (!geometry || typeof value !== 'number' || value < 0) throw new Error('it has no position or no value');
  if (unit !== 'µSv/h') throw new Error(`its value is in ${quote(unit)}, not in µSv/h`);
  const [longitude, latitude] = geometry.coordinates;
  return {
    id: `bfs:${cleanText(id, 40)}`,
    locationName: optionalText(name, 80),
    countryCode: 'DE',
    location: { latitude, longitude },
    observedAt: requireTime(document, end_measure ?? ''),
    value: round(value * 1000, 1),
    reportedValue: value,
    reportedUnit: unit,
  };
}

export const bfsStations = defineSource({
  id: 'bfs-odl',
  covers: 'About 1,700 official radiation stations in Germany, which report in µSv/h.',
  provider: bfsOdl,
  proof: { level: 'real', note: 'Seven running stations of a reply of 29 September 2026, from thorin-eifel/maps.' },
  domain: 'hazards',
  schema: Type.Array(Station),
  every: 30 * MINUTE,
  maxFetchAge: 2 * HOUR,
  maxContentAge: 6 * HOUR,
  health: { minRows: 500, maxShrink: 0.5 },

  fetch: async ({ download }) => [
    await download({ name: 'latest.json', url: `https://www.imis.bfs.de/ogc/opendata/ows?${QUERY}` }),
  ],

  parse(documents, { previous, rows }) {
    const document = soleDocument(documents);
    const { features } = readJson(document, Type.Object({ features: RawRows }));
    const current = rows.read(document, features, {
      from: Feature,
      key: ({ properties }) => properties.id,
      read: (feature) => toStation(document, feature),
      datedBy: ({ observedAt }) => observedAt,
    });
    return liveStations(withOwnHistory(current, previous), previous);
  },

  countRows: (stations) => stations.length,
});
