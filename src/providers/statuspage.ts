import type { Provider } from '../core/dataset/provider.ts';

export const statuspage: Provider = {
  id: 'statuspage',
  name: 'Public status pages',
  hosts: [],
  manyPublishers: true,
  kind: 'operational-status',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'No stated licence',
  attribution: "Each service's own status page",
  redistributable: false,
  pace: { gapMs: 1000 },
};
