import type { Provider } from '../core/dataset/provider.ts';

export const nhc: Provider = {
  id: 'noaa-nhc',
  name: 'NOAA National Hurricane Center',
  hosts: ['www.nhc.noaa.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work, public domain',
  attribution: 'NOAA National Hurricane Center',
  redistributable: true,
  pace: { gapMs: 1000 },
};
