import type { Provider } from '../core/dataset/provider.ts';

export const bfsOdl: Provider = {
  id: 'bfs-odl',
  name: 'BfS',
  hosts: ['www.imis.bfs.de'],
  kind: 'structured',
  originCountry: 'DE',
  terms: 'open',
  licence: 'Datenlizenz Deutschland, attribution 2.0',
  attribution: 'Bundesamt für Strahlenschutz',
  redistributable: true,
  pace: { gapMs: 1000 },
};
