import type { Provider } from '../core/dataset/provider.ts';

export const gcpStatus: Provider = {
  id: 'gcp-status',
  name: 'Google Cloud Service Health',
  hosts: ['status.cloud.google.com'],
  kind: 'operational-status',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'No stated licence',
  attribution: 'Google Cloud Service Health',
  redistributable: false,
  pace: { gapMs: 1000 },
};
