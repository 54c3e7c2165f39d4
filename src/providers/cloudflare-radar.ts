import type { Provider } from '../core/dataset/provider.ts';

export const cloudflareRadar: Provider = {
  id: 'cloudflare-radar',
  name: 'Cloudflare Radar',
  hosts: ['api.cloudflare.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'noncommercial',
  licence: 'CC BY-NC 4.0',
  attribution: 'Cloudflare Radar',
  redistributable: true,
  key: { variables: ['CLOUDFLARE_API_TOKEN'], required: true },
  pace: { gapMs: 1000 },
};
