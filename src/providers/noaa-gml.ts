import type { Provider } from '../core/dataset/provider.ts';

export const noaaGml: Provider = {
  id: 'noaa-gml',
  name: 'NOAA GML',
  hosts: ['gml.noaa.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Freely available, with credit',
  attribution: 'NOAA Global Monitoring Laboratory',
  redistributable: true,
  pace: { gapMs: 1000 },
};
