import { expect, test } from 'bun:test';
import { awsServices } from '../../../src/domains/infrastructure/datasets/aws-services.ts';
import { gcpServices } from '../../../src/domains/infrastructure/datasets/gcp-services.ts';
import { documentOf } from '../../support/folders.ts';
import { parseEdited, parseOf } from '../../support/parsed.ts';

test('a cloud with an unreadable incident is unknown, not operational', async () => {
  const aws = await parseEdited(awsServices, [/"arn:[^"]+"/, 'null']);
  const gcp = await parseOf(gcpServices, documentOf('incidents.json', [{ id: null, status_impact: 'SERVICE_OUTAGE' }]));
  expect([...aws.data, ...gcp.data].map(({ id, status }) => [id, status])).toEqual([
    ['aws', 'unknown'],
    ['gcp', 'unknown'],
  ]);
});

test('an incident of a new kind is open, and not mild', async () => {
  const { data } = await parseEdited(awsServices, ['"status":"1"', '"status":"7"']);
  expect(data[0]).toMatchObject({ id: 'aws-me-south-1', status: 'unknown' });
  expect(awsServices.records?.(data)).toMatchObject([{ severity: 'medium' }]);
});

test.each([
  ['AVAILABLE', 'operational'],
  ['SERVICE_OUTAGE', 'major_outage'],
])('with an unreadable end and a last update of %s, Google Cloud is %s', async (update, status) => {
  const incident = { id: 'a', end: 'soon', status_impact: 'SERVICE_OUTAGE', most_recent_update: { status: update } };
  expect((await parseOf(gcpServices, documentOf('incidents.json', [incident]))).data).toMatchObject([{ status }]);
});
