import type { Provider } from '../core/dataset/provider.ts';

export const climateFeeds: Provider = {
  id: 'climate-feeds',
  name: 'Climate news feeds',
  hosts: [],
  kind: 'feed',
  originCountry: null,
  terms: 'noncommercial',
  licence: "Each publisher's own",
  attribution: 'Each publisher, by name',
  redistributable: false,
  manyPublishers: true,
  pace: { gapMs: 1000 },
};
