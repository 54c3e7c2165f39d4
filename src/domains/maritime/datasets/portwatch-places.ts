import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../../core/dataset/dataset.ts';
import type { Document } from '../../../core/dataset/document.ts';
import { CountryCode, Latitude, Longitude, Maybe } from '../../../core/schema.ts';
import { readText } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/geo/countries.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText, optionalText } from '../../../lib/text/text.ts';
import { DAY } from '../../../lib/time/time.ts';
import { downloadLayer, PortId, portWatch, readLayer } from '../../../providers/imf-portwatch.ts';

const Row = Type.Object({
  portid: PortId,
  portname: Maybe(Type.String()),
  fullname: Maybe(Type.String()),
  ISO3: Maybe(Type.String()),
  lat: Type.Number(),
  lon: Type.Number(),
  vessel_count_tanker: Maybe(Type.Number({ minimum: 0 })),
  industry_top1: Maybe(Type.String()),
  industry_top2: Maybe(Type.String()),
  industry_top3: Maybe(Type.String()),
  share_country_maritime_import: Maybe(Type.Number({ minimum: 0 })),
  share_country_maritime_export: Maybe(Type.Number({ minimum: 0 })),
});

export const Place = Type.Object({
  portId: Type.String(),
  portName: Type.String(),
  fullName: Type.Optional(Type.String()),
  country: Type.Optional(CountryCode),
  lat: Latitude,
  lon: Longitude,
  vesselCountTanker: Type.Optional(Type.Number()),
  shareMaritimeImport: Type.Optional(Type.Number({ description: "Percent of its country's." })),
  shareMaritimeExport: Type.Optional(Type.Number({ description: "Percent of its country's." })),
  industries: Type.Array(Type.String()),
});
export type Place = Static<typeof Place>;

function toPlace(row: Static<typeof Row>): Place {
  return {
    portId: cleanText(row.portid, 30),
    portName: cleanText(row.portname || row.fullname || row.portid, 80),
    fullName: optionalText(row.fullname, 120),
    country: countryCode(row.ISO3 ?? ''),
    lat: round(row.lat, 3),
    lon: round(row.lon, 3),
    vesselCountTanker: row.vessel_count_tanker ?? undefined,
    shareMaritimeImport: row.share_country_maritime_import ?? undefined,
    shareMaritimeExport: row.share_country_maritime_export ?? undefined,
    industries: distinct([row.industry_top1, row.industry_top2, row.industry_top3]).map((name) => cleanText(name, 80)),
  };
}

function kindOf(document: Document): 'chokepoints' | 'ports' | undefined {
  const text = readText(document);
  if (!text.includes('"vessel_count_tanker"')) return undefined;
  return /"chokepoint\d/.test(text) ? 'chokepoints' : 'ports';
}

function placesOf(kind: 'chokepoints' | 'ports', minRows: number): Source<Place[]> {
  return defineSource({
    id: `imf-portwatch/${kind}`,
    provider: portWatch,
    proof: { level: 'partial', note: "This layer in late 2025, as GeoJSON; we ask for ArcGIS's own JSON." },
    domain: 'maritime',
    schema: Type.Array(Place),
    every: 7 * DAY,
    maxFetchAge: 21 * DAY,
    health: { minRows, maxShrink: 0.2 },
    fetch: ({ download }) => downloadLayer(download, kind, `PortWatch_${kind}_database`, '1=1', Row),
    claims: (document) => kindOf(document) === kind,
    parse: (documents, { rows }) => ({
      data: readLayer(documents, rows, { from: Row, key: ({ portid }) => portid, read: toPlace, to: Place }),
      observedAt: undefined,
    }),
    countRows: (places) => places.length,
  });
}

export const chokepointPlaces = placesOf('chokepoints', 13);
export const ports = placesOf('ports', 100);
