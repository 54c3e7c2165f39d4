import { expect, test } from 'bun:test';
import { exploitedVulnerabilities } from '../../../src/domains/cyber/datasets/exploited-vulnerabilities.ts';
import { feodoServers } from '../../../src/domains/cyber/datasets/feodo-servers.ts';
import { urlhausUrls } from '../../../src/domains/cyber/datasets/urlhaus-urls.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

const at = { at: '2026-10-05T10:00Z' };

describeRecordings('real replies', () => {
  test('CISA KEV', async () => {
    const file = recording('cisa-kev', 'known_exploited_vulnerabilities.json');
    const entries = await ingest(emptyDataDir(), exploitedVulnerabilities, [file], at);
    expect(entries).toHaveLength(150);
    expect(entries[0]).toMatchObject({ cveId: 'CVE-2025-48384', vendor: 'Git', dueDate: '2025-09-15' });
    expect(entries.filter(({ ransomwareUse }) => ransomwareUse === 'Known')).toHaveLength(13);
    expect(entries.filter(({ cwes }) => cwes.length === 0)).toHaveLength(10);
  });

  test('Feodo Tracker, whose one "online" server has been silent for months', async () => {
    const servers = await ingest(
      emptyDataDir(),
      feodoServers,
      [recording('feodo-tracker', 'ipblocklist-2026.json')],
      at,
    );
    expect([servers.length, servers[0]?.malwareFamily]).toEqual([5, 'Emotet']);
    expect(servers.filter(({ tags }) => tags.includes('online'))).toMatchObject([
      { indicator: '50.16.16.211', malwareFamily: 'QakBot', severity: 'CRITICALITY_LEVEL_LOW' },
    ]);
  });

  test('URLhaus', async () => {
    const urls = await ingest(emptyDataDir(), urlhausUrls, [recording('urlhaus', 'urls-recent.json')], at);
    expect([urls.length, urls.filter(({ tags }) => tags.includes('online')).length]).toEqual([5, 3]);
    expect(urls.find(({ id }) => id === 'urlhaus:3193886')?.tags.slice(1)).toEqual(['elf', 'GorillaBotnet']);
  });
});
