import type { Provider } from '../core/dataset/provider.ts';

export const samGov: Provider = {
  id: 'sam-gov',
  name: 'SAM.gov',
  hosts: ['api.sam.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'SAM.gov, US General Services Administration',
  redistributable: true,
  key: { variables: ['SAM_GOV_API_KEY'], required: true },
  // The allowance of an ordinary key.
  pace: { gapMs: 2000, perDay: 10 },
};
