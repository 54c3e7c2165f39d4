import type { Provider } from '../core/dataset/provider.ts';

export const confsTech: Provider = {
  id: 'confs-tech',
  name: 'confs.tech',
  hosts: ['raw.githubusercontent.com'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'MIT',
  attribution: 'confs.tech',
  redistributable: true,
  pace: { gapMs: 1000 },
};
