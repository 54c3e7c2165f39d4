import type { Provider } from '../core/dataset/provider.ts';

export const bgsMinerals: Provider = {
  id: 'bgs-minerals',
  name: 'British Geological Survey',
  hosts: ['ogcapi.bgs.ac.uk'],
  kind: 'structured',
  originCountry: 'GB',
  // The service is in beta, and its terms restrict reuse.
  terms: 'opt-in',
  licence: 'BGS terms for World Mineral Statistics',
  attribution: 'World Mineral Statistics, British Geological Survey, © UKRI',
  redistributable: false,
  pace: { gapMs: 2000 },
};
