import type { Provider } from '../core/dataset/provider.ts';

export const alternativeMe: Provider = {
  id: 'alternative-me',
  name: 'Alternative.me',
  hosts: ['api.alternative.me'],
  kind: 'structured',
  originCountry: 'DE',
  terms: 'open',
  licence: 'Free use with the source named',
  attribution: 'Crypto Fear & Greed Index, Alternative.me',
  redistributable: true,
  pace: { gapMs: 1100 },
};
