import type { Provider } from '../core/dataset/provider.ts';

export const usitc: Provider = {
  id: 'usitc-hts',
  name: 'US Harmonized Tariff Schedule',
  hosts: ['hts.usitc.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'US International Trade Commission',
  redistributable: true,
  pace: { gapMs: 2000 },
};
