import type { Provider } from '../core/dataset/provider.ts';

export const serpApi: Provider = {
  id: 'serpapi-google-flights',
  name: 'SerpApi',
  hosts: ['serpapi.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'opt-in',
  licence: 'SerpApi subscription terms',
  attribution: 'Google Flights, through SerpApi',
  redistributable: false,
  key: { variables: ['SERPAPI_API_KEY'], required: true },
  // Every search is billed to the operator, who can change the cap with --daily-cap.
  pace: { gapMs: 500, perDay: 25 },
};
