import type { Provider } from '../core/dataset/provider.ts';

export const ukFcdo: Provider = {
  id: 'uk-fcdo',
  name: 'UK FCDO',
  hosts: ['www.gov.uk'],
  kind: 'structured',
  originCountry: 'GB',
  terms: 'open',
  licence: 'Open Government Licence v3.0',
  attribution: 'Contains public sector information licensed under the Open Government Licence v3.0 (FCDO)',
  redistributable: true,
  // GOV.UK allows 10 requests a second.
  pace: { gapMs: 200 },
};
