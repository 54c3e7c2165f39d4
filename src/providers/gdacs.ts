import type { Provider } from '../core/dataset/provider.ts';

export const gdacs: Provider = {
  id: 'gdacs',
  name: 'GDACS',
  hosts: ['www.gdacs.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'Public domain, with acknowledgement',
  attribution: 'GDACS (UN, European Commission)',
  redistributable: true,
  pace: { gapMs: 1000 },
};
