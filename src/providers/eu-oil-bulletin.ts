import type { Provider } from '../core/dataset/provider.ts';

export const euOilBulletin: Provider = {
  id: 'eu-oil-bulletin',
  name: 'EU Weekly Oil Bulletin',
  hosts: ['energy.ec.europa.eu'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'European Commission, Weekly Oil Bulletin',
  redistributable: true,
  pace: { gapMs: 1000 },
};
