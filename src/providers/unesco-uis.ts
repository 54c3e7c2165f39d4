import type { Provider } from '../core/dataset/provider.ts';

export const unescoUis: Provider = {
  id: 'unesco-uis',
  name: 'UNESCO Institute for Statistics',
  hosts: ['api.uis.unesco.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY-SA',
  attribution: 'UNESCO Institute for Statistics',
  redistributable: true,
  pace: { gapMs: 1000 },
};
