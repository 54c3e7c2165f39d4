import type { Provider } from '../core/dataset/provider.ts';

export const newsFeeds: Provider = {
  id: 'news-feeds',
  name: 'News feeds',
  // Where publishers' feeds redirect to, outside their own sites.
  hosts: ['feeds.feedburner.com'],
  manyPublishers: true,
  kind: 'feed',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'Each publisher keeps its copyright; only headline, link and time are kept',
  attribution: 'The outlet named with each story',
  redistributable: false,
  pace: { gapMs: 1000 },
};
