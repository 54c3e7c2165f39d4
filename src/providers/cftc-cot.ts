import type { Provider } from '../core/dataset/provider.ts';

export const cftcCot: Provider = {
  id: 'cftc-cot',
  name: 'CFTC',
  hosts: ['publicreporting.cftc.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'US Commodity Futures Trading Commission, Commitments of Traders',
  redistributable: true,
  pace: { gapMs: 1000 },
};
