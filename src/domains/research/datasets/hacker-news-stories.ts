import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readJson } from '../../../core/document.ts';
import { ProviderError } from '../../../core/errors.ts';
import { inTurn } from '../../../core/parts.ts';
import { EpochMs, Nullable } from '../../../core/schema.ts';
import { webUrl } from '../../../lib/text.ts';
import { DAY, HOUR, MINUTE, newest, SECOND } from '../../../lib/time.ts';
import { headlineText } from '../../../providers/formats/feed.ts';
import { hackerNews } from '../../../providers/hacker-news.ts';

const API = 'https://hacker-news.firebaseio.com/v0';
const FRONT_PAGE = 30;

const Ranking = Type.Array(Type.Integer());
/** An id that is not known yet gives null. */
const Item = Nullable(
  Type.Object({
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
  }),
);

export const Story = Type.Object({
  id: Type.Integer(),
  title: Type.String(),
  url: Type.String(),
  score: Type.Optional(Type.Integer()),
  commentCount: Type.Optional(Type.Integer()),
  submittedAt: EpochMs,
});

function toStory(item: Static<typeof Item> | undefined): Static<typeof Story>[] {
  if (!item?.title || !item.time || item.deleted || item.dead || item.type === 'job') return [];
  const { id, title, url, score, descendants, time } = item;
  const link = webUrl(url) ?? `https://news.ycombinator.com/item?id=${id}`;
  return [{ id, title: headlineText(title), url: link, score, commentCount: descendants, submittedAt: time * SECOND }];
}

/** The front page, in its order. */
export const hackerNewsStories = defineSource({
  id: 'hacker-news',
  provider: hackerNews,
  domain: 'research',
  schema: Type.Array(Story),
  every: 30 * MINUTE,
  maxFetchAge: 2 * HOUR,
  maxContentAge: DAY,
  health: { minRows: 10, maxShrink: 0.7, datesMayRegress: true },

  async fetch({ download, tryDownload }) {
    const ranking = await download({ name: 'topstories.json', url: `${API}/topstories.json` });
    const ids = readJson(ranking, Ranking).slice(0, FRONT_PAGE);
    return [
      ranking,
      ...(await inTurn(ids, (id) => tryDownload({ name: `${id}.json`, url: `${API}/item/${id}.json` }))),
    ];
  },

  parse(documents) {
    const replies = documents.map((document) => readJson(document, Type.Union([Ranking, Item])));
    const ranked = replies.find((reply) => Array.isArray(reply))?.slice(0, FRONT_PAGE);
    if (!ranked) throw new ProviderError('topstories.json is needed too, for the order.');
    const items = new Map(
      replies.flatMap((reply) => (reply && !Array.isArray(reply) ? [[reply.id, reply] as const] : [])),
    );
    const data = ranked.flatMap((id) => toStory(items.get(id)));
    const unread = ranked.filter((id) => !items.has(id)).length;
    return {
      data,
      observedAt: newest(data.map(({ submittedAt }) => submittedAt)),
      missing: unread > 0 ? `${unread} of ${ranked.length} stories did not arrive.` : undefined,
    };
  },

  countRows: (stories) => stories.length,
});
