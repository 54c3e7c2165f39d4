import { expect, test } from 'bun:test';
import { exploitedVulnerabilities } from '../../../src/domains/cyber/datasets/exploited-vulnerabilities.ts';
import { feodoServers } from '../../../src/domains/cyber/datasets/feodo-servers.ts';
import { urlhausUrls } from '../../../src/domains/cyber/datasets/urlhaus-urls.ts';
import { documentOf } from '../../support/folders.ts';
import { parseEdited, parseOf } from '../../support/parsed.ts';

test('an exploited vulnerability needs only its id, and nothing is said of ransomware that CISA did not say', async () => {
  const { data, missing } = await parseEdited(exploitedVulnerabilities, [
    /\{"cveID":"CVE-2026-990003".*?\]\}/,
    '{"cveID":"CVE-2026-990003","dateAdded":"2099-01-01","knownRansomwareCampaignUse":"Likely","cwes":null}',
  ]);
  expect(missing).toBeUndefined();
  expect(data.at(-1)).toEqual({ cveId: 'CVE-2026-990003', cwes: [], url: expect.stringContaining('990003') });
  expect(exploitedVulnerabilities.records?.(data).at(-1)?.title).toBe('CVE-2026-990003 is exploited');
});

test('a server that is online is not ranked low for an unreadable date', async () => {
  const { data } = await parseEdited(feodoServers, ['"2026-03-12"', '"recently"']);
  expect(data.at(-1)).toMatchObject({ indicator: '198.51.100.5', severity: 'CRITICALITY_LEVEL_HIGH' });
});

test("a bad entry of URLhaus's keyless file is named by its id", async () => {
  const entry = { url: 'http://bad.example/a', url_status: 'online', dateadded: '2026-09-17 10:00:00 UTC' };
  const { data, missing } = await parseOf(urlhausUrls, documentOf('recent.json', { 71: [entry], 72: null }));
  expect(data).toMatchObject([{ id: 'urlhaus:71', firstSeenAt: Date.parse('2026-09-17T10:00Z') }]);
  expect(missing).toContain('1 bad row: 72');
});
