import type { Provider } from '../core/dataset/provider.ts';

export const operator: Provider = {
  id: 'operator',
  name: 'The operator of this server',
  hosts: [],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'Set by the operator',
  attribution: 'The operator of this server',
  redistributable: true,
  pace: { gapMs: 1000 },
};
