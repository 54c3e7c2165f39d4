import type { Provider } from '../core/dataset/provider.ts';

export const ted: Provider = {
  id: 'eu-ted',
  name: 'TED',
  hosts: ['api.ted.europa.eu'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'Commission Decision 2011/833/EU on reuse',
  attribution: 'TED, Publications Office of the EU',
  redistributable: true,
  pace: { gapMs: 2000 },
};
