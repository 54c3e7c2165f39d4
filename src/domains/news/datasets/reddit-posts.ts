import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { readParts } from '../../../core/dataset/parts.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { stillFits } from '../../../core/dataset/stored.ts';
import { EpochMs } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { headlineText } from '../../../formats/feed.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText, webUrl } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, newest, SECOND } from '../../../lib/time/time.ts';
import { bearerHeader } from '../../../providers/client-credentials.ts';
import { reddit } from '../../../providers/reddit.ts';

export const SUBREDDITS = ['worldnews', 'geopolitics'] as const;
const MAX_POSTS = 30;

export const Post = Type.Object({
  id: Type.String(),
  title: Type.String(),
  subreddit: Type.String(),
  url: Type.Optional(Type.String({ description: 'The discussion.' })),
  score: Type.Integer(),
  upvoteRatio: Type.Number(),
  numComments: Type.Optional(Type.Integer()),
  velocityScore: Type.Number({ description: 'At the time of the fetch.' }),
  createdAt: EpochMs,
});
type Post = Static<typeof Post>;

const Name = Type.String({ minLength: 1 });
const Link = Type.Object({
  id: Name,
  title: Name,
  subreddit: Name,
  score: Type.Integer(),
  num_comments: Type.Optional(Type.Integer()),
  upvote_ratio: Type.Number(),
  created_utc: Type.Number(),
  permalink: Type.Optional(Type.String({ pattern: '^/' })),
  url: Type.Optional(Type.String()),
  stickied: Type.Optional(Type.Boolean()),
});
const Child = Type.Object({ data: Link });
const Listing = Type.Object({ data: Type.Object({ children: RawRows }) });

function toPost(link: Static<typeof Link>, now: number): Post {
  const createdAt = Math.round(link.created_utc * SECOND);
  const ageHours = Math.max(0, now - createdAt) / HOUR;
  return {
    id: cleanText(link.id, 20),
    title: headlineText(link.title),
    subreddit: link.subreddit.toLowerCase(),
    url: link.permalink && webUrl(`https://www.reddit.com${link.permalink}`),
    score: link.score,
    upvoteRatio: link.upvote_ratio,
    numComments: link.num_comments,
    velocityScore: round(Math.log1p(Math.max(0, link.score)) * link.upvote_ratio * Math.exp(-ageHours / 6) * 100, 1),
    createdAt,
  };
}

export const redditPosts = defineSource({
  id: 'reddit',
  covers: 'The hot posts of r/worldnews and r/geopolitics. Reddit must approve your app.',
  provider: reddit,
  proof: { level: 'partial', note: 'A listing of July 2020, from praw-dev/asyncpraw. Not the token.' },
  domain: 'news',
  relaysArticles: true,
  schema: Type.Array(Post),
  upgrades: [stillFits],
  every: 15 * MINUTE,
  maxFetchAge: 35 * MINUTE,
  maxContentAge: DAY,
  health: { minRows: 1, maxShrink: 0.9, datesMayRegress: true },

  async fetch({ download, tryDownload, keys }) {
    const basic = `${keys.REDDIT_CLIENT_ID}:${keys.REDDIT_CLIENT_SECRET}`;
    const headers = await bearerHeader(download, 'https://www.reddit.com/api/v1/access_token', { basic });
    const requests = SUBREDDITS.map((name) => ({
      name: `${name}.json`,
      url: `https://oauth.reddit.com/r/${name}/hot?limit=100&raw_json=1`,
      headers,
    }));
    return distinct(await Promise.all(requests.map(tryDownload)));
  },

  parse(documents, { now, rows }) {
    const fastestFirst = readParts(documents, (document) =>
      rows.read(document, readJson(document, Listing).data.children, {
        from: Child,
        key: ({ data }) => data.id,
        read({ data: link }) {
          if (link.stickied || !SUBREDDITS.some((name) => name === link.subreddit.toLowerCase())) return undefined;
          return { article: link.url?.replace(/[?&]utm_.*|#.*/, '') || link.id, post: toPost(link, now) };
        },
        datedBy: ({ post }) => post.createdAt,
      }),
    )
      .flat()
      .sort((a, b) => b.post.velocityScore - a.post.velocityScore);
    const absent = SUBREDDITS.filter((name) => !fastestFirst.some(({ post }) => post.subreddit === name));
    return {
      data: distinctBy(fastestFirst, ({ article }) => article)
        .slice(0, MAX_POSTS)
        .map(({ post }) => post),
      observedAt: newest(fastestFirst.map(({ post }) => post.createdAt)),
      missing: absent.length > 0 ? `No posts came from r/${absent.join(' or r/')}.` : undefined,
    };
  },

  countRows: (posts) => posts.length,
});
