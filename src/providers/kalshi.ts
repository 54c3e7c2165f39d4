import type { Provider } from '../core/dataset/provider.ts';

export const kalshi: Provider = {
  id: 'kalshi',
  name: 'Kalshi',
  hosts: ['external-api.kalshi.com'],
  kind: 'structured',
  originCountry: 'US',
  // Its data terms are reported to forbid public display without written consent.
  terms: 'opt-in',
  licence: 'Kalshi data terms of use',
  attribution: 'Kalshi',
  redistributable: false,
  pace: { gapMs: 500 },
};
