import type { Provider } from '../core/dataset/provider.ts';

export const travelpayouts: Provider = {
  id: 'travelpayouts',
  name: 'Travelpayouts',
  hosts: ['api.travelpayouts.com'],
  kind: 'structured',
  originCountry: 'HK',
  terms: 'opt-in',
  licence: 'Travelpayouts affiliate agreement',
  attribution: 'Aviasales, through Travelpayouts',
  redistributable: false,
  key: { variables: ['TRAVELPAYOUTS_API_TOKEN'], required: true },
  pace: { gapMs: 500, perDay: 1000 },
};
