import type { Provider } from '../core/dataset/provider.ts';

export const faaNotam: Provider = {
  id: 'faa-notam',
  name: 'FAA NOTAM Management Service',
  hosts: ['api-nms.aim.faa.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work',
  attribution: 'Federal Aviation Administration. Not for navigation',
  redistributable: true,
  key: { variables: ['FAA_NOTAM_CLIENT_ID', 'FAA_NOTAM_CLIENT_SECRET'], required: true },
  pace: { gapMs: 1200 },
};
