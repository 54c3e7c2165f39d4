import type { ProviderRequest } from '../core/dataset/dataset.ts';
import type { Provider, ProviderKeys } from '../core/dataset/provider.ts';

export const coingecko: Provider = {
  id: 'coingecko',
  name: 'CoinGecko',
  hosts: ['api.coingecko.com', 'pro-api.coingecko.com'],
  kind: 'structured',
  originCountry: 'SG',
  terms: 'noncommercial',
  licence: 'CoinGecko API terms',
  attribution: 'Powered by CoinGecko',
  redistributable: false,
  key: { variables: ['COINGECKO_DEMO_API_KEY', 'COINGECKO_API_KEY'], required: false },
  // A demo key has 10,000 calls a month, failed ones included.
  pace: { gapMs: 2500, perDay: 320 },
};

/** Each kind of key works only on its own host. */
export function coinMarketsRequest(
  ids: readonly string[],
  { COINGECKO_API_KEY: pro, COINGECKO_DEMO_API_KEY: demo }: ProviderKeys,
): ProviderRequest {
  const query = new URLSearchParams({
    vs_currency: 'usd',
    ids: ids.join(),
    per_page: '250',
    sparkline: 'true',
    price_change_percentage: '7d',
  });
  return {
    name: 'markets.json',
    url: `https://${pro ? 'pro-api' : 'api'}.coingecko.com/api/v3/coins/markets?${query}`,
    headers: pro ? { 'x-cg-pro-api-key': pro } : { ...(demo && { 'x-cg-demo-api-key': demo }) },
  };
}
