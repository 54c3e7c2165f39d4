import type { Provider } from '../core/dataset/provider.ts';

export const contractsFinder: Provider = {
  id: 'uk-contracts-finder',
  name: 'Contracts Finder',
  hosts: ['www.contractsfinder.service.gov.uk'],
  kind: 'structured',
  originCountry: 'GB',
  terms: 'open',
  licence: 'Open Government Licence v3.0',
  attribution: 'Contracts Finder, UK Cabinet Office',
  redistributable: true,
  pace: { gapMs: 5000 },
};
