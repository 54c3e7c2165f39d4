import type { Provider } from '../core/dataset/provider.ts';

export const openAq: Provider = {
  id: 'openaq',
  name: 'OpenAQ',
  hosts: ['api.openaq.org'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'Varies by station',
  attribution: "OpenAQ and each station's operator",
  redistributable: false,
  key: { variables: ['OPENAQ_API_KEY'], required: true },
  pace: { gapMs: 2000 },
};
