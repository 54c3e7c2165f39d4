import type { Provider } from '../core/dataset/provider.ts';

export const usgsMcs: Provider = {
  id: 'usgs-mcs',
  name: 'USGS Mineral Commodity Summaries',
  hosts: ['www.sciencebase.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'US Geological Survey, Mineral Commodity Summaries',
  redistributable: true,
  pace: { gapMs: 1000 },
};
