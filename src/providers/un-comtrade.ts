import type { Provider } from '../core/dataset/provider.ts';

export const comtrade: Provider = {
  id: 'un-comtrade',
  name: 'UN Comtrade',
  hosts: ['comtradeapi.un.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'UN copyright; for internal use',
  attribution: 'United Nations Comtrade Database',
  redistributable: false,
  key: { variables: ['COMTRADE_API_KEY'], required: false },
  pace: { gapMs: 3500, perDay: 500 },
};
