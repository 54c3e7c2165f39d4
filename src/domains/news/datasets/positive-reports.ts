import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { Choice, EpochMs, Latitude, Longitude } from '../../../core/schema.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { parsePoint } from '../../../lib/geo.ts';
import { sha256 } from '../../../lib/hash.ts';
import { parseNumber } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text.ts';
import { DAY, HOUR, MINUTE, newest } from '../../../lib/time.ts';
import { gdeltEvents, newestSlot, readGdeltFile, slotRequest } from '../../../providers/gdelt-events.ts';

export const POSITIVE_CATEGORIES = [
  'nature-wildlife',
  'climate-wins',
  'humanity-kindness',
  'innovation-tech',
  'culture-community',
  'science-health',
] as const;

/** The first category with a theme wins. Broad themes are left out: GDELT puts MEDICAL on election results. */
const THEMES: Readonly<Record<(typeof POSITIVE_CATEGORIES)[number], readonly string[]>> = {
  'nature-wildlife': ['ENV_SPECIESENDANGERED', 'ENV_FORESTRY'],
  'climate-wins': ['ENV_SOLAR', 'ENV_WINDPOWER', 'ENV_GEOTHERMAL', 'ENV_GREEN'],
  'humanity-kindness': ['TAX_FNCACT_VOLUNTEER', 'TAX_FNCACT_VOLUNTEERS'],
  'innovation-tech': ['SOC_INNOVATION', 'SOC_EMERGINGTECH'],
  'culture-community': ['TAX_FNCACT_ARTIST', 'TAX_FNCACT_ARTISTS', 'TAX_FNCACT_MUSICIAN'],
  'science-health': ['SCIENCE', 'HEALTH_VACCINATION'],
};
const NEVER_POSITIVE = ['KILL', 'TERROR', 'ARMEDCONFLICT', 'ELECTION'];
const LEAST_TONE = 2;
const WINDOW = DAY;
const SLOTS_IN_WINDOW = WINDOW / (15 * MINUTE);
const COLUMNS = { count: 27, time: 1, url: 4, themes: 7, places: 10, tone: 15, extras: 26 } as const;

export const placeFields = {
  name: Type.String(),
  latitude: Latitude,
  longitude: Longitude,
  category: Choice(POSITIVE_CATEGORIES),
};
const Report = Type.Object({
  ...placeFields,
  key: Type.String({ description: 'Equal for copies of one article.' }),
  seenAt: EpochMs,
});
type Report = Static<typeof Report>;

/** A place is `type#name#fips#adm1#adm2#lat#lon#id#offset`, and type 1 a whole country. */
function mainPlace(places: string): Pick<Report, 'name' | 'latitude' | 'longitude'> | undefined {
  const located = places.split(';').flatMap((entry) => {
    const [type, name = '', , , , lat, lon, , offset] = entry.split('#');
    const point = parsePoint(lat, lon);
    if (!point) return [];
    return { isCountry: Number(type === '1'), offset: Number(offset), place: { name: cleanText(name, 120), ...point } };
  });
  return located.sort((a, b) => a.isCountry - b.isCountry || a.offset - b.offset)[0]?.place;
}

function toReport(row: readonly string[], seenAt: number): Report | undefined {
  const themes = new Set(row[COLUMNS.themes]?.split(';'));
  const hasAny = (wanted: readonly string[]): boolean => wanted.some((theme) => themes.has(theme));
  const category = POSITIVE_CATEGORIES.find((name) => hasAny(THEMES[name]));
  const tone = parseNumber(row[COLUMNS.tone]?.split(',')[0]) ?? 0;
  const point = mainPlace(row[COLUMNS.places] ?? '');
  if (!category || !point || tone <= LEAST_TONE || hasAny(NEVER_POSITIVE)) return undefined;
  const title = /<PAGE_TITLE>(.*?)(?: \| |<\/PAGE_TITLE>)/.exec(row[COLUMNS.extras] ?? '')?.[1];
  return { ...point, category, key: sha256(title || row[COLUMNS.url] || '').slice(0, 10), seenAt };
}

export const positiveReports = defineSource({
  id: 'gdelt-events/positive',
  provider: gdeltEvents,
  domain: 'news',
  schema: Type.Object({ slots: Type.Array(EpochMs), reports: Type.Array(Report) }),
  every: 15 * MINUTE,
  maxFetchAge: HOUR,
  maxContentAge: 3 * HOUR,
  health: { minRows: 0, maxShrink: 1 },

  fetch: async ({ download }) => [await download(slotRequest(await newestSlot(download), 'gkg.csv'))],
  claims: ({ name }) => /gkg/i.test(name),

  parse(documents, { previous }) {
    const files = documents.map((document) => {
      const { slot, rows } = readGdeltFile(document, COLUMNS);
      return { slot, reports: distinct(rows.map((row) => toReport(row, slot))) };
    });
    const times = distinct([...(previous?.slots ?? []), ...files.map(({ slot }) => slot)]);
    const observedAt = newest(times) ?? 0;
    const isInWindow = (time: number): boolean => time > observedAt - WINDOW;
    const reports = [...(previous?.reports ?? []), ...files.flatMap((file) => file.reports)].filter(({ seenAt }) =>
      isInWindow(seenAt),
    );
    const slots = times.filter(isInWindow);
    return {
      data: { slots, reports: distinctBy(reports, ({ key }) => key) },
      observedAt,
      note:
        slots.length < SLOTS_IN_WINDOW
          ? `Counts rest on ${slots.length} of the day's ${SLOTS_IN_WINDOW} files.`
          : undefined,
    };
  },

  countRows: ({ reports }) => reports.length,
});
