import type { Provider } from '../core/dataset/provider.ts';

export const aisStream: Provider = {
  id: 'aisstream',
  name: 'AISStream',
  hosts: ['stream.aisstream.io'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'No published data licence',
  attribution: 'aisstream.io',
  redistributable: false,
  key: { variables: ['AISSTREAM_API_KEY'], required: true },
  // It throttles an address that reconnects too often.
  pace: { gapMs: 10_000 },
};
