import type { ProviderRequest } from '../core/dataset/dataset.ts';
import type { Provider } from '../core/dataset/provider.ts';

export const ecb: Provider = {
  id: 'ecb',
  name: 'European Central Bank',
  hosts: ['data-api.ecb.europa.eu'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'Free reuse with the source named',
  attribution: 'European Central Bank',
  redistributable: true,
  pace: { gapMs: 1000 },
};

/** Its reply is named `<flow>.csv`, and is read by `readSdmxCsv`. */
export function ecbRequest(flow: string, key: string, query: Readonly<Record<string, string>>): ProviderRequest {
  const parameters = new URLSearchParams({ ...query, format: 'csvdata' });
  return { name: `${flow}.csv`, url: `https://data-api.ecb.europa.eu/service/data/${flow}/${key}?${parameters}` };
}
