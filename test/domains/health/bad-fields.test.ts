import { expect, test } from 'bun:test';
import { cdcNotices } from '../../../src/domains/health/datasets/outbreaks/cdc-notices.ts';
import { ecdcReports } from '../../../src/domains/health/datasets/outbreaks/ecdc-reports.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { editedSeeds, parseEdited } from '../../support/parsed.ts';

test("a notice's level is taken from its link where its title lacks it, and is never guessed", async () => {
  const { data } = await parseEdited(cdcNotices, ['Level 3 - ', '']);
  expect(data[0]).toMatchObject({ disease: 'Cholera', countryCodes: ['BD'], alertLevel: 'alert' });
  const { missing } = await parseEdited(cdcNotices, ['Level 3 - ', ''], ['/level3/', '/']);
  expect(missing).toContain('1 bad row: Cholera in Bangladesh');
});

test('ECDC may withdraw its newest report', async () => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, ecdcReports, editedSeeds(ecdcReports), { at: '2026-09-17T06:00Z' });
  const earlier = editedSeeds(ecdcReports, ['Fri, 11 Sep', 'Fri, 04 Sep']);
  const reports = await ingest(dataDir, ecdcReports, earlier, { at: '2026-09-17T12:00Z', force: false });
  expect(reports).toMatchObject([{ publishedAt: Date.parse('2026-09-04T14:00Z') }]);
});
