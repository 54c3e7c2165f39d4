import type { Provider } from '../core/dataset/provider.ts';

export const entsoe: Provider = {
  id: 'entsoe',
  name: 'ENTSO-E',
  hosts: ['web-api.tp.entsoe.eu'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'Unclear: the prices belong to the power exchanges',
  attribution: 'ENTSO-E Transparency Platform',
  redistributable: false,
  key: { variables: ['ENTSO_E_TOKEN'], required: true },
  pace: { gapMs: 500 },
};
