import type { Provider } from '../core/dataset/provider.ts';

export const owidEnergy: Provider = {
  id: 'owid-energy',
  name: 'Our World in Data',
  hosts: ['ourworldindata.org'],
  kind: 'structured',
  originCountry: 'GB',
  terms: 'open',
  licence: 'CC BY 4.0; the Energy Institute keeps its own terms',
  attribution: 'Our World in Data, from Ember and the Energy Institute',
  redistributable: true,
  pace: { gapMs: 1000 },
};
