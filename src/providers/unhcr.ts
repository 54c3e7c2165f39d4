import type { Provider } from '../core/dataset/provider.ts';

export const unhcr: Provider = {
  id: 'unhcr',
  name: 'UNHCR',
  hosts: ['api.unhcr.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'UNHCR Refugee Population Statistics Database',
  redistributable: true,
  pace: { gapMs: 1000 },
};
