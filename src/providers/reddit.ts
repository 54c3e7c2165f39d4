import type { Provider } from '../core/dataset/provider.ts';

export const reddit: Provider = {
  id: 'reddit',
  name: 'Reddit',
  hosts: ['oauth.reddit.com', 'www.reddit.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'Reddit Data API terms; commercial use needs an agreement',
  attribution: 'Reddit',
  redistributable: false,
  // Deleted posts may not be kept.
  keepDays: 2,
  key: { variables: ['REDDIT_CLIENT_ID', 'REDDIT_CLIENT_SECRET'], required: true },
  pace: { gapMs: 1000 },
};
