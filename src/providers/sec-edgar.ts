import type { Fetcher } from '../core/dataset/dataset.ts';
import type { Document } from '../core/dataset/document.ts';
import type { Provider } from '../core/dataset/provider.ts';
import { ProviderError } from '../core/errors.ts';
import { SECOND } from '../lib/time/time.ts';

export const secEdgar: Provider = {
  id: 'sec-edgar',
  name: 'SEC EDGAR',
  hosts: ['www.sec.gov', 'data.sec.gov', 'efts.sec.gov'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Public domain',
  attribution: 'US Securities and Exchange Commission, EDGAR',
  redistributable: true,
  key: { variables: ['SEC_USER_AGENT'], required: false },
  needsContact: true,
  // Half of the ten requests a second that its fair-access rules allow.
  pace: { gapMs: 200 },
};

/** `SEC_USER_AGENT` replaces the whole User-Agent. The SEC answers 403 to one without an e-mail address. */
export async function downloadFromSec({ download, keys }: Fetcher, name: string, url: string): Promise<Document> {
  const agent = keys.SEC_USER_AGENT;
  try {
    return await download({ name, url, headers: agent ? { 'user-agent': agent } : {}, timeoutMs: 30 * SECOND });
  } catch (error) {
    if (agent || !(error instanceof ProviderError) || error.details.status !== 403) throw error;
    throw new ProviderError(
      `${error.message} The SEC wants an e-mail address, not a URL, in --contact.`,
      error.details,
    );
  }
}

export function paddedCik(cik: string | number): string {
  return String(cik).padStart(10, '0');
}

/** The filing's index page, or one of its documents. */
export function filingUrl(cik: string, accession: string, document?: string): string {
  const folder = `https://www.sec.gov/Archives/edgar/data/${Number(cik)}/${accession.replaceAll('-', '')}`;
  return `${folder}/${encodeURI(document || `${accession}-index.htm`)}`;
}
