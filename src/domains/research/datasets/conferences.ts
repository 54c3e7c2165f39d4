import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { inTurn } from '../../../core/dataset/parts.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { ProviderError } from '../../../core/errors.ts';
import { CountryCode, Maybe, NonBlank } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/geo/countries.ts';
import { sha256 } from '../../../lib/hash.ts';
import { cleanText, compareText, webUrl } from '../../../lib/text/text.ts';
import { DAY, HOUR, utcYear } from '../../../lib/time/time.ts';
import { confsTech } from '../../../providers/confs-tech.ts';

const TOPICS = ['general', 'data', 'security', 'devops', 'opensource', 'networking', 'iot'];
const FOLDER = 'https://raw.githubusercontent.com/tech-conferences/conference-data/main/conferences';

const Day = Type.String({ pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}$' });
const Entry = Type.Object({
  name: NonBlank,
  url: Maybe(Type.String()),
  startDate: Day,
  endDate: Maybe(Day),
  city: Maybe(Type.String()),
  country: Maybe(Type.String()),
  online: Maybe(Type.Boolean()),
});

export const TechEvent = Type.Object({
  id: Type.String(),
  title: Type.String(),
  type: Type.Literal('conference'),
  startDate: Day,
  endDate: Type.Optional(Day),
  location: Type.Optional(Type.String()),
  countryCode: Type.Optional(CountryCode),
  online: Type.Optional(Type.Boolean({ description: 'With a city, the event is hybrid.' })),
  url: Type.Optional(Type.String()),
  source: Type.String(),
});
export type TechEvent = Static<typeof TechEvent>;

function toEvent({ name, url, startDate, endDate, city, country, online }: Static<typeof Entry>): TechEvent {
  return {
    // One event can be listed under several topics.
    id: `confs-${sha256(`${url || name} ${startDate}`).slice(0, 12)}`,
    title: cleanText(name, 200),
    type: 'conference',
    startDate,
    endDate: endDate ?? undefined,
    location:
      cleanText(distinct([city || undefined, country || undefined]).join(', '), 120) || (online ? 'Online' : undefined),
    countryCode: countryCode(country ?? ''),
    online: online ?? undefined,
    url: webUrl(url),
    source: confsTech.name,
  };
}

/** A topic has no file until someone lists an event of that year. */
function ignoreAbsence(error: unknown): undefined {
  if (!(error instanceof ProviderError && error.details.status === 404)) throw error;
}

/** This year's and the next one's, by date. */
export const conferences = defineSource({
  id: 'confs-tech',
  covers: 'Developer conferences of this year and the next, in seven topics.',
  provider: confsTech,
  proof: { level: 'real', note: 'All nine files that our topics had for 2026 and 2027 on 6 August 2026.' },
  domain: 'research',
  schema: Type.Array(TechEvent),
  every: 8 * HOUR,
  maxFetchAge: 2 * DAY,
  // A whole year's events leave on 1 January.
  health: { minRows: 5, maxShrink: 0.95 },

  fetch({ download, now }) {
    const requests = [utcYear(now), utcYear(now) + 1].flatMap((year) =>
      TOPICS.map((topic) => ({ name: `${year}-${topic}.json`, url: `${FOLDER}/${year}/${topic}.json` })),
    );
    return inTurn(requests, (request) => download(request).catch(ignoreAbsence));
  },

  parse(documents, { rows }) {
    const events = documents.flatMap((document) =>
      rows.read(document, readJson(document, RawRows), { from: Entry, key: ({ name }) => name, read: toEvent }),
    );
    return {
      data: distinctBy(events, ({ id }) => id).sort((a, b) => compareText(a.startDate, b.startDate)),
      observedAt: undefined,
    };
  },

  countRows: (events) => events.length,
});
