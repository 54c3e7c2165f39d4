import type { Provider } from '../core/dataset/provider.ts';

export const usaSpending: Provider = {
  id: 'usaspending',
  name: 'USAspending',
  hosts: ['api.usaspending.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'USAspending.gov, US Department of the Treasury',
  redistributable: true,
  pace: { gapMs: 1000 },
};
