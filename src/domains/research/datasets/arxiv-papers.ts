import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../core/dataset/document.ts';
import { inTurn, readParts } from '../../../core/dataset/parts.ts';
import type { RowReader } from '../../../core/dataset/rows.ts';
import { EpochMs } from '../../../core/schema.ts';
import { type Article, readArticles } from '../../../formats/feed.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { cleanText, quote } from '../../../lib/text/text.ts';
import { DAY, HOUR, newest } from '../../../lib/time/time.ts';
import { arxiv } from '../../../providers/arxiv.ts';

export const PAPER_CATEGORIES = ['cs.AI', 'cs.CL', 'cs.CR'] as const;
const PER_CATEGORY = 50;
const MAX_AUTHORS = 10;

export const Paper = Type.Object({
  id: Type.String({ description: 'The arXiv id, without its version.' }),
  title: Type.String(),
  summary: Type.String(),
  authors: Type.Array(Type.String(), { description: `The first ${MAX_AUTHORS}.` }),
  categories: Type.Array(Type.String()),
  publishedAt: EpochMs,
  url: Type.String(),
});
type Paper = Static<typeof Paper>;

function toPaper({ title, link, summary, authors, categories, publishedAt }: Article): Paper {
  const id = link?.match(/\/abs\/(.+?)(v\d+)?$/)?.[1];
  if (!link || !id || !title || !publishedAt) throw new Error('it has no link, title or date');
  return {
    id,
    title,
    summary: cleanText(summary, 600),
    authors: authors.filter(Boolean).slice(0, MAX_AUTHORS),
    categories: categories.filter(Boolean),
    publishedAt,
    url: link,
  };
}

function readPapers(document: Document, rows: RowReader): Paper[] {
  const articles = readArticles(document);
  const [first] = articles;
  // None of these categories is ever empty, but arXiv sometimes says so.
  if (!first) throw unreadable(document, 'it lists no papers.');
  // An error is a feed too, with its reason as the summary of one entry.
  if (first.title === 'Error' && articles.length === 1)
    throw unreadable(document, `arXiv reports ${quote(first.summary)}.`);
  return rows.read(document, articles, {
    key: ({ title, link }) => link ?? title,
    read: toPaper,
    datedBy: ({ publishedAt }) => publishedAt,
  });
}

/** The newest first. */
export const arxivPapers = defineSource({
  id: 'arxiv',
  covers:
    'The 50 newest preprints in each of cs.AI, cs.CL and cs.CR. arXiv has spells of refusing requests; a refused category keeps its papers, as `partial`.',
  provider: arxiv,
  proof: {
    level: 'real',
    note: 'A page of ten papers, an empty page and an error of April 2026, from lukasschwab/arxiv.py.',
  },
  domain: 'research',
  schema: Type.Array(Paper),
  every: 6 * HOUR,
  maxFetchAge: DAY,
  // Nothing is announced at weekends or on holidays.
  maxContentAge: 7 * DAY,
  health: { minRows: 1, maxShrink: 0.7, datesMayRegress: true },

  // It has spells of refusing requests within its stated limit.
  fetch: ({ tryDownload }) =>
    inTurn(PAPER_CATEGORIES, (category) => {
      const query = `search_query=cat:${category}&sortBy=submittedDate&sortOrder=descending&max_results=${PER_CATEGORY}`;
      return tryDownload({
        name: `${category}.xml`,
        url: `https://export.arxiv.org/api/query?${query}`,
        headers: { accept: 'application/atom+xml, */*' },
      });
    }),

  parse(documents, { rows, byHand, previous = [] }) {
    const read = (document: Document) => ({ name: document.name, papers: readPapers(document, rows) });
    const parts = byHand ? documents.map(read) : readParts(documents, read);
    const absent = byHand
      ? []
      : PAPER_CATEGORIES.filter((category) => !parts.some(({ name }) => name === `${category}.xml`));
    const carried = absent.flatMap((category) =>
      previous.filter(({ categories }) => categories.includes(category)).slice(0, PER_CATEGORY),
    );
    const data = distinctBy([...parts.flatMap(({ papers }) => papers), ...carried], ({ id }) => id);
    data.sort((a, b) => b.publishedAt - a.publishedAt);
    return {
      data,
      observedAt: newest(data.map(({ publishedAt }) => publishedAt)),
      missing: absent.length > 0 ? `Not updated: ${absent.join(', ')}.` : undefined,
      note: `Only the ${PER_CATEGORY} newest of each of ${PAPER_CATEGORIES.join(', ')}.`,
    };
  },

  countRows: (papers) => papers.length,
});
