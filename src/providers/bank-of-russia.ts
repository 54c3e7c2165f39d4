import type { Provider } from '../core/dataset/provider.ts';

export const bankOfRussia: Provider = {
  id: 'bank-of-russia',
  name: 'Bank of Russia',
  hosts: ['www.cbr.ru', 'cbr.ru'],
  kind: 'structured',
  originCountry: 'RU',
  terms: 'noncommercial',
  licence: 'Reuse with the source named',
  attribution: 'Bank of Russia',
  redistributable: true,
  pace: { gapMs: 1000 },
};
