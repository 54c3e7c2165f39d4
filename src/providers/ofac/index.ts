import type { Provider } from '../../core/dataset/provider.ts';

export const ofac: Provider = {
  id: 'ofac',
  name: 'US Treasury OFAC',
  // The first redirects each file to a signed URL on the second.
  hosts: ['sanctionslistservice.ofac.treas.gov', 'wc2h-sls-prod-public-published.s3.us-gov-west-1.amazonaws.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work, public domain',
  attribution: 'U.S. Department of the Treasury, Office of Foreign Assets Control',
  redistributable: true,
  pace: { gapMs: 500 },
};

export const OFAC_EXPORTS = 'https://sanctionslistservice.ofac.treas.gov/api/PublicationPreview/exports';
