import { expect, test } from 'bun:test';
import { RowReader } from '../../../src/core/dataset/rows.ts';
import { readExportFile } from '../../../src/domains/conflict/model/recent/gdelt-rows.ts';
import { readEventFile } from '../../../src/domains/conflict/model/ucdp/event-file.ts';
import { sum } from '../../../src/lib/collections.ts';
import { EXPORT_LAYOUT, readGdeltFile } from '../../../src/providers/gdelt-events.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

const now = Date.parse('2026-12-01');
const context = { now, rows: new RowReader(now) };

describeRecordings('real replies', () => {
  test('UCDP, annual', async () => {
    const { release } = await readEventFile(recording('ucdp', 'ged191.csv'), context);
    const tallies = Object.values(release.tallies).flatMap(Object.values);
    expect(release).toMatchObject({ version: '19.1', to: '2018-12', rows: 320 });
    expect(Object.keys(release.tallies).sort()).toEqual(['BD', 'MM']);
    expect([sum(tallies.map(([events]) => events)), sum(tallies.map(([, deaths]) => deaths))]).toEqual([320, 1763]);
  });

  test('UCDP, candidate', async () => {
    const { events } = await readEventFile(recording('ucdp', 'candidate-2026.csv'), context);
    expect(events.find(({ id }) => id === '637348')).toMatchObject({
      location: { latitude: 34.20261, longitude: 64.88051 },
      deathsBest: 1,
      countryCodes: ['AF'],
      dateStart: Date.parse('2026-08-11'),
      violenceType: 'UCDP_VIOLENCE_TYPE_ONE_SIDED',
    });
  });

  test('GDELT events', () => {
    const document = recording('gdelt-events', '20200318104500.export.CSV');
    const { slot, articles, reports } = readExportFile(document, new RowReader(0));
    expect(readGdeltFile(document, new RowReader(0), EXPORT_LAYOUT, (cells) => cells).rows).toHaveLength(50);
    expect(slot).toBe(Date.parse('2020-03-18T10:45:00Z'));
    expect(articles.ZW).toBeGreaterThan(0);
    // Its two "fights" are one article on a crime.
    expect(reports).toEqual([]);
    expect(readExportFile(recording('gdelt-events', '20150218230000.export.CSV'), new RowReader(0)).slot).toBe(
      Date.parse('2015-02-18T23:00:00Z'),
    );
  });
});
