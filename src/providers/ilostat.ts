import type { Provider } from '../core/dataset/provider.ts';

export const ilostat: Provider = {
  id: 'ilostat',
  name: 'ILOSTAT',
  hosts: ['rplumber.ilo.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'International Labour Organization, ILOSTAT',
  redistributable: true,
  pace: { gapMs: 2000 },
};
