import type { Provider } from '../core/dataset/provider.ts';

export const ngaMsi: Provider = {
  id: 'nga-msi',
  name: 'NGA Maritime Safety Information',
  hosts: ['msi.nga.mil'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work',
  attribution: 'National Geospatial-Intelligence Agency. Not for navigation',
  redistributable: true,
  pace: { gapMs: 2000 },
};
