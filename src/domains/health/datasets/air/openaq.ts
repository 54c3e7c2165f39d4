import { Type } from '@sinclair/typebox';
import { defineSource, type Fetcher } from '../../../../core/dataset/dataset.ts';
import type { Document } from '../../../../core/dataset/document.ts';
import { downloadPages } from '../../../../core/dataset/download-pages.ts';
import { RawRows } from '../../../../core/dataset/rows.ts';
import { stillFits } from '../../../../core/dataset/stored.ts';
import { Location, Maybe } from '../../../../core/schema.ts';
import { requireTime } from '../../../../formats/date-cells.ts';
import { readJson, readText } from '../../../../formats/documents.ts';
import { distinctBy } from '../../../../lib/collections.ts';
import { countryAt } from '../../../../lib/geo/borders.ts';
import { round } from '../../../../lib/numbers.ts';
import { cleanText, formatCount, optionalText } from '../../../../lib/text/text.ts';
import { DAY, HOUR, newest, toIso } from '../../../../lib/time/time.ts';
import { openAq } from '../../../../providers/openaq.ts';
import { AirReading } from '../../model/air/air-reading.ts';

const PAGE_SIZE = 1000;
const MAX_PAGES = 50;
/** "Latest" includes sensors that died years ago. */
const WINDOW = 6 * HOUR;
/** µg/m³. Faulty sensors send codes such as 9999. */
const HIGHEST_CREDIBLE = 2000;
const KEPT_PER_COUNTRY = 50;

const Page = Type.Object({ results: RawRows });
const Site = Type.Object({
  id: Type.Integer(),
  name: Maybe(Type.String()),
  locality: Maybe(Type.String()),
  isMonitor: Type.Optional(Type.Boolean()),
  provider: Maybe(Type.Object({ name: Type.String() })),
});
const Latest = Type.Object({
  datetime: Type.Object({ utc: Type.String() }),
  value: Type.Number(),
  coordinates: Location,
  locationsId: Type.Integer(),
});

function downloadAll(fetcher: Fetcher, name: string, path: string): Promise<Document[]> {
  return downloadPages(fetcher, {
    maxPages: MAX_PAGES,
    request: (page) => ({
      name: `${name}-${page}.json`,
      url: `https://api.openaq.org/v3/${path}&limit=${PAGE_SIZE}&page=${page}`,
      headers: { 'x-api-key': fetcher.keys.OPENAQ_API_KEY ?? '' },
    }),
    nextCursor: (document) => (readJson(document, Page).results.length < PAGE_SIZE ? undefined : document.name),
  });
}

const cutShort = (pages: readonly Document[]): string | undefined =>
  pages.length >= MAX_PAGES ? `Only the first ${formatCount(pages.length * PAGE_SIZE)} rows were read.` : undefined;

/** By station id. Readings have no names of their own. */
export const openAqSites = defineSource({
  id: 'openaq/sites',
  covers: "The stations' names.",
  provider: openAq,
  proof: { level: 'real', note: "Rio de Janeiro's 28 stations in August 2026, from luchinilato/riolive." },
  domain: 'health',
  schema: Type.Record(
    Type.String(),
    Type.Object({
      name: Type.String(),
      operator: Type.Optional(Type.String()),
      isMonitor: Type.Optional(Type.Boolean()),
    }),
  ),
  upgrades: [stillFits],
  every: DAY,
  maxFetchAge: 7 * DAY,
  health: { minRows: 1000, maxShrink: 0.3 },
  claims: (document) => readText(document).includes('"isMonitor"'),

  fetch: (context) => downloadAll(context, 'locations', 'locations?parameters_id=2'),

  parse(documents, { rows }) {
    const sites = documents.flatMap((document) =>
      rows.read(document, readJson(document, Page).results, {
        from: Site,
        key: ({ id, name }) => name || id,
        read: ({ id, name, locality, provider, isMonitor }) =>
          [
            id,
            { name: cleanText(locality || name || '', 80), operator: optionalText(provider?.name, 80), isMonitor },
          ] as const,
      }),
    );
    return { data: Object.fromEntries(sites), observedAt: undefined, missing: cutShort(documents) };
  },

  countRows: (sites) => Object.keys(sites).length,
});

export const openAqReadings = defineSource({
  id: 'openaq/readings',
  covers:
    'Measured PM2.5 at the 50 worst stations of each country. A reading is dropped if it is negative, above 2,000 µg/m³, or six hours older than the newest.',
  provider: openAq,
  proof: { level: 'partial', note: "The server's reply over OpenAQ's test data, from openaq/openaq-r." },
  domain: 'health',
  schema: Type.Array(Type.Object({ siteId: Type.Integer(), ...AirReading.properties })),
  every: HOUR,
  maxFetchAge: 3 * HOUR,
  maxContentAge: WINDOW,
  health: { minRows: 100, maxShrink: 0.7, datesMayRegress: true },
  claims: (document) => readText(document).includes('"locationsId"'),

  fetch: (context) => downloadAll(context, 'latest', `parameters/2/latest?datetime_min=${toIso(context.now - WINDOW)}`),

  parse(documents, { rows }) {
    const sound = documents.flatMap((document) =>
      rows.read(document, readJson(document, Page).results, {
        from: Latest,
        key: ({ locationsId }) => locationsId,
        read({ locationsId, value, coordinates: { latitude: lat, longitude: lng }, datetime }) {
          if (value < 0 || value > HIGHEST_CREDIBLE) return undefined;
          return {
            siteId: locationsId,
            lat,
            lng,
            pm25: round(value, 2),
            measured_at: requireTime(document, datetime.utc),
          };
        },
        datedBy: ({ measured_at }) => measured_at,
      }),
    );
    const observedAt = newest(sound.map(({ measured_at }) => measured_at));
    const recent = sound.filter(({ measured_at }) => measured_at >= (observedAt ?? 0) - WINDOW);
    const stations = distinctBy(
      recent.sort((a, b) => b.measured_at - a.measured_at),
      ({ siteId }) => String(siteId),
    )
      .map((station) => ({ ...station, country_code: countryAt({ latitude: station.lat, longitude: station.lng }) }))
      .sort((a, b) => b.pm25 - a.pm25);
    const byCountry = Map.groupBy(stations, ({ country_code }) => country_code);
    const data = [...byCountry.values()].flatMap((group) => group.slice(0, KEPT_PER_COUNTRY));
    return {
      data,
      observedAt,
      missing: cutShort(documents),
      note:
        data.length < stations.length
          ? `Only the ${KEPT_PER_COUNTRY} worst stations of a country are kept.`
          : undefined,
    };
  },

  countRows: (stations) => stations.length,
});
