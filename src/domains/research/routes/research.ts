import { Type } from '@sinclair/typebox';
import { LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { Choice } from '../../../core/schema.ts';
import { containing } from '../../../lib/text/text.ts';
import { arxivPapers, PAPER_CATEGORIES, Paper } from '../datasets/arxiv-papers.ts';
import { conferences } from '../datasets/conferences.ts';
import { hackerNewsStories, Story } from '../datasets/hacker-news-stories.ts';
import { EVENT_TYPES, EventReport, eventReport } from '../model/event-report.ts';

export const listTechEvents = defineRoute({
  path: '/api/research/v1/list-tech-events',
  description: 'Coming technology conferences, the soonest first.',
  access: 'key',
  input: {
    type: Type.Optional(Choice(['all', ...EVENT_TYPES], { description: 'Only conferences have a source.' })),
    mappable: Type.Optional(Type.Boolean({ description: 'Only events with coordinates; the source gives none.' })),
    days: { ...LimitArgument(90, { max: 365 }), description: 'Days ahead; at most 365.' },
    limit: LimitArgument(50, { max: 200 }),
  },
  output: EventReport,
  reads: [conferences],
  run: (args, context) => eventReport(args, context) ?? undefined,
});

export const listArxivPapers = defineRoute({
  path: '/api/research/v1/list-arxiv-papers',
  description: 'The newest arXiv preprints on AI, language and security. They are not peer-reviewed.',
  access: 'key',
  input: {
    category: Type.Optional(Choice(PAPER_CATEGORIES, { description: 'Default: all three.' })),
    query: Type.Optional(Type.String({ description: 'Text in the title or summary.' })),
    ...pageArguments(50, 200),
  },
  output: Type.Object({ papers: Type.Array(Paper), pagination: Pagination }),
  reads: [arxivPapers],
  run({ category, query, ...page }, context) {
    const reading = context.read(arxivPapers);
    if (!reading.ok) return undefined;
    const mentions = containing(query);
    const matching = reading.data.filter(
      ({ categories, title, summary }) =>
        (!category || categories.includes(category)) && [title, summary].some(mentions),
    );
    const { rows, pagination } = takePage(context, arxivPapers, matching, page);
    return { papers: rows, pagination };
  },
});

export const listHackerNewsItems = defineRoute({
  path: '/api/research/v1/list-hackernews-items',
  description: 'The front page of Hacker News, in its order.',
  access: 'key',
  input: pageArguments(30, 30),
  output: Type.Object({ items: Type.Array(Story), pagination: Pagination }),
  reads: [hackerNewsStories],
  run(args, context) {
    const reading = context.read(hackerNewsStories);
    if (!reading.ok) return undefined;
    const { rows, pagination } = takePage(context, hackerNewsStories, reading.data, args);
    return { items: rows, pagination };
  },
});
