import { type TSchema, Type } from '@sinclair/typebox';
import { defineSource, type Fetcher } from '../../../core/dataset.ts';
import { requireTime } from '../../../core/dated.ts';
import { type Document, readJson, readText } from '../../../core/document.ts';
import { downloadPages } from '../../../core/download-pages.ts';
import { firstMismatch, Location, Maybe } from '../../../core/schema.ts';
import { countryAt } from '../../../lib/borders.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText, formatCount } from '../../../lib/text.ts';
import { DAY, HOUR, newest, toIso } from '../../../lib/time.ts';
import { openAq } from '../../../providers/openaq.ts';
import { AirReading } from './air-reading.ts';

const PAGE_SIZE = 1000;
const MAX_PAGES = 50;
/** "Latest" includes sensors that died years ago. */
const WINDOW = 6 * HOUR;
/** µg/m³. Faulty sensors send codes such as 9999. */
const HIGHEST_CREDIBLE = 2000;
const KEPT_PER_COUNTRY = 50;

const Page = <S extends TSchema>(row: S) => Type.Object({ results: Type.Array(row) });
const AnyPage = Page(Type.Unknown());
const SitePage = Page(
  Type.Object({
    id: Type.Integer(),
    name: Maybe(Type.String()),
    locality: Maybe(Type.String()),
    isMonitor: Type.Boolean(),
    provider: Type.Object({ name: Type.String() }),
  }),
);
const ReadingPage = Page(
  Type.Object({
    datetime: Type.Object({ utc: Type.String() }),
    value: Maybe(Type.Number()),
    coordinates: Maybe(Type.Object({ latitude: Maybe(Type.Number()), longitude: Maybe(Type.Number()) })),
    locationsId: Type.Integer(),
  }),
);

function downloadAll(fetcher: Fetcher, name: string, path: string): Promise<Document[]> {
  return downloadPages(fetcher, {
    maxPages: MAX_PAGES,
    request: (page) => ({
      name: `${name}-${page}.json`,
      url: `https://api.openaq.org/v3/${path}&limit=${PAGE_SIZE}&page=${page}`,
      headers: { 'x-api-key': fetcher.keys.OPENAQ_API_KEY ?? '' },
    }),
    nextCursor: (document) => (readJson(document, AnyPage).results.length < PAGE_SIZE ? undefined : document.name),
  });
}

const cutShort = (rows: readonly unknown[]): string | undefined =>
  rows.length >= MAX_PAGES * PAGE_SIZE ? `Only the first ${formatCount(rows.length)} rows were read.` : undefined;

/** By station id. Readings have no names of their own. */
export const openAqSites = defineSource({
  id: 'openaq/sites',
  provider: openAq,
  domain: 'health',
  schema: Type.Record(
    Type.String(),
    Type.Object({ name: Type.String(), operator: Type.String(), isMonitor: Type.Boolean() }),
  ),
  every: DAY,
  maxFetchAge: 7 * DAY,
  health: { minRows: 1000, maxShrink: 0.3 },
  claims: (document) => readText(document).includes('"isMonitor"'),

  fetch: (context) => downloadAll(context, 'locations', 'locations?parameters_id=2'),

  parse(documents) {
    const rows = documents.flatMap((document) => readJson(document, SitePage).results);
    const sites = rows.map(
      ({ id, name, locality, provider, isMonitor }) =>
        [
          id,
          { name: cleanText(locality || name || '', 80), operator: cleanText(provider.name, 80), isMonitor },
        ] as const,
    );
    return { data: Object.fromEntries(sites), observedAt: undefined, missing: cutShort(rows) };
  },

  countRows: (sites) => Object.keys(sites).length,
});

export const openAqReadings = defineSource({
  id: 'openaq/readings',
  provider: openAq,
  domain: 'health',
  schema: Type.Array(Type.Object({ siteId: Type.Integer(), ...AirReading.properties })),
  every: HOUR,
  maxFetchAge: 3 * HOUR,
  maxContentAge: WINDOW,
  health: { minRows: 100, maxShrink: 0.7, datesMayRegress: true },
  claims: (document) => readText(document).includes('"locationsId"'),

  fetch: (context) => downloadAll(context, 'latest', `parameters/2/latest?datetime_min=${toIso(context.now - WINDOW)}`),

  parse(documents, { now }) {
    const rows = documents.flatMap((document) =>
      readJson(document, ReadingPage).results.map((row) => ({ ...row, time: requireTime(document, row.datetime.utc) })),
    );
    const sound = rows.flatMap(({ locationsId, value, coordinates, time }) => {
      if (typeof value !== 'number' || value < 0 || value > HIGHEST_CREDIBLE || time > now + HOUR) return [];
      if (firstMismatch(Location, coordinates)) return [];
      const [lat, lng] = [Number(coordinates?.latitude), Number(coordinates?.longitude)];
      return { siteId: locationsId, lat, lng, pm25: round(value, 2), measured_at: time };
    });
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
      missing: cutShort(rows),
      note:
        data.length < stations.length
          ? `Only the ${KEPT_PER_COUNTRY} worst stations of a country are kept.`
          : undefined,
    };
  },

  countRows: (stations) => stations.length,
});
