import type { Domain } from '../../core/catalogue.ts';
import { arxivPapers } from './datasets/arxiv-papers.ts';
import { conferences } from './datasets/conferences.ts';
import { hackerNewsStories } from './datasets/hacker-news-stories.ts';
import { listArxivPapers, listHackerNewsItems, listTechEvents } from './routes/research.ts';
import { getResearchSignals } from './tools/get-research-signals.ts';

export const research: Domain = {
  name: 'research',
  datasets: [conferences, arxivPapers, hackerNewsStories],
  tools: [getResearchSignals],
  routes: [listTechEvents, listArxivPapers, listHackerNewsItems],
};
