import type { Provider } from '../core/dataset/provider.ts';

export const usdaPsd: Provider = {
  id: 'usda-psd',
  name: 'USDA Production, Supply and Distribution',
  hosts: ['apps.fas.usda.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'USDA Foreign Agricultural Service, PSD Online',
  redistributable: true,
  pace: { gapMs: 1000 },
};
