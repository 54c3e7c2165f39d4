import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../core/dataset/document.ts';
import { RawRows, type RowReader } from '../../../core/dataset/rows.ts';
import { Choice, Maybe } from '../../../core/schema.ts';
import { readJson, readText } from '../../../formats/documents.ts';
import { headlineText } from '../../../formats/feed.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { compareText, fold, optionalText, webUrl } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, newest, toIso } from '../../../lib/time/time.ts';
import { gdeltDoc } from '../../../providers/gdelt-doc.ts';
import {
  downloadNewest,
  GKG_LAYOUT,
  GKG_PROOF,
  gkgTitle,
  parseGdeltTime,
  readGdeltFile,
} from '../../../providers/gdelt-events.ts';
import { TOPICS, type TopicId, topicsOf } from '../model/topic-terms.ts';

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

/** The DOC API's reply. No match is `{}`. */
const ArticleList = Type.Union([Type.Object({}, { additionalProperties: false }), Type.Object({ articles: RawRows })]);
const ListedArticle = Type.Object({
  url: Type.String(),
  title: Type.String(),
  seendate: Type.String(),
  socialimage: Maybe(Type.String()),
  language: Maybe(Type.String()),
});

/** What one file says of the topics that it covers. */
interface Batch {
  readonly observedAt: number | undefined;
  readonly byTopic: ReadonlyMap<TopicId, readonly Article[]>;
}

const seenAt = (date: string): number | undefined => parseGdeltTime(date.replace(/[TZ]/g, ''));

function toArticle({ url: given, title, seendate, socialimage, language }: Static<typeof ListedArticle>): Article {
  const url = webUrl(given);
  if (!url || !title || seenAt(seendate) === undefined) throw new Error('it lacks a link, a title or a date');
  const source = new URL(url).hostname.replace(/^www\./, '');
  return { title, url, source, date: seendate, image: webUrl(socialimage), language: optionalText(language, 30) };
}

/** A reply of the DOC API that the operator saved. */
export function readArticleList(document: Document, rows: RowReader): Article[] {
  // GDELT sometimes leaves a backslash in a title unescaped.
  const mended = readText(document).replace(/\\(["\\/bfnrt]|u[\da-fA-F]{4})?/g, (whole, valid) =>
    valid ? whole : '\\\\',
  );
  const reply = readJson({ name: document.name, bytes: Buffer.from(mended) }, ArticleList);
  return rows.read(document, 'articles' in reply ? reply.articles : [], {
    from: ListedArticle,
    key: ({ url }) => url,
    read: (listed) => toArticle({ ...listed, title: headlineText(listed.title).replace(/ ([,.:;!?])(?= |$)/g, '$1') }),
    datedBy: ({ date }) => seenAt(date),
  });
}

function batchOfList(document: Document, rows: RowReader): Batch {
  const id = TOPICS.find((topic) => document.name.toLowerCase() === `${topic}.json`);
  if (!id)
    throw unreadable(
      document,
      `a reply does not say its topic. Name it <topic>.json, after one of ${TOPICS.join(', ')}.`,
    );
  const articles = readArticleList(document, rows);
  return { observedAt: newest(articles.map(({ date }) => seenAt(date))), byTopic: new Map([[id, articles]]) };
}

/** A site's name or section stands beside the headline, between bars. */
function headlineIn(pageTitle: string): string {
  return pageTitle.split(' | ').reduce((longest, part) => (part.length > longest.length ? part : longest));
}

function batchOfGraph(document: Document, rows: RowReader): Batch {
  const { slot, rows: found } = readGdeltFile(document, rows, GKG_LAYOUT, (cells, time) => {
    const title = headlineIn(headlineText(gkgTitle(cells)));
    if (!title) throw new Error('it has no title');
    const topics = topicsOf(title);
    if (topics.length === 0) return undefined;
    const seendate = toIso(time).replace(/[-:]|\.000/g, '');
    const [url = '', socialimage] = [cells[GKG_LAYOUT.url], cells[GKG_LAYOUT.image]];
    return { topics, article: toArticle({ url, title, seendate, socialimage, language: 'English' }) };
  });
  const articlesOn = (id: TopicId): Article[] =>
    found.filter(({ topics }) => topics.includes(id)).map(({ article }) => article);
  return { observedAt: slot, byTopic: new Map(TOPICS.map((id) => [id, articlesOn(id)])) };
}

/** Of the copies of a story, the stored one stays, so that a reprint does not make it new. */
function newestOf(stored: readonly Article[], fresh: readonly Article[], latest: number): Article[] {
  const recent = [...stored.filter(({ date }) => (seenAt(date) ?? 0) > latest - DAY), ...fresh];
  return distinctBy(
    distinctBy(recent, ({ url }) => url),
    ({ title }) => fold(title),
  )
    .sort((a, b) => compareText(b.date, a.date))
    .slice(0, ARTICLES_PER_TOPIC);
}

export const gdeltTopics = defineSource({
  id: 'gdelt-doc',
  covers:
    "The 20 newest English articles of a day on each of eight topics. GDELT's search API refuses most requests, so they come from every second one of its GKG files, which are several megabytes each.",
  provider: gdeltDoc,
  proof: GKG_PROOF,
  domain: 'news',
  relaysArticles: true,
  schema: Type.Array(Topic),
  // Every second file: each is several megabytes, and a day of them fills most topics many times over.
  every: 30 * MINUTE,
  maxFetchAge: 75 * MINUTE,
  maxContentAge: 12 * HOUR,
  health: { minRows: 1, maxShrink: 0.9, datesMayRegress: true },

  fetch: async ({ download }) => [(await downloadNewest(download, 'gkg.csv')).document],

  parse(documents, { now, previous = [], rows }) {
    const batches = documents.map((document) =>
      (/\.json$/i.test(document.name) ? batchOfList : batchOfGraph)(document, rows),
    );
    const storedTimes = previous.flatMap(({ articles }) => articles.map(({ date }) => seenAt(date)));
    const observedAt = newest([...storedTimes, ...batches.map((batch) => batch.observedAt)]);
    const behind = TOPICS.filter((id) => !batches.some(({ byTopic }) => byTopic.has(id)));
    const topics = TOPICS.flatMap((id): Topic[] => {
      const stored = previous.find((topic) => topic.id === id);
      if (behind.includes(id)) return stored && now - Date.parse(stored.fetchedAt) <= DAY ? [stored] : [];
      const fresh = batches.flatMap(({ byTopic }) => byTopic.get(id) ?? []);
      return [{ id, articles: newestOf(stored?.articles ?? [], fresh, observedAt ?? now), fetchedAt: toIso(now) }];
    });
    return {
      data: topics,
      observedAt,
      missing: behind.length > 0 ? `These topics are older or missing: ${behind.join(', ')}.` : undefined,
    };
  },

  countRows: (topics) => topics.flatMap(({ articles }) => articles).length,
});
