import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { requireTime } from '../../../core/dated.ts';
import { type Document, readJson, soleDocument } from '../../../core/document.ts';
import { Maybe } from '../../../core/schema.ts';
import { countryAt } from '../../../lib/borders.ts';
import { distinct } from '../../../lib/collections.ts';
import { parseNumber } from '../../../lib/numbers.ts';
import { cleanText, webUrl } from '../../../lib/text.ts';
import { HOUR, MINUTE, newest } from '../../../lib/time.ts';
import { nhc } from '../../../providers/noaa-nhc.ts';
import { eventRecord, NaturalEvent, STORMS, stormCategory } from '../natural-event.ts';

const KNOTS_PER_MPH = 0.868976;
const CLASSIFICATIONS = new Map([
  ['TD', 'Tropical Depression'],
  ['TS', 'Tropical Storm'],
  ['HU', 'Hurricane'],
  ['TY', 'Typhoon'],
  ['STD', 'Subtropical Depression'],
  ['STS', 'Subtropical Storm'],
]);

const Storm = Type.Object({
  id: Type.String(),
  name: Type.String(),
  classification: Type.String(),
  /** Knots. */
  intensity: Maybe(Type.String()),
  pressure: Maybe(Type.String()),
  latitudeNumeric: Type.Number(),
  longitudeNumeric: Type.Number(),
  movementDir: Maybe(Type.Number()),
  /** Miles an hour, unlike the wind. */
  movementSpeed: Maybe(Type.Number()),
  lastUpdate: Type.String(),
  publicAdvisory: Maybe(Type.Object({ url: Maybe(Type.String()) })),
});

function toEvent(storm: Static<typeof Storm>, document: Document, earlier: readonly NaturalEvent[]): NaturalEvent {
  const { latitudeNumeric: lat, longitudeNumeric: lon, movementDir, movementSpeed } = storm;
  const date = requireTime(document, storm.lastUpdate);
  const [stormId, stormName] = [cleanText(storm.id, 20), cleanText(storm.name, 50)];
  const id = `nhc-${stormId}`;
  const kind = CLASSIFICATIONS.get(storm.classification);
  const windKt = parseNumber(storm.intensity);
  return {
    id,
    title: `${kind ?? 'Storm'} ${stormName}`,
    description: windKt === undefined ? undefined : `Sustained wind of ${windKt} knots.`,
    ...STORMS,
    lat,
    lon,
    countryCodes: distinct([countryAt({ latitude: lat, longitude: lon })]),
    date,
    // The reply gives only the latest advisory, so this is the first one that we saw.
    startedAt: earlier.find((event) => event.id === id)?.startedAt ?? date,
    closed: false,
    magnitude: windKt,
    magnitudeUnit: windKt === undefined ? undefined : 'kts',
    sourceName: nhc.name,
    sourceUrl: webUrl(storm.publicAdvisory?.url),
    stormId,
    stormName,
    basin: stormId.slice(0, 2).toUpperCase(),
    classification: kind ?? cleanText(storm.classification, 20),
    stormCategory: windKt === undefined ? undefined : stormCategory(windKt),
    windKt,
    windAveragingPeriodMinutes: 1,
    pressureMb: parseNumber(storm.pressure),
    movementDir: typeof movementDir === 'number' ? Math.round(movementDir) : undefined,
    movementSpeedKt: typeof movementSpeed === 'number' ? Math.round(movementSpeed * KNOTS_PER_MPH) : undefined,
  };
}

/** The Atlantic and the eastern and central Pacific. */
export const nhcStorms = defineSource({
  id: 'noaa-nhc',
  provider: nhc,
  domain: 'hazards',
  schema: Type.Array(NaturalEvent),
  every: 15 * MINUTE,
  maxFetchAge: 2 * HOUR,
  // Advisories come every six hours while a storm lasts.
  maxContentAge: 12 * HOUR,
  health: { minRows: 0, maxShrink: 1, datesMayRegress: true },

  fetch: async ({ download }) => [
    await download({ name: 'CurrentStorms.json', url: 'https://www.nhc.noaa.gov/CurrentStorms.json' }),
  ],

  parse(documents, { previous = [] }) {
    const document = soleDocument(documents);
    const { activeStorms } = readJson(document, Type.Object({ activeStorms: Type.Array(Storm) }));
    const storms = activeStorms.map((storm) => toEvent(storm, document, previous));
    return { data: storms, observedAt: newest(storms.map(({ date }) => date)) };
  },

  countRows: (storms) => storms.length,
  records: (storms) => storms.map(eventRecord),
});
