import type { Provider } from '../core/dataset/provider.ts';

export const ioda: Provider = {
  id: 'ioda',
  name: 'IODA',
  hosts: ['api.ioda.inetintel.cc.gatech.edu'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'Copyright Georgia Tech Research Corporation; no open licence',
  attribution: 'IODA, Georgia Institute of Technology',
  redistributable: false,
  pace: { gapMs: 1000 },
};
