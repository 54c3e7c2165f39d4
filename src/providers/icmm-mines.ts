import type { Provider } from '../core/dataset/provider.ts';

export const icmm: Provider = {
  id: 'icmm-mines',
  name: 'ICMM Global Mining Dataset',
  hosts: ['www.icmm.com'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'ICMM Global Mining Dataset, filtered to mines of twelve minerals',
  redistributable: true,
  pace: { gapMs: 1000 },
};
