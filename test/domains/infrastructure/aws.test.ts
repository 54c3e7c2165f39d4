import { expect, test } from 'bun:test';
import { awsServices } from '../../../src/domains/infrastructure/datasets/aws-services.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

test.each([
  ['eu-central-1', 'Frankfurt', ['DE']],
  ['eu-west-1', 'Ireland', ['IE']],
  ['us-east-2', 'Ohio', ['US']],
  ['xx-north-1', 'Newtown', []],
])('an outage in %s, %s, is recorded in %p', async (region, region_name, countries) => {
  const event = {
    arn: `arn:aws:health:${region}::event/EC2/ISSUE/ONE`,
    date: '1773140000',
    region_name,
    service_name: 'EC2',
    summary: 'Errors',
    status: '3',
  };
  const dataDir = emptyDataDir();
  await ingest(dataDir, awsServices, [documentOf('currentevents.json', [event])], { at: '2026-03-10T12:00Z' });
  expect(dataDir.data.ledger.after(0, 10).map(({ record }) => record.countries)).toEqual([countries]);
});
