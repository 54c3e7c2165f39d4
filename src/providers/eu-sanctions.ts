import type { Provider } from '../core/dataset/provider.ts';

export const euSanctions: Provider = {
  id: 'eu-sanctions',
  name: 'European Commission (financial sanctions)',
  hosts: ['webgate.ec.europa.eu'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'Reuse with attribution under Commission Decision 2011/833/EU',
  attribution: 'European Commission, consolidated list of financial sanctions. Only the Official Journal is authentic',
  redistributable: true,
  // Takes the place of the token that the Commission publishes for everyone.
  key: { variables: ['EU_SANCTIONS_TOKEN'], required: false },
  pace: { gapMs: 1000 },
};
