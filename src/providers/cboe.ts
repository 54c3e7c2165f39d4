import type { Provider } from '../core/dataset/provider.ts';

export const cboe: Provider = {
  id: 'cboe',
  name: 'Cboe',
  // The second redirects to the first.
  hosts: ['cdn-api.cboe.com', 'cdn.cboe.com'],
  kind: 'structured',
  originCountry: 'US',
  // The files are published for download, but the terms allow one copy for personal use, and more only by consent.
  terms: 'opt-in',
  licence: 'Cboe website terms: personal, non-commercial use',
  attribution: 'Cboe Global Markets; the S&P 500 belongs to S&P Dow Jones Indices',
  redistributable: false,
  pace: { gapMs: 1000 },
};
