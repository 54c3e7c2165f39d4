import type { Provider } from '../core/dataset/provider.ts';

export const cnnFearGreed: Provider = {
  id: 'cnn-fear-greed',
  name: 'CNN Fear & Greed',
  hosts: ['production.dataviz.cnn.io'],
  kind: 'structured',
  originCountry: 'US',
  // An internal endpoint of cnn.com, which answers 418 to clients that it takes for bots.
  terms: 'opt-in',
  licence: 'No licence for reuse',
  attribution: 'CNN Business',
  redistributable: false,
  pace: { gapMs: 1000 },
};
