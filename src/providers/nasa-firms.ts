import type { Provider } from '../core/dataset/provider.ts';

export const firms: Provider = {
  id: 'nasa-firms',
  name: 'NASA FIRMS',
  hosts: ['firms.modaps.eosdis.nasa.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'NASA open data',
  attribution: 'NASA FIRMS',
  redistributable: true,
  pace: { gapMs: 2000 },
};
