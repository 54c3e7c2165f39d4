import type { Provider } from '../core/dataset/provider.ts';

export const noaaNcei: Provider = {
  id: 'noaa-ncei',
  name: 'NOAA NCEI',
  hosts: ['www.ncei.noaa.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work, public domain',
  attribution: 'NOAA National Centers for Environmental Information',
  redistributable: true,
  pace: { gapMs: 1000 },
};
