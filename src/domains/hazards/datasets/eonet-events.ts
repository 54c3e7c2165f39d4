import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { conforming, type OptionalField, RawRows } from '../../../core/dataset/rows.ts';
import { Latitude, Longitude, Maybe, NonBlank } from '../../../core/schema.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryAt } from '../../../lib/geo/borders.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text/text.ts';
import { DAY, HOUR, newest, parseIso } from '../../../lib/time/time.ts';
import { eonet } from '../../../providers/nasa-eonet.ts';
import { eventRecord, NaturalEvent, STORMS, stormCategory } from '../model/natural-event.ts';

const TRACK_POINTS = 12;
const PLANNED_BURN = /\b(prescribed|rx)\b/i;
const STORM_TITLE = /^(.*\b(?:typhoon|hurricane|cyclone|storm|depression)) (\S.*)$/i;

const Text = Maybe(Type.String());
/** Only points: the corners of a polygon are latitude first in some categories, and longitude first in others. */
const Observation = Type.Object({
  date: Text,
  coordinates: Maybe(Type.Tuple([Longitude, Latitude])),
  magnitudeValue: Maybe(Type.Number({ minimum: 0 })),
  magnitudeUnit: Text,
});
const Event = Type.Object({
  id: NonBlank,
  title: Text,
  description: Text,
  link: Text,
  closed: Text,
  categories: Maybe(Type.Array(Type.Object({ id: Text, title: Text }))),
  sources: Maybe(Type.Array(Type.Object({ id: Text, url: Text }))),
  geometry: RawRows,
});
type Event = Static<typeof Event>;

interface Fix {
  readonly lat: number;
  readonly lon: number;
  readonly timestamp: number;
  readonly value: number | undefined;
  readonly unit: string | undefined;
}

function toFix(observation: unknown, now: number): Fix {
  const { date, coordinates, magnitudeValue, magnitudeUnit } = conforming(Observation, observation);
  const timestamp = pastTime(date, now);
  if (!coordinates || timestamp === undefined) throw new Error('it is not a dated point');
  const [lon, lat] = coordinates;
  return { lat, lon, timestamp, value: magnitudeValue ?? undefined, unit: optionalText(magnitudeUnit, 20) };
}

function stormFields(title: string, fixes: readonly Fix[]): Partial<NaturalEvent> {
  const knotsOf = (fix?: Fix): number | undefined =>
    fix?.unit === 'kts' && fix.value !== undefined ? Math.round(fix.value) : undefined;
  const windKt = knotsOf(fixes.at(-1));
  return {
    stormName: title.match(STORM_TITLE)?.[2],
    windKt,
    stormCategory: windKt === undefined ? undefined : stormCategory(windKt),
    pastTrack: fixes
      .slice(-TRACK_POINTS)
      .map((fix) => ({ lat: fix.lat, lon: fix.lon, timestamp: fix.timestamp, windKt: knotsOf(fix) })),
  };
}

/** A cyclone is known by its title too. */
function kindOf({ categories, title }: Event): Pick<NaturalEvent, 'category' | 'categoryTitle'> {
  const category = optionalText(categories?.[0]?.id, 50);
  if (category) return { category, categoryTitle: optionalText(categories?.[0]?.title, 50) ?? category };
  if (STORM_TITLE.test(title ?? '')) return STORMS;
  throw new Error('it has no category');
}

function toEvent(event: Event, now: number, optional: OptionalField): NaturalEvent {
  const fixes = distinct(event.geometry.map((one) => optional('geometry', () => toFix(one, now))));
  fixes.sort((a, b) => a.timestamp - b.timestamp);
  const [first, last] = [fixes[0], fixes.at(-1)];
  if (!first || !last) throw new Error('it has no dated point');
  const [id, kind] = [cleanText(event.id, 100), kindOf(event)];
  const title = optionalText(event.title, 200) ?? `${kind.categoryTitle}: ${id}`;
  return {
    id,
    title,
    description: optionalText(event.description, 300),
    ...kind,
    lat: last.lat,
    lon: last.lon,
    countryCodes: distinct([countryAt({ latitude: last.lat, longitude: last.lon })]),
    date: last.timestamp,
    startedAt: first.timestamp,
    closed: parseIso(event.closed ?? '') !== undefined,
    magnitude: last.value,
    magnitudeUnit: last.unit,
    sourceName: eonet.name,
    sourceUrl: webUrl(event.sources?.[0]?.url) ?? webUrl(event.link),
    ...(kind.category === STORMS.category && stormFields(title, fixes)),
  };
}

/** EONET relays GDACS's floods and fires under ids of its own, so each would be listed twice. */
function isCopyOfGdacs({ sources }: Event): boolean {
  return sources?.[0] !== undefined && sources.every(({ id }) => id === 'GDACS');
}

/** EONET files controlled burns under wildfires. */
export function isPlannedBurn({ category, title }: NaturalEvent): boolean {
  return category === 'wildfires' && PLANNED_BURN.test(title);
}

export const eonetEvents = defineSource({
  id: 'nasa-eonet',
  covers: "Open events of 30 days, without planned burns, copies of GDACS's alerts and events that have no point.",
  provider: eonet,
  proof: { level: 'real', note: '43 events of a reply of November 2025, from pratik152IT/liver-alerts-for-disasters.' },
  domain: 'hazards',
  schema: Type.Array(NaturalEvent),
  every: HOUR,
  maxFetchAge: 6 * HOUR,
  // Its icebergs alone are updated weekly.
  maxContentAge: 10 * DAY,
  health: { minRows: 1, maxShrink: 0.8, datesMayRegress: true },

  // Without `days` it sends thousands of wildfires that nobody closed.
  fetch: async ({ download }) => [
    await download({ name: 'events.json', url: 'https://eonet.gsfc.nasa.gov/api/v3/events?status=open&days=30' }),
  ],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const events = rows.read(document, readJson(document, Type.Object({ events: RawRows })).events, {
      from: Event,
      key: ({ id }) => id,
      read: (event, optional) => (isCopyOfGdacs(event) ? undefined : toEvent(event, now, optional)),
      to: NaturalEvent,
    });
    return { data: events, observedAt: newest(events.map(({ date }) => date)) };
  },

  countRows: (events) => events.length,
  records: (events) => events.filter((event) => !isPlannedBurn(event)).map(eventRecord),
});
