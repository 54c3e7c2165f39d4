import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type RunContext } from '../../../core/dataset/dataset.ts';
import type { Document } from '../../../core/dataset/document.ts';
import { readParts } from '../../../core/dataset/parts.ts';
import type { Place } from '../../../core/dataset/place-list.ts';
import { RowReader } from '../../../core/dataset/rows.ts';
import { ProviderError } from '../../../core/errors.ts';
import { EpochMs } from '../../../core/schema.ts';
import { readText } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { DAY, HOUR, MINUTE, newest, utcDay } from '../../../lib/time/time.ts';
import { openMeteo, pointsQuery, readGrid, seriesAt } from '../../../providers/open-meteo.ts';
import { Anomaly, anomalyOf, anomalyRecord, severityRank } from '../model/anomalies/anomaly.ts';
import {
  calendarDay,
  isOfNormalPeriod,
  NORMAL_PERIOD,
  Normals,
  normalsOf,
  VARIABLES,
} from '../model/anomalies/normals.ts';
import { climateZones } from '../model/anomalies/zones.ts';

/** Thirty years count as up to 783 of the 10,000 calls that a day allows, so eight zones a day leave room for the rest. */
const BETWEEN_NORMALS = 3 * HOUR;
/** ERA5 runs five days behind, and two weeks count as one call. */
const DAYS_ASKED = 14;
const DAYS_COMPARED = 7;

const ZoneWeather = Type.Object({
  anomalies: Type.Array(Anomaly),
  /** The names of the zones that have no normals yet. */
  waiting: Type.Array(Type.String()),
  /** By position, so that a zone that is moved gets new ones. */
  normals: Type.Record(Type.String(), Normals),
  normalsAskedAt: Type.Optional(EpochMs),
});
type ZoneWeather = Static<typeof ZoneWeather>;

const readWeather = (document: Document, rows: RowReader) => readGrid(document, rows, 'daily', VARIABLES);
const positionOf = ({ latitude, longitude }: Place): string => `${latitude}_${longitude}`;

/** ERA5 alone: by default recent days come from another model, whose bias would read as an anomaly. */
function archiveUrl(zones: readonly Place[], from: string, to: string): string {
  const query = `${pointsQuery(zones)}&start_date=${from}&end_date=${to}&daily=${VARIABLES}&models=era5`;
  return `https://archive-api.open-meteo.com/v1/archive?${query}`;
}

/** The zone whose normals this run asks for, if any. They take turns, so that one that fails holds up no other. */
function zoneDue({ now, previous, list }: RunContext<ZoneWeather>): Place | undefined {
  if (now - (previous?.normalsAskedAt ?? 0) < BETWEEN_NORMALS) return undefined;
  const lacking = list(climateZones).filter((zone) => !previous?.normals[positionOf(zone)]?.[calendarDay(now)]);
  return lacking[Math.floor(now / BETWEEN_NORMALS) % lacking.length];
}

export const zoneWeather = defineSource({
  id: 'open-meteo/anomalies',
  covers:
    'ERA5 weather, about five days behind, at one point for each of the 25 zones that `worldmonitor climate-zones` lists.',
  provider: openMeteo,
  proof: {
    level: 'partial',
    note: 'A reply of October 2023 for one point and another variable, from tpisel/openmeteo.',
  },
  domain: 'climate',
  schema: ZoneWeather,
  every: HOUR,
  maxFetchAge: 6 * HOUR,
  maxContentAge: 12 * DAY,
  health: { minRows: 1, maxShrink: 1, datesMayRegress: true },
  lists: [climateZones],
  claims: (document) => readText(document).includes(VARIABLES[0]),

  async fetch(context) {
    const { download, tryDownload, list, now } = context;
    const recent = await download({
      name: 'recent.json',
      url: archiveUrl(list(climateZones), utcDay(now - DAYS_ASKED * DAY), utcDay(now - DAY)),
    });
    const zone = zoneDue(context);
    if (!zone) return [recent];
    // A run that fails is soon repeated, so it must fail before the costly request.
    readWeather(recent, new RowReader(now));
    const url = archiveUrl([zone], NORMAL_PERIOD.from, NORMAL_PERIOD.to);
    return distinct([
      recent,
      await tryDownload({ name: `normals_${positionOf(zone)}.json`, url, timeoutMs: 2 * MINUTE }),
    ]);
  },

  parse(documents, context) {
    const { list, previous, now, byHand } = context;
    // A bad reply for the normals must not cost the week's figures, nor be asked for again at once.
    const read = (document: Document) => readWeather(document, context.rows);
    const series = (byHand ? documents.map(read) : readParts(documents, read)).flat();
    const histories = series.filter(({ rows }) => rows.some(isOfNormalPeriod));
    const recents = series.filter((cell) => !histories.includes(cell));
    if (recents.length === 0) throw new ProviderError('No readable file holds the recent days.');

    const data: ZoneWeather = { anomalies: [], waiting: [], normals: { ...previous?.normals } };
    const silent: string[] = [];
    for (const zone of list(climateZones)) {
      const history = seriesAt(zone, histories);
      if (history) data.normals[positionOf(zone)] = normalsOf(history.rows);
      const week = seriesAt(zone, recents)?.rows.slice(-DAYS_COMPARED) ?? [];
      const anomaly = anomalyOf(zone, week, data.normals[positionOf(zone)]);
      if (week.length < DAYS_COMPARED) silent.push(zone.name);
      else if (anomaly) data.anomalies.push(anomaly);
      else data.waiting.push(zone.name);
    }
    data.anomalies.sort((a, b) => severityRank(b) - severityRank(a) || Math.abs(b.tempDelta) - Math.abs(a.tempDelta));
    return {
      data: { ...data, normalsAskedAt: !byHand && zoneDue(context) ? now : previous?.normalsAskedAt },
      observedAt: newest(recents.map(({ rows }) => rows.at(-1)?.time)),
      missing: silent.length > 0 ? `No whole week for ${silent.join(', ')}.` : undefined,
      note: data.waiting.length > 0 ? 'Normals are fetched for one zone every three hours.' : undefined,
    };
  },

  countRows: ({ anomalies, waiting }) => anomalies.length + waiting.length,
  recordLimits: { upTo: 'medium' },
  records: ({ anomalies }) => anomalies.filter((anomaly) => severityRank(anomaly) > 0).map(anomalyRecord),
  without: (data, retracted) => ({
    ...data,
    anomalies: data.anomalies.filter((anomaly) => !retracted.has(anomalyRecord(anomaly).key)),
  }),
});
