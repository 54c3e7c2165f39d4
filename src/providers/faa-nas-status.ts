import type { Provider } from '../core/dataset/provider.ts';

export const faaStatus: Provider = {
  id: 'faa-nas-status',
  name: 'FAA National Airspace System status',
  hosts: ['nasstatus.faa.gov'],
  kind: 'operational-status',
  originCountry: 'US',
  terms: 'open',
  licence: 'US public domain',
  attribution: 'Federal Aviation Administration',
  redistributable: true,
  pace: { gapMs: 1000 },
};
