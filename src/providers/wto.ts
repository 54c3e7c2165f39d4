import type { Provider } from '../core/dataset/provider.ts';

export const wto: Provider = {
  id: 'wto',
  name: 'WTO',
  hosts: ['api.wto.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'WTO copyright',
  attribution: 'World Trade Organization, WTO Stats',
  redistributable: false,
  key: { variables: ['WTO_API_KEY'], required: true },
  pace: { gapMs: 1500 },
};
