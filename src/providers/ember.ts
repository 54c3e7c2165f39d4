import type { Provider } from '../core/dataset/provider.ts';

export const ember: Provider = {
  id: 'ember',
  name: 'Ember',
  hosts: ['files.ember-energy.org'],
  kind: 'structured',
  originCountry: 'GB',
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'Ember',
  redistributable: true,
  pace: { gapMs: 1000 },
};
