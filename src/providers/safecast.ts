import type { Provider } from '../core/dataset/provider.ts';

export const safecast: Provider = {
  id: 'safecast',
  name: 'Safecast',
  hosts: ['tt.safecast.org'],
  kind: 'structured',
  originCountry: 'JP',
  terms: 'open',
  licence: 'CC0',
  attribution: 'Safecast',
  redistributable: true,
  pace: { gapMs: 1000 },
};
