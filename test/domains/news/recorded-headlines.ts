import { headlineText, readFeed } from '../../../src/formats/feed.ts';
import { distinct } from '../../../src/lib/collections.ts';
import { sha256 } from '../../../src/lib/hash.ts';
import type { Json } from '../../support/calls.ts';
import { recording } from '../../support/recordings.ts';

const FEEDS = [
  'bbc-middle-east-2026.rss.xml',
  'bbc-urdu.rss.xml',
  'google-news-search-2026.rss.xml',
  'google-news-top-2022.rss.xml',
  'guardian.rss.xml',
  'heise-rss09.rdf.xml',
  'heise.atom.xml',
  'jornal-de-noticias-iso-8859-1.rss.xml',
  'slashdot.rdf.xml',
  'uol-undeclared-latin1.rss.xml',
];

export interface RecordedHeadline {
  /** Labels are keyed by this, because the text belongs to its publisher. */
  readonly hash: string;
  readonly title: string;
  /** The rules are tuned only on the others. */
  readonly isHeldOut: boolean;
}

const json = (provider: string, file: string): Json =>
  JSON.parse(Buffer.from(recording(provider, file).bytes).toString());

/** Every distinct headline in the recordings of news feeds, GDELT and Reddit. */
export function recordedHeadlines(): RecordedHeadline[] {
  const titles: string[] = [
    ...FEEDS.flatMap((file) =>
      readFeed({
        ...recording('news-feeds', file),
        charset: file.includes('latin1') ? 'iso-8859-1' : undefined,
      }).items.map(({ title }) => (file.startsWith('google') ? title.replace(/^(.+) - .+$/, '$1') : title)),
    ),
    ...json('gdelt-doc', 'artlist.json').articles.map(({ title }: Json) => headlineText(title)),
    ...json('reddit', 'hot-listing.json').data.children.map(({ data }: Json) => headlineText(data.title)),
  ];
  const graph = Buffer.from(recording('gdelt-events', '20260610033000.gkg.csv').bytes).toString();
  const graphTitles = Array.from(graph.matchAll(/<PAGE_TITLE>(.*?)</g), ([, title]) => headlineText(title));
  return distinct([...titles, ...graphTitles].filter(Boolean)).map((title) => {
    const hash = sha256(title).slice(0, 8);
    return { hash, title, isHeldOut: hash >= '6' || graphTitles.includes(title) };
  });
}
