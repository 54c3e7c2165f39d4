import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { type Document, unreadable } from '../../../core/document.ts';
import { inTurn } from '../../../core/parts.ts';
import { EpochMs } from '../../../core/schema.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { cleanText, quote } from '../../../lib/text.ts';
import { DAY, HOUR, newest } from '../../../lib/time.ts';
import { arxiv } from '../../../providers/arxiv.ts';
import { readArticles } from '../../../providers/formats/feed.ts';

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

function readPapers(document: Document): Paper[] {
  const articles = readArticles(document);
  // None of these categories is ever empty, but arXiv sometimes says so.
  if (articles.length === 0) throw unreadable(document, 'it lists no papers.');
  return articles.map(({ title, link, summary, authors, categories, publishedAt }) => {
    const id = link?.match(/\/abs\/(.+?)(v\d+)?$/)?.[1];
    // An error is a feed too, with its reason as the summary of one entry.
    if (!link || !id || !publishedAt) throw unreadable(document, `an entry is not a paper: ${quote(summary)}.`);
    return {
      id,
      title,
      summary: cleanText(summary, 600),
      authors: authors.slice(0, MAX_AUTHORS),
      categories: [...categories],
      publishedAt,
      url: link,
    };
  });
}

/** The newest first. */
export const arxivPapers = defineSource({
  id: 'arxiv',
  provider: arxiv,
  domain: 'research',
  schema: Type.Array(Paper),
  every: 6 * HOUR,
  maxFetchAge: DAY,
  // Nothing is announced at weekends or on holidays.
  maxContentAge: 7 * DAY,
  health: { minRows: 1, maxShrink: 0.7 },

  fetch: ({ download }) =>
    inTurn(PAPER_CATEGORIES, (category) => {
      const query = `search_query=cat:${category}&sortBy=submittedDate&sortOrder=descending&max_results=${PER_CATEGORY}`;
      return download({ name: `${category}.xml`, url: `https://export.arxiv.org/api/query?${query}` });
    }),

  parse(documents) {
    const data = distinctBy(documents.flatMap(readPapers), ({ id }) => id).sort(
      (a, b) => b.publishedAt - a.publishedAt,
    );
    return {
      data,
      observedAt: newest(data.map(({ publishedAt }) => publishedAt)),
      note: `Only the ${PER_CATEGORY} newest of each of ${PAPER_CATEGORIES.join(', ')}.`,
    };
  },

  countRows: (papers) => papers.length,
});
