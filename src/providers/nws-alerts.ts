import type { Provider } from '../core/dataset/provider.ts';

export const nwsAlerts: Provider = {
  id: 'nws-alerts',
  name: 'US National Weather Service',
  hosts: ['api.weather.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'US government work, public domain',
  attribution: 'US National Weather Service',
  redistributable: true,
  pace: { gapMs: 1000 },
};
