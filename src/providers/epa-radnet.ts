import type { Provider } from '../core/dataset/provider.ts';

export const epaRadnet: Provider = {
  id: 'epa-radnet',
  name: 'EPA RadNet',
  hosts: ['radnet.epa.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work, public domain',
  attribution: 'US Environmental Protection Agency, RadNet',
  redistributable: true,
  pace: { gapMs: 1000 },
};
