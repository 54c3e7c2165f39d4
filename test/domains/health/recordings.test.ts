import { expect, test } from 'bun:test';
import { openAqReadings, openAqSites } from '../../../src/domains/health/datasets/air/openaq.ts';
import { cdcNotices } from '../../../src/domains/health/datasets/outbreaks/cdc-notices.ts';
import { ecdcReports } from '../../../src/domains/health/datasets/outbreaks/ecdc-reports.ts';
import { whoOutbreaks } from '../../../src/domains/health/datasets/outbreaks/who-outbreaks.ts';
import { readGrid } from '../../../src/providers/open-meteo.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';
import { rows } from '../../support/rows.ts';

const at = { at: '2026-10-24T00:00Z' };

describeRecordings('real replies', () => {
  test('WHO', async () => {
    expect(
      await ingest(emptyDataDir(), whoOutbreaks, [recording('who-don', 'diseaseoutbreaknews.2026-10.json')], at),
    ).toMatchObject([
      { id: '2026-DON622', publishedAt: Date.parse('2026-10-23T15:03:45Z'), countryCodes: ['CD', 'KE', 'NG'] },
      { countryCodes: ['SA'], sourceUrl: expect.stringContaining('/item/middle-east') },
      { disease: 'Pneumonia of undetermined etiology', countryCodes: ['RU'] },
    ]);
  });

  test('CDC', async () => {
    const notices = await ingest(
      emptyDataDir(),
      cdcNotices,
      [recording('cdc-travel-notices', 'notices.2026-10.xml')],
      at,
    );
    expect(notices).toMatchObject([
      {
        id: 'cdc-ebola-kenya',
        alertLevel: 'watch',
        countryCodes: ['KE'],
        publishedAt: Date.parse('2026-10-19T04:00Z'),
      },
      { alertLevel: 'warning', disease: 'Yellow Fever' },
      { alertLevel: 'watch', disease: 'Dengue', countryCodes: { length: 15 } },
      { alertLevel: 'alert', countryCodes: ['CD'] },
      { alertLevel: 'alert', location: expect.stringContaining('Haut-Uélé') },
    ]);
  });

  test('ECDC', async () => {
    expect(await ingest(emptyDataDir(), ecdcReports, [recording('ecdc', 'cdtr-feed.2026-10.xml')], at)).toMatchObject([
      { title: expect.stringContaining('week 42'), publishedAt: Date.parse('2026-10-16T14:01:27Z') },
      { summary: expect.stringMatching(/and Salmonella Strathcona\.$/) },
    ]);
  });

  test('OpenAQ, whose dead sensors are left out', async () => {
    const sites = await ingest(emptyDataDir(), openAqSites, [recording('openaq', 'locations-rio.2026-08-06.json')], at);
    expect(Object.keys(sites)).toHaveLength(28);
    expect(sites[820323]).toEqual({ name: 'Rio de Janeiro', operator: 'Rio City Hall', isMonitor: true });
    const latest = recording('openaq', 'parameters-2-latest.test-db.json');
    expect(await ingest(emptyDataDir(), openAqReadings, [latest], at)).toMatchObject([
      { pm25: 8.15, country_code: 'PF' },
    ]);
  });

  test("Open-Meteo's hours, in a zone eight hours ahead", () => {
    const [beijing] = readGrid(recording('open-meteo', 'air-quality.2023-10-25.json'), rows(), 'hourly', [
      'carbon_monoxide',
    ]);
    expect(beijing?.rows).toHaveLength(48);
    expect(beijing?.rows[0]).toEqual({ time: Date.parse('2022-12-31T16:00Z'), carbon_monoxide: 4048 });
  });
});
