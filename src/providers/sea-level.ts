import type { Provider } from '../core/dataset/provider.ts';

export const coloradoSeaLevel: Provider = {
  id: 'sea-level',
  name: 'University of Colorado',
  hosts: ['sealevel.colorado.edu'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'No stated licence',
  attribution: 'University of Colorado Sea Level Research Group',
  redistributable: false,
  pace: { gapMs: 1000 },
};
