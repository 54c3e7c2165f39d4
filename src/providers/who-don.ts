import type { Provider } from '../core/dataset/provider.ts';

export const whoDon: Provider = {
  id: 'who-don',
  name: 'WHO',
  hosts: ['www.who.int'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'CC BY-NC-SA 3.0 IGO',
  attribution: 'World Health Organization, Disease Outbreak News',
  redistributable: true,
  pace: { gapMs: 1000 },
};
