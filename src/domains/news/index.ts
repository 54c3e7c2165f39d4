import type { Domain } from '../../core/catalogue.ts';
import { distinctBy } from '../../lib/collections.ts';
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
import { listFeedDigest } from './digest-route.ts';
import { outletOf } from './feeds/feed.ts';
import { feedList } from './feeds/feed-list.ts';
import { classifyEventRoute, listPositiveGeoEvents, searchGdeltDocuments, socialVelocityRoute } from './routes.ts';
import { crossSourceSignals, listCrossSourceSignals } from './signals/cross-source-signals.ts';
import { classifyEvent } from './tools/classify-event.ts';
import { extractEntities } from './tools/extract-entities.ts';
import { chinaSignalsRoute, getChinaDecisionSignals } from './tools/get-china-decision-signals.ts';
import { getKeywordSpikes } from './tools/get-keyword-spikes.ts';
import { getNewsClusters } from './tools/get-news-clusters.ts';
import { getNewsIntelligence } from './tools/get-news-intelligence.ts';
import { getPositiveEvents } from './tools/get-positive-events.ts';
import { getSocialVelocity } from './tools/get-social-velocity.ts';
import { openNewsDashboard } from './tools/open-news-dashboard.ts';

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
