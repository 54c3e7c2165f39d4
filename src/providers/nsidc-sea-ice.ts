import type { Provider } from '../core/dataset/provider.ts';

export const nsidc: Provider = {
  id: 'nsidc-sea-ice',
  name: 'NSIDC',
  hosts: ['noaadata.apps.nsidc.org'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Free to use, with citation',
  attribution: 'NSIDC Sea Ice Index, version 4',
  redistributable: true,
  pace: { gapMs: 1000 },
};
