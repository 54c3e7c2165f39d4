import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import type { Document } from '../../../core/dataset/document.ts';
import { inTurn, readParts } from '../../../core/dataset/parts.ts';
import { RawRows, RowReader } from '../../../core/dataset/rows.ts';
import { ProviderError } from '../../../core/errors.ts';
import { EpochMs } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { headlineText } from '../../../formats/feed.ts';
import { distinct, isObject } from '../../../lib/collections.ts';
import { webUrl } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, newest, SECOND } from '../../../lib/time/time.ts';
import { hackerNews } from '../../../providers/hacker-news.ts';

const API = 'https://hacker-news.firebaseio.com/v0';
const FRONT_PAGE = 30;

const Item = Type.Object({
  id: Type.Integer(),
  ...Type.Partial(
    Type.Object({
      type: Type.String(),
      title: Type.String(),
      url: Type.String(),
      time: Type.Integer(),
      score: Type.Integer(),
      descendants: Type.Integer(),
      deleted: Type.Boolean(),
      dead: Type.Boolean(),
    }),
  ).properties,
});

export const Story = Type.Object({
  id: Type.Integer(),
  title: Type.String(),
  url: Type.String(),
  score: Type.Optional(Type.Integer()),
  commentCount: Type.Optional(Type.Integer()),
  submittedAt: EpochMs,
});

function toStory({
  id,
  title,
  url,
  score,
  descendants,
  time,
  ...item
}: Static<typeof Item>): Static<typeof Story> | undefined {
  if (item.deleted || item.dead || item.type === 'job') return undefined;
  if (!title || !time) throw new Error('it has no title or no time');
  const link = webUrl(url) ?? `https://news.ycombinator.com/item?id=${id}`;
  return { id, title: headlineText(title), url: link, score, commentCount: descendants, submittedAt: time * SECOND };
}

function frontPage(ranking: Document, rows: RowReader): number[] {
  return rows.read(ranking, readJson(ranking, RawRows).slice(0, FRONT_PAGE), {
    from: Type.Integer(),
    read: (id) => id,
  });
}

/** The front page, in its order. */
export const hackerNewsStories = defineSource({
  id: 'hacker-news',
  covers: 'The 30 top stories, without job posts.',
  provider: hackerNews,
  proof: {
    level: 'real',
    note: 'The ranking and one story of October 2014, from O-I/hn_api, and one story of September 2026.',
  },
  domain: 'research',
  relaysArticles: true,
  schema: Type.Array(Story),
  every: 30 * MINUTE,
  maxFetchAge: 2 * HOUR,
  maxContentAge: DAY,
  health: { minRows: 10, maxShrink: 0.7, datesMayRegress: true },

  async fetch({ download, tryDownload, now }) {
    const ranking = await download({ name: 'topstories.json', url: `${API}/topstories.json` });
    const ids = frontPage(ranking, new RowReader(now));
    return [
      ranking,
      ...(await inTurn(ids, (id) => tryDownload({ name: `${id}.json`, url: `${API}/item/${id}.json` }))),
    ];
  },

  parse(documents, { rows }) {
    const replies = readParts(documents, (document) => ({ document, value: readJson(document, Type.Unknown()) }));
    const ranking = replies.find(({ value }) => Array.isArray(value));
    if (!ranking) throw new ProviderError('topstories.json is needed too, for the order.');
    const ranked = frontPage(ranking.document, rows);
    // An id that is not known yet gives null.
    const items = replies.filter((reply) => reply !== ranking && reply.value !== null).map(({ value }) => value);
    const stories = rows.read({ name: 'the items' }, items, {
      from: Item,
      key: ({ id }) => id,
      read: toStory,
      datedBy: ({ submittedAt }) => submittedAt,
    });
    const data = distinct(ranked.map((id) => stories.find((story) => story.id === id)));
    const unread = ranked.filter((id) => !items.some((item) => isObject(item) && item.id === id)).length;
    return {
      data,
      observedAt: newest(data.map(({ submittedAt }) => submittedAt)),
      missing: unread > 0 ? `${unread} of ${ranked.length} stories did not arrive.` : undefined,
    };
  },

  countRows: (stories) => stories.length,
});
