import type { Provider } from '../core/dataset/provider.ts';

export const urlhaus: Provider = {
  id: 'urlhaus',
  name: 'URLhaus',
  hosts: ['urlhaus-api.abuse.ch', 'urlhaus.abuse.ch'],
  kind: 'structured',
  originCountry: 'CH',
  // abuse.ch asks commercial users to subscribe.
  terms: 'noncommercial',
  licence: 'abuse.ch fair use',
  attribution: 'abuse.ch URLhaus',
  redistributable: false,
  key: { variables: ['URLHAUS_AUTH_KEY'], required: false },
  pace: { gapMs: 1000 },
};
