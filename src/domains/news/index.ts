import type { Domain } from '../../core/catalogue.ts';
import { distinctBy } from '../../lib/collections.ts';
import { crossSourceSignals, listCrossSourceSignals } from '../analysis/datasets/cross-source-signals.ts';
import { chinaSignalsRoute, getChinaDecisionSignals } from '../analysis/tools/get-china-decision-signals.ts';
import { getNewsIntelligence } from '../analysis/tools/get-news-intelligence.ts';
import { openNewsDashboard } from '../analysis/tools/open-news-dashboard.ts';
import { advisories } from './datasets/advisories.ts';
import { feedStories } from './datasets/feed-stories.ts';
import { gdeltTopics } from './datasets/gdelt-topics.ts';
import { positiveEvents } from './datasets/positive-events.ts';
import { positiveReports } from './datasets/positive-reports.ts';
import { rankedStories } from './datasets/ranked-stories.ts';
import { redditPosts } from './datasets/reddit-posts.ts';
import { stories } from './datasets/stories.ts';
import { ukAdvisories } from './datasets/uk-advisories.ts';
import { usAdvisories } from './datasets/us-advisories.ts';
import { outletOf } from './model/feeds/feed.ts';
import { feedList } from './model/feeds/feed-list.ts';
import { listFeedDigest } from './routes/digest.ts';
import { classifyEventRoute, listPositiveGeoEvents, searchGdeltDocuments, socialVelocityRoute } from './routes/news.ts';
import { classifyEvent } from './tools/classify-event.ts';
import { extractEntities } from './tools/extract-entities.ts';
import { getKeywordSpikes } from './tools/get-keyword-spikes.ts';
import { getNewsClusters } from './tools/get-news-clusters.ts';
import { getPositiveEvents } from './tools/get-positive-events.ts';
import { getSocialVelocity } from './tools/get-social-velocity.ts';

export const news: Domain = {
  name: 'news',
  datasets: [
    feedStories,
    stories,
    rankedStories,
    gdeltTopics,
    redditPosts,
    usAdvisories,
    ukAdvisories,
    advisories,
    positiveReports,
    positiveEvents,
    crossSourceSignals,
  ],
  tools: [
    getNewsIntelligence,
    getNewsClusters,
    getKeywordSpikes,
    extractEntities,
    classifyEvent,
    getPositiveEvents,
    getSocialVelocity,
    getChinaDecisionSignals,
    openNewsDashboard,
  ],
  routes: [
    listFeedDigest,
    searchGdeltDocuments,
    classifyEventRoute,
    socialVelocityRoute,
    listPositiveGeoEvents,
    listCrossSourceSignals,
    chinaSignalsRoute,
  ],
  lists: [feedList],
  outlets: (list) => distinctBy(list(feedList), ({ name }) => name).map(outletOf),
};
