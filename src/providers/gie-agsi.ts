import type { Provider } from '../core/dataset/provider.ts';

export const gieAgsi: Provider = {
  id: 'gie-agsi',
  name: 'GIE AGSI+',
  hosts: ['agsi.gie.eu'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'Free to use with attribution',
  attribution: 'Gas Infrastructure Europe, AGSI+',
  redistributable: false,
  key: { variables: ['GIE_API_KEY'], required: true },
  pace: { gapMs: 1500 },
};
