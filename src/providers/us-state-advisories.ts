import type { Provider } from '../core/dataset/provider.ts';

export const usStateDepartment: Provider = {
  id: 'us-state-advisories',
  name: 'US State Department',
  hosts: ['travel.state.gov'],
  kind: 'feed',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain (US government work)',
  attribution: 'US Department of State',
  redistributable: true,
  pace: { gapMs: 1000 },
};
