import type { Provider } from '../core/dataset/provider.ts';

export const reliefWeb: Provider = {
  id: 'reliefweb',
  name: 'ReliefWeb',
  hosts: ['api.reliefweb.int'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'Titles and links, with credit',
  attribution: 'ReliefWeb (UN OCHA)',
  redistributable: false,
  key: { variables: ['RELIEFWEB_APPNAME'], required: true },
  pace: { gapMs: 1000 },
};
