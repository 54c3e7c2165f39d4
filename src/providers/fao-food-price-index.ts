import type { Provider } from '../core/dataset/provider.ts';

export const faoFoodPrices: Provider = {
  id: 'fao-food-price-index',
  name: 'FAO Food Price Index',
  hosts: ['www.fao.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'CC BY 4.0',
  attribution: 'Food and Agriculture Organization of the United Nations',
  redistributable: true,
  pace: { gapMs: 1000 },
};
