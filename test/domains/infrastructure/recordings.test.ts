import { expect, test } from 'bun:test';
import { awsServices } from '../../../src/domains/infrastructure/datasets/aws-services.ts';
import { gcpServices } from '../../../src/domains/infrastructure/datasets/gcp-services.ts';
import { iodaOutages } from '../../../src/domains/infrastructure/datasets/ioda-outages.ts';
import { radarOutages } from '../../../src/domains/infrastructure/datasets/radar-outages.ts';
import { statuspageServices } from '../../../src/domains/infrastructure/datasets/statuspage-services.ts';
import { distinct } from '../../../src/lib/collections.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

const at = { at: '2026-12-01T00:00Z' };

describeRecordings('real replies', () => {
  test('IODA', async () => {
    const { anomalyCount, outages } = await ingest(
      emptyDataDir(),
      iodaOutages,
      [recording('ioda', 'outage-events-IR.json')],
      at,
    );
    expect(anomalyCount).toBe(9);
    // No two of them begin together.
    expect(outages).toEqual([]);
  });

  test('Cloudflare Radar', async () => {
    const outages = await ingest(
      emptyDataDir(),
      radarOutages,
      [recording('cloudflare-radar', 'annotations-outages.json')],
      at,
    );
    expect(distinct(outages.map(({ id }) => id.split('-').at(-1)))).toHaveLength(11);
    expect(outages.find(({ id }) => id === 'cf-1751')).toMatchObject({
      countryCode: 'PK',
      severity: 'OUTAGE_SEVERITY_TOTAL',
    });
    expect(distinct(outages.filter(({ countryCode }) => !countryCode).map(({ outageType }) => outageType))).toEqual([
      'PLATFORM',
    ]);
  });

  test.each([
    ['summary-operational.json', { status: 'operational', incidents: [] }],
    ['status.json', { status: 'operational' }],
    ['summary-incident.json', { status: 'partial_outage', incidents: [{ impact: 'major_outage' }] }],
  ])('Statuspage, %s', async (file, expected) => {
    const [github] = await ingest(emptyDataDir(), statuspageServices, [recording('statuspage', file)], at);
    expect(github).toMatchObject({ name: 'GitHub', ...expected });
  });

  test.each(['little', 'big'])('AWS, in %s-endian UTF-16', async (order) => {
    const text = Buffer.from(recording('aws-health', 'currentevents-decoded.json').bytes).toString();
    const bytes = Buffer.from(`\ufeff${text}`, 'utf16le');
    const reply = { name: 'currentevents', bytes: order === 'big' ? bytes.swap16() : bytes };
    expect(await ingest(emptyDataDir(), awsServices, [reply], at)).toMatchObject([
      { status: 'major_outage', incidents: [{ countryCodes: ['AE'] }] },
      { status: 'major_outage', incidents: [{ countryCodes: ['BH'] }] },
      { name: 'AWS, other regions', status: 'operational' },
    ]);
  });

  test('Google Cloud: a history of ended incidents is no outage, and one without an end is', async () => {
    const history = recording('gcp-status', 'incidents.json');
    expect(await ingest(emptyDataDir(), gcpServices, [history], at)).toMatchObject([{ status: 'operational' }]);
    const [first] = JSON.parse(Buffer.from(history.bytes).toString());
    expect(
      await ingest(emptyDataDir(), gcpServices, [documentOf('open.json', [{ ...first, end: null }])], at),
    ).toMatchObject([
      {
        status: 'partial_outage',
        incidents: [{ id: 'Xs2XTHzAVC9YnafnPyzj', startedAt: Date.parse('2026-10-20T06:00Z') }],
      },
    ]);
  });
});
