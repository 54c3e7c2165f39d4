import type { Provider } from '../core/dataset/provider.ts';

export const acled: Provider = {
  id: 'acled',
  name: 'ACLED',
  hosts: ['acleddata.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'opt-in',
  licence: "ACLED's own licence. Serving its rows to other people is redistribution, which needs its consent",
  attribution: 'Armed Conflict Location & Event Data (https://acleddata.com/)',
  redistributable: false,
  key: { variables: ['ACLED_EMAIL', 'ACLED_PASSWORD'], required: true },
  pace: { gapMs: 1000 },
};
