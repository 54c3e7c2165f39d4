import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import type { OptionalField } from '../../../core/dataset/rows.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readXml } from '../../../formats/documents.ts';
import { parseFeedDate } from '../../../formats/feed-dates.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/geo/countries.ts';
import { parseNumber, round } from '../../../lib/numbers.ts';
import { cleanText, optionalText, quote, webUrl } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE } from '../../../lib/time/time.ts';
import { gdacs } from '../../../providers/gdacs.ts';
import { eventRecord, NaturalEvent, STORMS } from '../model/natural-event.ts';

const CATEGORIES = new Map([
  ['TC', STORMS],
  ['EQ', { category: 'earthquakes', categoryTitle: 'Earthquakes' }],
  ['FL', { category: 'floods', categoryTitle: 'Floods' }],
  ['VO', { category: 'volcanoes', categoryTitle: 'Volcanoes' }],
  ['DR', { category: 'drought', categoryTitle: 'Drought' }],
  ['WF', { category: 'wildfires', categoryTitle: 'Wildfires' }],
]);
const ALERT_LEVELS = ['green', 'orange', 'red'] as const;

const Text = Type.Optional(Type.String());
/** An item says most things twice, and the second copy stands in for a first that cannot be read. */
const Item = Type.Object({
  title: Text,
  description: Text,
  link: Text,
  /** The type and the id, as TC1000643. */
  guid: Type.Optional(Type.Union([Type.String(), Type.Object({ '#text': Text })])),
  'georss:point': Text,
  'geo:Point': Type.Optional(Type.Object({ 'geo:lat': Text, 'geo:long': Text })),
  'gdacs:eventtype': Text,
  'gdacs:eventid': Text,
  'gdacs:eventname': Text,
  'gdacs:alertlevel': Text,
  /** Its path names the alert level. */
  'gdacs:icon': Text,
  'gdacs:iscurrent': Text,
  'gdacs:fromdate': Text,
  'gdacs:dateadded': Text,
  'gdacs:todate': Text,
  'gdacs:iso3': Text,
  'gdacs:country': Text,
  'gdacs:severity': Type.Optional(Type.Union([Type.String(), Type.Object({ '@unit': Text, '@value': Text })])),
});
type Item = Static<typeof Item>;

const Feed = Type.Object({
  rss: Type.Object({
    channel: Type.Object({ pubDate: Type.String(), item: Type.Optional(Type.Unknown()) }),
  }),
});

/** A severity without a unit, as floods and volcanoes have, is a placeholder. */
function magnitudeOf({ 'gdacs:severity': severity }: Item): Pick<NaturalEvent, 'magnitude' | 'magnitudeUnit'> {
  const { '@unit': unit, '@value': text } = typeof severity === 'object' ? severity : {};
  const value = parseNumber(text);
  return unit && value !== undefined ? { magnitude: round(value, 1), magnitudeUnit: cleanText(unit, 20) } : {};
}

function identityOf({ guid, ...item }: Item): string | undefined {
  const copies = [
    typeof guid === 'object' ? guid['#text'] : guid,
    `${item['gdacs:eventtype']?.trim()}${item['gdacs:eventid']?.trim()}`,
  ];
  return copies.map((copy) => copy?.trim().match(/^[A-Z]{2}\d{1,20}$/)?.[0]).find(Boolean);
}

function placeOf({ 'georss:point': pair = '', 'geo:Point': point }: Item): Pick<NaturalEvent, 'lat' | 'lon'> {
  for (const texts of [pair.trim().split(/\s+/), [point?.['geo:lat'], point?.['geo:long']]]) {
    const [lat = Number.NaN, lon = Number.NaN] = texts.map(parseNumber);
    if (Math.abs(lat) <= 90 && Math.abs(lon) <= 180) return { lat, lon };
  }
  throw new Error(`${quote(pair)} is not a position`);
}

function levelOf(item: Item): NonNullable<NaturalEvent['alertLevel']> {
  const copies = [item['gdacs:alertlevel'], item['gdacs:icon']?.split('/').at(-2), item.title?.split(' ')[0]];
  const level = copies.map((copy) => ALERT_LEVELS.find((name) => name === copy?.trim().toLowerCase())).find(Boolean);
  if (!level) throw new Error('it has no alert level');
  return level;
}

function toEvent(item: Item, publishedAt: number, optional: OptionalField): NaturalEvent {
  const identity = identityOf(item);
  if (!identity) throw new Error('it has no event type and id');
  const type = identity.slice(0, 2);
  const kind = CATEGORIES.get(type) ?? { category: 'other', categoryTitle: type };
  const past = (name: 'fromdate' | 'dateadded' | 'todate'): number | undefined =>
    optional(name, () => pastTime(item[`gdacs:${name}`], publishedAt, parseFeedDate));
  const startedAt = past('fromdate') ?? past('dateadded') ?? past('todate');
  if (startedAt === undefined) throw new Error('it has no date in the past');
  const endsAt = parseFeedDate(item['gdacs:todate']);
  return {
    id: `gdacs-${identity}`,
    title: optionalText(item.title, 200) ?? `${kind.categoryTitle}: GDACS alert ${identity}`,
    description: optionalText(item.description, 300),
    ...kind,
    ...placeOf(item),
    countryCodes: distinct([item['gdacs:iso3'] ?? '', ...(item['gdacs:country'] ?? '').split(',')].map(countryCode)),
    // An event that is still going on may be given an end in the future.
    date: endsAt === undefined ? startedAt : Math.min(endsAt, publishedAt),
    startedAt,
    closed: item['gdacs:iscurrent']?.trim().toLowerCase() === 'false',
    // A cyclone's value is the peak of its whole life, so it is not given as windKt.
    ...magnitudeOf(item),
    alertLevel: optional('alertlevel', () => levelOf(item)),
    sourceName: gdacs.name,
    sourceUrl: webUrl(item.link),
    stormName: type === 'TC' ? optionalText(item['gdacs:eventname']?.replace(/-\d\d\s*$/, ''), 50) : undefined,
  };
}

export const gdacsAlerts = defineSource({
  id: 'gdacs',
  covers:
    "Alerts for cyclones, floods, droughts, earthquakes, volcanoes and fires. Its wind speed is the peak of a storm's life, so it is given only as `magnitude`.",
  provider: gdacs,
  proof: { level: 'real', note: 'The whole feeds of 30 December 2019 and 15 January 2026. Neither has a red alert.' },
  domain: 'hazards',
  schema: Type.Array(NaturalEvent),
  every: 15 * MINUTE,
  maxFetchAge: 2 * HOUR,
  maxContentAge: DAY,
  // Droughts alone stay in the feed for months.
  health: { minRows: 1, maxShrink: 0.8 },

  fetch: async ({ download }) => [await download({ name: 'rss.xml', url: 'https://www.gdacs.org/xml/rss.xml' })],

  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const { pubDate, item = [] } = readXml(document, Feed).rss.channel;
    const publishedAt = parseFeedDate(pubDate);
    if (publishedAt === undefined) throw unreadable(document, `its date, ${quote(pubDate)}, cannot be read.`);
    const events = rows.read(document, [item].flat(), {
      from: Item,
      key: identityOf,
      read: (one, optional) => toEvent(one, publishedAt, optional),
      to: NaturalEvent,
    });
    return { data: distinctBy(events, ({ id }) => id), observedAt: publishedAt };
  },

  countRows: (events) => events.length,
  records: (events) => events.map(eventRecord),
});
