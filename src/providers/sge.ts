import type { Provider } from '../core/dataset/provider.ts';

export const sge: Provider = {
  id: 'sge',
  name: 'Shanghai Gold Exchange',
  hosts: ['www.sge.com.cn', 'en.sge.com.cn'],
  kind: 'structured',
  originCountry: 'CN',
  // The back end of the charts on the exchange's site.
  terms: 'opt-in',
  licence: 'No open licence',
  attribution: 'Shanghai Gold Exchange',
  redistributable: false,
  pace: { gapMs: 2000 },
};
