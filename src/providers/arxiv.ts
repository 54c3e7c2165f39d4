import type { Provider } from '../core/dataset/provider.ts';

export const arxiv: Provider = {
  id: 'arxiv',
  name: 'arXiv',
  hosts: ['export.arxiv.org'],
  kind: 'feed',
  originCountry: 'US',
  terms: 'open',
  licence: 'CC0 (metadata)',
  attribution: 'arXiv',
  redistributable: true,
  pace: { gapMs: 3000 },
};
