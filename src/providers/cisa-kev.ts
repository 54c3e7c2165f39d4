import type { Provider } from '../core/dataset/provider.ts';

export const cisaKev: Provider = {
  id: 'cisa-kev',
  name: 'CISA',
  hosts: ['www.cisa.gov', 'raw.githubusercontent.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'CC0',
  attribution: 'CISA Known Exploited Vulnerabilities Catalog',
  redistributable: true,
  pace: { gapMs: 1000 },
};
