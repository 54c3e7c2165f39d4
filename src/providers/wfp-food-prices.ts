import type { Provider } from '../core/dataset/provider.ts';

export const wfpFoodPrices: Provider = {
  id: 'wfp-food-prices',
  name: 'World Food Programme',
  hosts: ['data.humdata.org', 's3.us-east-1.amazonaws.com'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY-IGO',
  attribution: 'World Food Programme, through the Humanitarian Data Exchange',
  redistributable: true,
  pace: { gapMs: 1000 },
};
