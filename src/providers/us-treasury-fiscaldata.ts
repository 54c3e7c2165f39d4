import type { Provider } from '../core/dataset/provider.ts';

export const fiscalData: Provider = {
  id: 'us-treasury-fiscaldata',
  name: 'US Treasury Fiscal Data',
  hosts: ['api.fiscaldata.treasury.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'Fiscal Data, US Department of the Treasury',
  redistributable: true,
  pace: { gapMs: 1000 },
};

export function fiscalDataUrl(path: string, query: Readonly<Record<string, string>>): string {
  return `https://api.fiscaldata.treasury.gov/services/api/fiscal_service/${path}?${new URLSearchParams({ sort: '-record_date', ...query })}`;
}
