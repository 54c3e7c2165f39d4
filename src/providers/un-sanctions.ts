import type { Provider } from '../core/dataset/provider.ts';

export const unSanctions: Provider = {
  id: 'un-sanctions',
  name: 'UN Security Council',
  // The first redirects to a signed URL on the second.
  hosts: ['scsanctions.un.org', 'unsolprodfiles.blob.core.windows.net'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'No open licence is stated',
  attribution: 'United Nations Security Council Consolidated List',
  redistributable: false,
  pace: { gapMs: 1000 },
};
