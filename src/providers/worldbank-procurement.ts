import type { Provider } from '../core/dataset/provider.ts';

export const worldBankProcurement: Provider = {
  id: 'worldbank-procurement',
  name: 'World Bank procurement',
  hosts: ['search.worldbank.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'World Bank, procurement notices',
  redistributable: true,
  pace: { gapMs: 1000 },
};
