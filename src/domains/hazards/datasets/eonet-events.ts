import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readJson, soleDocument } from '../../../core/document.ts';
import { Maybe } from '../../../core/schema.ts';
import { countryAt } from '../../../lib/borders.ts';
import { distinct } from '../../../lib/collections.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text.ts';
import { DAY, HOUR, newest, parseIso } from '../../../lib/time.ts';
import { eonet } from '../../../providers/nasa-eonet.ts';
import { eventRecord, NaturalEvent, STORMS, stormCategory } from '../natural-event.ts';

const TRACK_POINTS = 12;
const PLANNED_BURN = /\b(prescribed|rx)\b/i;
const STORM_TITLE = /^(.*\b(?:typhoon|hurricane|cyclone|storm|depression)) (\S.*)$/i;

const Observation = Type.Object({
  date: Type.String(),
  type: Type.String(),
  coordinates: Type.Array(Type.Unknown()),
  magnitudeValue: Maybe(Type.Number()),
  magnitudeUnit: Maybe(Type.String()),
});
const Event = Type.Object({
  id: Type.String(),
  title: Type.String(),
  description: Maybe(Type.String()),
  link: Maybe(Type.String()),
  closed: Maybe(Type.String()),
  categories: Type.Array(Type.Object({ id: Type.String(), title: Type.String() })),
  sources: Type.Array(Type.Object({ id: Maybe(Type.String()), url: Maybe(Type.String()) })),
  geometry: Type.Array(Observation),
});

interface Fix {
  readonly lat: number;
  readonly lon: number;
  readonly timestamp: number;
  readonly value: number | undefined;
  readonly unit: string | undefined;
}

/** Only points: the corners of a polygon are latitude first in some categories, and longitude first in others. */
function toFix({
  date,
  type,
  coordinates: [lon, lat],
  magnitudeValue,
  magnitudeUnit,
}: Static<typeof Observation>): Fix | undefined {
  const timestamp = parseIso(date);
  if (type !== 'Point' || typeof lat !== 'number' || typeof lon !== 'number' || timestamp === undefined)
    return undefined;
  return {
    lat,
    lon,
    timestamp,
    value: magnitudeValue ?? undefined,
    unit: optionalText(magnitudeUnit, 20),
  };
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

function toEvent(event: Static<typeof Event>): NaturalEvent | undefined {
  const fixes = distinct(event.geometry.map(toFix)).sort((a, b) => a.timestamp - b.timestamp);
  const [first, last, category] = [fixes[0], fixes.at(-1), event.categories[0]];
  if (!first || !last || !category) return undefined;
  const title = cleanText(event.title, 200);
  return {
    id: cleanText(event.id, 100),
    title,
    description: optionalText(event.description, 300),
    category: cleanText(category.id, 50),
    categoryTitle: cleanText(category.title, 50),
    lat: last.lat,
    lon: last.lon,
    countryCodes: distinct([countryAt({ latitude: last.lat, longitude: last.lon })]),
    date: last.timestamp,
    startedAt: first.timestamp,
    closed: Boolean(event.closed),
    magnitude: last.value,
    magnitudeUnit: last.unit,
    sourceName: eonet.name,
    sourceUrl: webUrl(event.sources[0]?.url) ?? webUrl(event.link),
    ...(category.id === STORMS.category && stormFields(title, fixes)),
  };
}

/** EONET relays GDACS's floods and fires under ids of its own, so each would be listed twice. */
function isCopyOfGdacs({ sources }: Static<typeof Event>): boolean {
  return sources.length > 0 && sources.every(({ id }) => id === 'GDACS');
}

/** EONET files controlled burns under wildfires. */
export function isPlannedBurn({ category, title }: NaturalEvent): boolean {
  return category === 'wildfires' && PLANNED_BURN.test(title);
}

export const eonetEvents = defineSource({
  id: 'nasa-eonet',
  provider: eonet,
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

  parse(documents, { now }) {
    const reply = readJson(soleDocument(documents), Type.Object({ events: Type.Array(Event) }));
    const own = reply.events.filter((event) => !isCopyOfGdacs(event));
    const events = distinct(own.map(toEvent));
    const unplaced = own.length - events.length;
    const dates = events.map(({ date }) => date);
    return {
      data: events,
      // The reply has no date of its own, and one misdated event must not get all the others rejected.
      observedAt: newest(dates.filter((date) => date <= now)) ?? newest(dates),
      missing: unplaced > 0 ? `${unplaced} events have no dated point, and are left out.` : undefined,
    };
  },

  countRows: (events) => events.length,
  records: (events) => events.filter((event) => !isPlannedBurn(event)).map(eventRecord),
});
