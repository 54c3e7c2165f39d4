import type { Provider } from '../core/dataset/provider.ts';

export const cdcTravelNotices: Provider = {
  id: 'cdc-travel-notices',
  name: 'CDC',
  hosts: ['wwwnc.cdc.gov'],
  kind: 'feed',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work, public domain',
  attribution: 'US Centers for Disease Control and Prevention',
  redistributable: true,
  pace: { gapMs: 1000 },
};
