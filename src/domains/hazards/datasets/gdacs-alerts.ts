import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readXml, soleDocument, unreadable } from '../../../core/document.ts';
import { OneOrMany } from '../../../core/schema.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/countries.ts';
import { parseNumber, round } from '../../../lib/numbers.ts';
import { cleanText, optionalText, quote, webUrl } from '../../../lib/text.ts';
import { DAY, HOUR, MINUTE } from '../../../lib/time.ts';
import { parseFeedDate } from '../../../providers/formats/feed-dates.ts';
import { gdacs } from '../../../providers/gdacs.ts';
import { eventRecord, NaturalEvent, STORMS } from '../natural-event.ts';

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
const Item = Type.Object({
  title: Type.String(),
  description: Text,
  link: Text,
  'georss:point': Text,
  'gdacs:eventtype': Type.String(),
  'gdacs:eventid': Type.String(),
  'gdacs:eventname': Text,
  'gdacs:alertlevel': Text,
  'gdacs:iscurrent': Text,
  'gdacs:fromdate': Text,
  'gdacs:todate': Text,
  'gdacs:iso3': Text,
  'gdacs:country': Text,
  'gdacs:severity': Type.Optional(Type.Union([Type.String(), Type.Object({ '@unit': Text, '@value': Text })])),
});
type Item = Static<typeof Item>;

const Feed = Type.Object({
  rss: Type.Object({
    channel: Type.Object({ pubDate: Type.String(), item: Type.Optional(OneOrMany(Item)) }),
  }),
});

/** A severity without a unit, as floods and volcanoes have, is a placeholder. */
function magnitudeOf({ 'gdacs:severity': severity }: Item): Pick<NaturalEvent, 'magnitude' | 'magnitudeUnit'> {
  const { '@unit': unit, '@value': text } = typeof severity === 'object' ? severity : {};
  const value = parseNumber(text);
  return unit && value !== undefined ? { magnitude: round(value, 1), magnitudeUnit: cleanText(unit, 20) } : {};
}

function toEvent(item: Item, publishedAt: number): NaturalEvent | undefined {
  const type = cleanText(item['gdacs:eventtype'], 10);
  const [lat, lon] = (item['georss:point'] ?? '').trim().split(/\s+/).map(parseNumber);
  const startedAt = parseFeedDate(item['gdacs:fromdate']);
  const endsAt = parseFeedDate(item['gdacs:todate']);
  if (lat === undefined || lon === undefined || startedAt === undefined) return undefined;
  return {
    id: `gdacs-${type}${cleanText(item['gdacs:eventid'], 20)}`,
    title: cleanText(item.title, 200),
    description: optionalText(item.description, 300),
    ...(CATEGORIES.get(type) ?? { category: 'other', categoryTitle: type }),
    lat,
    lon,
    countryCodes: distinct([item['gdacs:iso3'] ?? '', ...(item['gdacs:country'] ?? '').split(',')].map(countryCode)),
    // An event that is still going on may be given an end in the future.
    date: endsAt === undefined ? startedAt : Math.min(endsAt, publishedAt),
    startedAt,
    closed: item['gdacs:iscurrent']?.trim().toLowerCase() === 'false',
    // A cyclone's value is the peak of its whole life, so it is not given as windKt.
    ...magnitudeOf(item),
    alertLevel: ALERT_LEVELS.find((level) => level === item['gdacs:alertlevel']?.trim().toLowerCase()),
    sourceName: gdacs.name,
    sourceUrl: webUrl(item.link),
    stormName: type === 'TC' ? optionalText(item['gdacs:eventname']?.replace(/-\d\d\s*$/, ''), 50) : undefined,
  };
}

export const gdacsAlerts = defineSource({
  id: 'gdacs',
  provider: gdacs,
  domain: 'hazards',
  schema: Type.Array(NaturalEvent),
  every: 15 * MINUTE,
  maxFetchAge: 2 * HOUR,
  maxContentAge: DAY,
  // Droughts alone stay in the feed for months.
  health: { minRows: 1, maxShrink: 0.8 },

  fetch: async ({ download }) => [await download({ name: 'rss.xml', url: 'https://www.gdacs.org/xml/rss.xml' })],

  parse(documents) {
    const document = soleDocument(documents);
    const { pubDate, item = [] } = readXml(document, Feed).rss.channel;
    const publishedAt = parseFeedDate(pubDate);
    if (publishedAt === undefined) throw unreadable(document, `its date, ${quote(pubDate)}, cannot be read.`);
    const items = [item].flat();
    const events = distinct(items.map((one) => toEvent(one, publishedAt)));
    const unplaced = items.length - events.length;
    return {
      data: distinctBy(events, ({ id }) => id),
      observedAt: publishedAt,
      missing: unplaced > 0 ? `${unplaced} alerts have no place or date, and are left out.` : undefined,
    };
  },

  countRows: (events) => events.length,
  records: (events) => events.map(eventRecord),
});
