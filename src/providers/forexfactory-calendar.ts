import type { Provider } from '../core/dataset/provider.ts';

export const forexFactory: Provider = {
  id: 'forexfactory-calendar',
  name: 'Forex Factory',
  hosts: ['nfs.faireconomy.media'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'opt-in',
  licence: 'No open licence',
  attribution: 'Forex Factory',
  redistributable: false,
  pace: { gapMs: 1000, perDay: 48 },
};
