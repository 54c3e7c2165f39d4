import { expect, test } from 'bun:test';
import { dailyTransits } from '../../../src/domains/maritime/datasets/daily-transits.ts';
import { navigationWarnings } from '../../../src/domains/maritime/datasets/navigation-warnings.ts';
import { portActivity } from '../../../src/domains/maritime/datasets/port-activity.ts';
import { chokepointPlaces, ports } from '../../../src/domains/maritime/datasets/portwatch-places.ts';
import { assignDocuments } from '../../../src/engine/collect/ingest.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';
import { rows } from '../../support/rows.ts';

const portWatch = (file: string) => recording('imf-portwatch', file);
const late2025 = { at: '2025-11-20T00:00Z', force: false };

describeRecordings('real replies', () => {
  test("PortWatch's transits and places, each told apart by its content", async () => {
    const files = ['daily-chokepoints-epoch-2025.json', 'chokepoints-reference.geojson', 'ports-reference.geojson'].map(
      portWatch,
    );
    const assigned = assignDocuments([ports, chokepointPlaces, dailyTransits], files);
    const { kerch_strait } = await ingest(emptyDataDir(), dailyTransits, assigned.get(dailyTransits) ?? [], late2025);
    expect(kerch_strait).toHaveLength(336);
    expect(kerch_strait?.[0]).toMatchObject({ date: '2024-12-16', total: 7 });
    const straits = await ingest(emptyDataDir(), chokepointPlaces, assigned.get(chokepointPlaces) ?? [], late2025);
    expect(straits).toHaveLength(28);
    expect(straits[0]).toMatchObject({ portName: 'Suez Canal', vesselCountTanker: 6602 });
    const harbours = await ingest(emptyDataDir(), ports, assigned.get(ports) ?? [], late2025);
    expect(harbours).toHaveLength(150);
    expect(harbours[0]).toMatchObject({ portId: 'port269', portName: 'Da Nang', country: 'VN' });
  });

  test("PortWatch's port days in both date formats, and its error", () => {
    const parse = (file: string) => portActivity.parse([portWatch(file)], { country: 'BD' }, { now: 0, rows: rows() });
    expect(parse('daily-ports-dateonly-2026.json').data).toMatchObject([
      { portName: 'Chittagong', calls30d: 31, daysCounted: 5, through: '2026-10-16' },
    ]);
    expect(parse('daily-ports-epoch-2025.json').data.map(({ portId }) => portId)).toContain('port1202');
    expect(() => parse('error-400.json')).toThrow('Invalid query parameters');
  });

  test('NGA: 11 messages, of which 2 are bulletins', async () => {
    const at = { at: '2025-08-29T12:00Z', force: false };
    const warnings = await ingest(
      emptyDataDir(),
      navigationWarnings,
      [recording('nga-msi', 'smaps-active-hydroarc.xml')],
      at,
    );
    expect(warnings).toHaveLength(9);
    expect(warnings[0]).toMatchObject({
      id: 'HYDROARC 145/25',
      category: 'RACON',
      issuedAt: Date.parse('2025-08-29T00:41Z'),
      positions: [{ latitude: 69.15, longitude: -136.183 }],
      countries: ['CA', 'US'],
    });
    expect(warnings.find(({ id }) => id === 'HYDROARC 144/25')?.expiresAt).toBe(Date.parse('2025-10-06T00:01Z'));
    expect(warnings.filter(({ isIncident }) => isIncident)).toEqual([]);
  });
});
