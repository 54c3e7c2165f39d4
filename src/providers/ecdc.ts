import type { Provider } from '../core/dataset/provider.ts';

export const ecdc: Provider = {
  id: 'ecdc',
  name: 'ECDC',
  hosts: ['www.ecdc.europa.eu'],
  kind: 'feed',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'European Centre for Disease Prevention and Control',
  redistributable: true,
  pace: { gapMs: 1000 },
};
