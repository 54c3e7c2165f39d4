import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type ProviderRequest } from '../../../core/dataset.ts';
import { type Document, readJson, readText, unreadable } from '../../../core/document.ts';
import { inTurn, readParts } from '../../../core/parts.ts';
import { Choice } from '../../../core/schema.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { cleanText, compareText, optionalText, webUrl } from '../../../lib/text.ts';
import { DAY, HOUR, MINUTE, newest, parseIso, SECOND, toIso } from '../../../lib/time.ts';
import { headlineText } from '../../../providers/formats/feed.ts';
import { gdeltDoc } from '../../../providers/gdelt-doc.ts';

export const TOPICS = [
  'conflict',
  'economy',
  'cyber',
  'nuclear',
  'intelligence',
  'maritime',
  'military',
  'sanctions',
] as const;

const QUERIES: Readonly<Record<(typeof TOPICS)[number], string>> = {
  conflict: 'airstrike OR shelling OR ceasefire OR insurgents',
  economy: '"central bank" OR recession OR tariffs OR "sovereign debt"',
  cyber: 'cyberattack OR ransomware OR "data breach"',
  nuclear: '"uranium enrichment" OR IAEA OR "nuclear weapons" OR "nuclear test"',
  intelligence: 'espionage OR "intelligence agency" OR counterintelligence',
  maritime: '"naval blockade" OR "oil tanker" OR "shipping lane" OR "coast guard"',
  military: '"military exercise" OR "troop deployment" OR "missile test"',
  sanctions: 'sanctions OR embargo OR "export controls"',
};
export const ARTICLES_PER_TOPIC = 20;

export const Article = Type.Object({
  title: Type.String(),
  url: Type.String(),
  source: Type.String(),
  date: Type.String({ description: 'When GDELT saw it, as GDELT writes it: 20260116T113000Z.' }),
  image: Type.Optional(Type.String()),
  language: Type.Optional(Type.String()),
});
export type Article = Static<typeof Article>;

export const Topic = Type.Object({ id: Choice(TOPICS), articles: Type.Array(Article), fetchedAt: Type.String() });
type Topic = Static<typeof Topic>;

const Text = Type.Optional(Type.String());
/** No match is `{}`. */
const Reply = Type.Union([
  Type.Object({}, { additionalProperties: false }),
  Type.Object({
    articles: Type.Array(
      Type.Object({
        url: Type.String(),
        title: Type.String(),
        seendate: Type.String(),
        domain: Type.String(),
        socialimage: Text,
        language: Text,
      }),
    ),
  }),
]);

function requestFor(id: Topic['id']): ProviderRequest {
  const query = encodeURIComponent(`(${QUERIES[id]}) sourcelang:english`);
  const url = `https://api.gdeltproject.org/api/v2/doc/doc?query=${query}&mode=artlist&format=json&maxrecords=75&timespan=24h&sort=datedesc`;
  return { name: `${id}.json`, url, timeoutMs: 45 * SECOND };
}

const seenAt = (date: string): number | undefined =>
  parseIso(date.replace(/^(\d{4})(\d\d)/, '$1-$2-').replace(/T(\d\d)(\d\d)/, 'T$1:$2:'));

/** Every article of a reply, newest first. */
export function readArticles(document: Document): Article[] {
  // GDELT sometimes leaves a backslash in a title unescaped.
  const mended = readText(document).replace(/\\(["\\/bfnrt]|u[\da-fA-F]{4})?/g, (whole, valid) =>
    valid ? whole : '\\\\',
  );
  const reply = readJson({ name: document.name, bytes: Buffer.from(mended) }, Reply);
  return ('articles' in reply ? reply.articles : [])
    .flatMap(({ url: given, title: spaced, seendate, domain, socialimage, language }) => {
      const [url, title] = [webUrl(given), headlineText(spaced).replace(/ ([,.:;!?])(?= |$)/g, '$1')];
      if (!url || !title || seenAt(seendate) === undefined) return [];
      return {
        title,
        url,
        source: cleanText(domain, 100),
        date: seendate,
        image: webUrl(socialimage),
        language: optionalText(language, 30),
      };
    })
    .sort((a, b) => compareText(b.date, a.date));
}

function toTopic(document: Document, now: number): Topic {
  const id = TOPICS.find((topic) => document.name.toLowerCase() === `${topic}.json`);
  if (!id)
    throw unreadable(
      document,
      `a reply does not say its topic. Name it <topic>.json, after one of ${TOPICS.join(', ')}.`,
    );
  const articles = distinctBy(readArticles(document), ({ title }) => title).slice(0, ARTICLES_PER_TOPIC);
  return { id, articles, fetchedAt: toIso(now) };
}

export const gdeltTopics = defineSource({
  id: 'gdelt-doc',
  provider: gdeltDoc,
  domain: 'news',
  schema: Type.Array(Topic),
  every: 20 * MINUTE,
  maxFetchAge: 45 * MINUTE,
  maxContentAge: 12 * HOUR,
  health: { minRows: 1, maxShrink: 0.9, datesMayRegress: true },

  fetch({ tryDownload, previous = [] }) {
    // A refusal stops the rest of the run, so the topics that have waited longest go first.
    const lastFetch = (id: string): string => previous.find((topic) => topic.id === id)?.fetchedAt ?? '';
    const topics = TOPICS.toSorted((a, b) => compareText(lastFetch(a), lastFetch(b)));
    return inTurn(topics.map(requestFor), tryDownload);
  },

  parse(documents, { now, previous = [] }) {
    const fresh = readParts(documents, (document) => toTopic(document, now));
    const held = [...fresh, ...previous.filter(({ fetchedAt }) => now - Date.parse(fetchedAt) <= DAY)];
    const topics = distinct(TOPICS.map((id) => held.find((topic) => topic.id === id)));
    const behind = TOPICS.filter((id) => !fresh.some((topic) => topic.id === id));
    return {
      data: topics,
      observedAt: newest(topics.flatMap(({ articles }) => articles.map(({ date }) => seenAt(date)))),
      missing: behind.length > 0 ? `These topics are older or missing: ${behind.join(', ')}.` : undefined,
    };
  },

  countRows: (topics) => topics.flatMap(({ articles }) => articles).length,
});
