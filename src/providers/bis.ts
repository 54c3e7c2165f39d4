import type { ProviderRequest } from '../core/dataset/dataset.ts';
import type { Provider } from '../core/dataset/provider.ts';

export const bis: Provider = {
  id: 'bis',
  name: 'Bank for International Settlements',
  hosts: ['stats.bis.org'],
  kind: 'structured',
  originCountry: null,
  terms: 'noncommercial',
  licence: 'BIS terms of permitted use',
  attribution: 'Bank for International Settlements',
  redistributable: true,
  pace: { gapMs: 1000 },
};

/** Its reply is named `<flow>.csv`, and is read by `readSdmxCsv`. Some flows refuse `startPeriod`, so rows are counted. */
export function bisRequest(flow: string, key: string, lastObservations: number): ProviderRequest {
  const query = new URLSearchParams({ format: 'csv', lastNObservations: String(lastObservations) });
  return { name: `${flow}.csv`, url: `https://stats.bis.org/api/v1/data/${flow}/${key}/all?${query}` };
}
