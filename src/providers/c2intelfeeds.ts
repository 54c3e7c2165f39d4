import type { Provider } from '../core/dataset/provider.ts';

export const c2IntelFeeds: Provider = {
  id: 'c2intelfeeds',
  name: 'C2IntelFeeds',
  hosts: ['raw.githubusercontent.com'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'CC BY-NC-SA 4.0',
  attribution: 'C2IntelFeeds (drb-ra)',
  redistributable: true,
  pace: { gapMs: 1000 },
};
