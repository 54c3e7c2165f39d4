import type { Provider } from '../core/dataset/provider.ts';

export const feodoTracker: Provider = {
  id: 'feodo-tracker',
  name: 'Feodo Tracker',
  hosts: ['feodotracker.abuse.ch'],
  kind: 'structured',
  originCountry: 'CH',
  // abuse.ch asks commercial users to subscribe.
  terms: 'noncommercial',
  licence: 'CC0, under the abuse.ch terms of use',
  attribution: 'abuse.ch Feodo Tracker',
  redistributable: true,
  key: { variables: ['URLHAUS_AUTH_KEY'], required: false },
  pace: { gapMs: 1000 },
};
