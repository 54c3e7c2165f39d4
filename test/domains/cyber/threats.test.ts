import { expect, test } from 'bun:test';
import { urlhausUrls } from '../../../src/domains/cyber/datasets/urlhaus-urls.ts';
import { listCyberThreats } from '../../../src/domains/cyber/routes/cyber.ts';
import { getCyberThreats } from '../../../src/domains/cyber/tools/get-cyber-threats.ts';
import { callDemo, type Json, statusOf } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

test('a command server ranks by how lately it answered', async () => {
  const { threats } = await callDemo(listCyberThreats, { type: 'c2', query: 'botnet' });
  expect(threats.map(({ country, severity }: Json) => [country, severity])).toEqual([
    ['NL', 'CRITICALITY_LEVEL_CRITICAL'],
    ['US', 'CRITICALITY_LEVEL_MEDIUM'],
    ['DE', 'CRITICALITY_LEVEL_LOW'],
  ]);
});

test('one query finds both the flaw and the defanged URL', async () => {
  const { data } = await callDemo(getCyberThreats, { query: 'examplegate', min_severity: 'high' });
  expect(data.kev.vulnerabilities).toMatchObject([{ cveId: 'CVE-2026-990003' }]);
  expect(data['threats-bootstrap'].threats).toMatchObject([
    { indicator: 'hxxps://patch[.]examplegate-support[.]example/hotfix.sh' },
  ]);
});

test('a filter that no feed could match says so', async () => {
  expect(statusOf(await callDemo(getCyberThreats, { threat_type: 'phishing' }), 'phishing')?.state).toBe('not_covered');
  expect(statusOf(await callDemo(getCyberThreats, { country: 'FR' }), 'threat-countries')?.state).toBe('not_covered');
});

test("URLhaus's keyless file is read too", async () => {
  const row = {
    dateadded: '2026-09-17 09:00:00 UTC',
    url: 'http://a.example/x',
    url_status: 'online',
    last_online: null,
    threat: 'malware_download',
    tags: null,
  };
  expect(
    await ingest(emptyDataDir(), urlhausUrls, [documentOf('recent.json', { 7: [row] })], { at: '2026-09-17T12:00Z' }),
  ).toMatchObject([
    { id: 'urlhaus:7', type: 'CYBER_THREAT_TYPE_MALWARE_HOST', firstSeenAt: Date.parse('2026-09-17T09:00Z') },
  ]);
});
