import type { Provider } from '../core/dataset/provider.ts';

export const awsHealth: Provider = {
  id: 'aws-health',
  name: 'AWS Health',
  hosts: ['health.aws.amazon.com'],
  kind: 'operational-status',
  originCountry: 'US',
  // The endpoint is undocumented.
  terms: 'opt-in',
  licence: 'No stated licence',
  attribution: 'AWS Health Dashboard',
  redistributable: false,
  pace: { gapMs: 1000 },
};
