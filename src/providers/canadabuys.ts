import type { Provider } from '../core/dataset/provider.ts';

export const canadaBuys: Provider = {
  id: 'canadabuys',
  name: 'CanadaBuys',
  hosts: ['canadabuys.canada.ca'],
  kind: 'structured',
  originCountry: 'CA',
  terms: 'open',
  licence: 'Open Government Licence - Canada',
  attribution: 'CanadaBuys, Public Services and Procurement Canada',
  redistributable: true,
  pace: { gapMs: 2000 },
};
