import { Type } from '@sinclair/typebox';
import { orNull } from '../../../core/dataset/reading.ts';
import { LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineSnapshotTool } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { arxivPapers, Paper } from '../datasets/arxiv-papers.ts';
import { conferences } from '../datasets/conferences.ts';
import { hackerNewsStories, Story } from '../datasets/hacker-news-stories.ts';
import { EVENT_TYPES, EventReport, eventReport } from '../model/event-report.ts';

export const getResearchSignals = defineSnapshotTool({
  name: 'get_research_signals',
  toolset: 'research',
  title: 'Technology events and research',
  description:
    'Coming technology conferences, soonest first (confs.tech). On request, new arXiv preprints on AI and security, ' +
    'and the Hacker News front page.',
  access: 'free-account',
  input: {
    dataset: Type.Optional(
      Type.Array(Choice(['events', 'papers', 'hacker-news']), { description: 'Default: events.' }),
    ),
    type: Type.Optional(Choice(EVENT_TYPES, { description: 'Only conference has data.' })),
    source: Type.Optional(Type.String({ description: 'Of events: confs.tech.' })),
    limit: LimitArgument(30, { per: 'list' }),
  },
  labels: {
    'tech-events-bootstrap': EventReport,
    papers: Type.Object({ papers: Type.Array(Paper) }),
    'hacker-news': Type.Object({ items: Type.Array(Story) }),
  },
  reads: [conferences, arxivPapers, hackerNewsStories],

  run({ dataset, ...query }, context) {
    const parts = dataset?.length ? dataset : ['events'];
    return {
      ...(parts.includes('events') && { 'tech-events-bootstrap': eventReport(query, context) }),
      ...(parts.includes('papers') && {
        papers: orNull(context.read(arxivPapers), (all) => ({ papers: context.take(arxivPapers, all, query.limit) })),
      }),
      ...(parts.includes('hacker-news') && {
        'hacker-news': orNull(context.read(hackerNewsStories), (all) => ({
          items: context.take(hackerNewsStories, all, query.limit),
        })),
      }),
    };
  },
});
