import type { Provider } from '../core/dataset/provider.ts';

export const hackerNews: Provider = {
  id: 'hacker-news',
  name: 'Hacker News',
  hosts: ['hacker-news.firebaseio.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'No stated licence',
  attribution: 'Hacker News',
  redistributable: false,
  pace: { gapMs: 200 },
};
