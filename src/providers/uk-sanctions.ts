import type { Provider } from '../core/dataset/provider.ts';

export const ukSanctions: Provider = {
  id: 'uk-sanctions',
  name: 'UK Sanctions List',
  hosts: ['sanctionslist.fcdo.gov.uk'],
  kind: 'structured',
  originCountry: 'GB',
  terms: 'open',
  licence: 'Open Government Licence v3.0',
  attribution: 'Contains public sector information licensed under the Open Government Licence v3.0 (FCDO)',
  redistributable: true,
  pace: { gapMs: 1000 },
};
