import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { Choice, EpochMs, Latitude, Longitude } from '../../../core/schema.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { parsePoint } from '../../../lib/geo/geo.ts';
import { sha256 } from '../../../lib/hash.ts';
import { parseNumber } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text/text.ts';
import { DAY, HOUR, newest } from '../../../lib/time/time.ts';
import {
  downloadNewest,
  GKG_LAYOUT,
  GKG_PROOF,
  gdeltEvents,
  gkgTitle,
  readGdeltFile,
  SLOT,
} from '../../../providers/gdelt-events.ts';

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
const SLOTS_IN_WINDOW = WINDOW / SLOT;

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
  const themes = new Set(row[GKG_LAYOUT.themes]?.split(';'));
  const hasAny = (wanted: readonly string[]): boolean => wanted.some((theme) => themes.has(theme));
  const category = POSITIVE_CATEGORIES.find((name) => hasAny(THEMES[name]));
  const tone = parseNumber(row[GKG_LAYOUT.tone]?.split(',')[0]);
  if (tone === undefined) throw new Error('it has no tone');
  const point = mainPlace(row[GKG_LAYOUT.places] ?? '');
  if (!category || !point || tone <= LEAST_TONE || hasAny(NEVER_POSITIVE)) return undefined;
  const title = gkgTitle(row)?.split(' | ')[0];
  return { ...point, category, key: sha256(title || row[GKG_LAYOUT.url] || '').slice(0, 10), seenAt };
}

export const positiveReports = defineSource({
  id: 'gdelt-events/positive',
  covers: 'Upbeat articles by place. Missed files are not fetched later.',
  provider: gdeltEvents,
  proof: GKG_PROOF,
  domain: 'news',
  relaysArticles: true,
  schema: Type.Object({ slots: Type.Array(EpochMs), reports: Type.Array(Report) }),
  every: SLOT,
  maxFetchAge: HOUR,
  maxContentAge: 3 * HOUR,
  health: { minRows: 0, maxShrink: 1 },

  fetch: async ({ download }) => [(await downloadNewest(download, 'gkg.csv')).document],
  claims: ({ name }) => /gkg/i.test(name),

  parse(documents, { previous, rows }) {
    const files = documents.map((document) => readGdeltFile(document, rows, GKG_LAYOUT, toReport));
    const times = distinct([...(previous?.slots ?? []), ...files.map(({ slot }) => slot)]);
    const observedAt = newest(times) ?? 0;
    const isInWindow = (time: number): boolean => time > observedAt - WINDOW;
    const reports = [...(previous?.reports ?? []), ...files.flatMap((file) => file.rows)].filter(({ seenAt }) =>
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
