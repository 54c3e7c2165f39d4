import type { Provider } from '../core/dataset/provider.ts';

export const usgs: Provider = {
  id: 'usgs-earthquakes',
  name: 'USGS',
  hosts: ['earthquake.usgs.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work, public domain',
  attribution: 'U.S. Geological Survey',
  redistributable: true,
  pace: { gapMs: 1000 },
};
