import type { Provider } from '../core/dataset/provider.ts';

export const eonet: Provider = {
  id: 'nasa-eonet',
  name: 'NASA EONET',
  hosts: ['eonet.gsfc.nasa.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'NASA open data',
  attribution: 'NASA EONET',
  redistributable: true,
  pace: { gapMs: 1000 },
};
