import type { Provider } from '../core/dataset/provider.ts';

export const openSky: Provider = {
  id: 'opensky',
  name: 'OpenSky Network',
  hosts: ['opensky-network.org', 'auth.opensky-network.org'],
  kind: 'structured',
  originCountry: 'CH',
  terms: 'opt-in',
  licence: 'Research and non-commercial use; commercial use needs a licence',
  attribution: 'The OpenSky Network, https://opensky-network.org',
  redistributable: false,
  key: { variables: ['OPENSKY_CLIENT_ID', 'OPENSKY_CLIENT_SECRET'], required: true },
  // An account has 4,000 credits a day and a large box costs 4. With the token requests, this stays inside them.
  pace: { gapMs: 500, perDay: 1500 },
};
