import type { Provider } from '../core/dataset/provider.ts';

export const theEconomist: Provider = {
  id: 'big-mac-index',
  name: 'Big Mac index',
  hosts: ['raw.githubusercontent.com'],
  kind: 'structured',
  originCountry: 'GB',
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'The Economist, Big Mac index',
  redistributable: true,
  pace: { gapMs: 1000 },
};
