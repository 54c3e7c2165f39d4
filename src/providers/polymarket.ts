import type { Provider } from '../core/dataset/provider.ts';

export const polymarket: Provider = {
  id: 'polymarket',
  name: 'Polymarket',
  hosts: ['gamma-api.polymarket.com'],
  kind: 'structured',
  originCountry: 'US',
  // Reading is public, but no licence to pass the data on was found.
  terms: 'noncommercial',
  licence: 'Polymarket terms of use',
  attribution: 'Polymarket',
  redistributable: false,
  pace: { gapMs: 300 },
};
