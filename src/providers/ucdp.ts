import type { Provider } from '../core/dataset/provider.ts';

export const ucdp: Provider = {
  id: 'ucdp',
  name: 'Uppsala Conflict Data Program',
  hosts: ['ucdp.uu.se'],
  kind: 'structured',
  originCountry: 'SE',
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'UCDP Georeferenced Event Dataset and Candidate Events Dataset, Uppsala University',
  redistributable: true,
  pace: { gapMs: 1000 },
};
