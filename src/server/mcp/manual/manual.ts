import { Database } from 'bun:sqlite';
import { Type } from '@sinclair/typebox';
import { buildCatalogue, type Catalogue } from '../../../core/catalogue.ts';
import { LimitArgument, normalised } from '../../../core/operation/argument-types.ts';
import { defineTool, type Tool } from '../../../core/operation/operation.ts';
import { didYouMean, quote } from '../../../lib/text/text.ts';
import { queryTerms } from '../../../store/search/words.ts';
import { manualPages, type Page, type Section, sectionsOf } from './pages.ts';

const OPEN = { access: 'free', metered: false, reads: [], projectable: false } as const;
const WORDS_IN_EXCERPT = 64;

function searchDocs(pages: readonly Page[]): Tool {
  const index = new Database(':memory:');
  index.run("CREATE VIRTUAL TABLE sections USING fts5(path UNINDEXED, heading, text, tokenize = 'porter')");
  for (const { path, heading, text } of pages.flatMap(sectionsOf))
    index.query('INSERT INTO sections VALUES (?, ?, ?)').run(path, heading, text);
  const best = index.query<Section, [string, number]>(
    `SELECT path, heading, snippet(sections, 2, '', '', '…', ${WORDS_IN_EXCERPT}) AS text
     FROM sections WHERE sections MATCH ? ORDER BY bm25(sections, 0, 4, 1) LIMIT ?`,
  );
  return defineTool({
    ...OPEN,
    name: 'search_docs',
    toolset: 'meta',
    title: 'Search the manual',
    description: 'The sections of the manual that best match some English words. read_doc gives a whole page.',
    input: { query: Type.String({ maxLength: 500 }), limit: LimitArgument(5, { max: 20 }) },
    output: Type.Object({
      results: Type.Array(Type.Object({ path: Type.String(), heading: Type.String(), text: Type.String() })),
    }),
    run({ query, limit }) {
      const terms = queryTerms(query);
      return { results: terms.length > 0 ? best.all(terms.join(' OR '), limit) : [] };
    },
  });
}

function listDocs(pages: readonly Page[]): Tool {
  return defineTool({
    ...OPEN,
    name: 'list_docs',
    toolset: 'meta',
    title: "List the manual's pages",
    description: 'The path and title of each page of the manual.',
    input: {},
    output: Type.Object({ pages: Type.Array(Type.Object({ path: Type.String(), title: Type.String() })) }),
    run: () => ({ pages: pages.map(({ path, title }) => ({ path, title })) }),
  });
}

function readDoc(pages: readonly Page[]): Tool {
  const byPath = new Map(pages.map((page) => [page.path, page]));
  const path = normalised(Type.String({ description: 'Such as docs/answers.md.' }), (text) =>
    byPath.has(text)
      ? { value: text }
      : { problem: `There is no page ${quote(text)}.${didYouMean(text, byPath.keys()) || ' list_docs has them all.'}` },
  );
  return defineTool({
    ...OPEN,
    name: 'read_doc',
    toolset: 'meta',
    title: 'Read a page of the manual',
    description: 'One whole page of the manual, in Markdown.',
    input: { path },
    output: Type.Object({ path: Type.String(), title: Type.String(), text: Type.String() }),
    run: (args) => byPath.get(args.path) as Page,
  });
}

/** What the documentation server offers. */
export function manualCatalogue(): Catalogue {
  const pages = manualPages();
  const resources = pages.map(({ path, title, text }) => ({
    uri: `worldmonitor://manual/${path}`,
    name: title,
    description: path,
    mimeType: 'text/markdown',
    text: () => text,
  }));
  const tools = [searchDocs(pages), listDocs(pages), readDoc(pages)];
  return buildCatalogue([{ name: 'meta', datasets: [], routes: [], tools, resources }]);
}
