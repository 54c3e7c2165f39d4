import { expect, test } from 'bun:test';
import { statuspageServices } from '../../../src/domains/infrastructure/datasets/statuspage-services.ts';
import { listServiceStatuses } from '../../../src/domains/infrastructure/routes/infrastructure.ts';
import { getInfrastructureStatus } from '../../../src/domains/infrastructure/tools/get-infrastructure-status.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const outagesOf = async (args: object, call = callDemo): Promise<Json[]> =>
  (await call(getInfrastructureStatus, args)).data.outages.outages;

test('an outage that both providers saw is listed once, and a lone signal is none', async () => {
  const outages = await outagesOf({});
  expect(outages.map(({ countryCode }) => countryCode)).toEqual(['IR', 'BD', 'CL', 'SD', 'UA']);
  expect(outages[0]).toMatchObject({ ongoing: true, confirmed: true, sources: ['Cloudflare Radar', 'IODA'] });
});

test('without a key, IODA alone gives outages, marked unconfirmed', async () => {
  const keyless = callsOn(await demoDataDir(), { choice: { disable: ['cloudflare-radar'] } });
  expect(await outagesOf({ country: 'Iran' }, keyless)).toMatchObject([
    { severity: 'OUTAGE_SEVERITY_MAJOR', ongoing: true, confirmed: false },
  ]);
  // One signal is low until 13:00 and the other until 12:40.
  expect(await outagesOf({ country: 'SDN' }, keyless)).toMatchObject([{ endedAt: Date.parse('2026-09-13T12:40Z') }]);
});

test('a severity is any part of its name, and an unknown one is refused', async () => {
  expect(await outagesOf({ severity: 'Total' })).toMatchObject([{ countryCode: 'IR' }]);
  await expect(outagesOf({ severity: 'severe' })).rejects.toThrow('partial, major, total');
});

test('a page that answers with HTML is unknown, and the others still count', async () => {
  const dataDir = emptyDataDir();
  const pages = [
    documentOf('www.githubstatus.com.json', { status: { indicator: 'none' } }),
    documentOf('status.npmjs.org.json', '<html>Bad gateway</html>'),
  ];
  await ingest(dataDir, statuspageServices, pages, { at: '2026-09-17T12:00Z' });
  const answer = await callsOn(dataDir)(listServiceStatuses, { status: 'operational' });
  expect(answer.statuses).toMatchObject([{ name: 'GitHub' }]);
  expect(statusOf(answer, 'statuspage')).toMatchObject({ state: 'partial', hint: expect.stringContaining('npm') });
});

test('an old "operational" becomes unknown, and an old incident stays', async () => {
  const { statuses } = await callsOn(await demoDataDir(), { now: '2026-09-17T13:00Z' })(listServiceStatuses);
  expect(statuses.map(({ status }: Json) => status)).toEqual([
    'partial_outage',
    'degraded',
    'unknown',
    'unknown',
    'unknown',
  ]);
});

test('outages reach the ledger with their country', async () => {
  const ledger = JSON.stringify(
    (await demoDataDir()).data.ledger.after(0, 100_000).map(({ record }) => [record.category, record.countries]),
  );
  expect(ledger).toContain('["internet-outage",["IR"]]');
  expect(ledger).toContain('["service-outage",["BH"]]');
});
