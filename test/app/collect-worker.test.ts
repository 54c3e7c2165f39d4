import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { type CollectJob, runInWorker } from '../../src/engine/collect/worker-process.ts';
import { emptyDataDir } from '../support/folders.ts';
import { standIn } from '../support/stand-in.ts';

const KEV_SEED = join(import.meta.dir, '../../seeds/cisa-kev/day-1/known_exploited_vulnerabilities.json');

function runWorker(source: CollectJob['source'], respond: () => Response) {
  const dataDir = emptyDataDir();
  const mirror = standIn(respond);
  const routing = { offline: false, mirror: mirror.url };
  const outcome = runInWorker({ dataDirPath: dataDir.path, shared: dataDir.shared, source, routing });
  return { outcome, store: dataDir.data, mirror };
}

test('a run also writes what other domains derive from its source', async () => {
  const seed = await Bun.file(KEV_SEED).json();
  const vulnerabilities = Array.from({ length: 100 }, (_, at) => ({
    ...seed.vulnerabilities[0],
    cveID: `CVE-2026-${990000 + at}`,
  }));
  const reply = { ...seed, dateReleased: new Date().toISOString(), count: 100, vulnerabilities };
  const { outcome, store } = runWorker({ id: 'cisa-kev', domain: 'cyber' }, () => Response.json(reply));
  expect(await outcome).toEqual({ status: 'published', rows: 100, ledgerEntries: 100 });
  expect(store.snapshots.versionAt('forecasts/cyber')).toMatchObject({ origin: 'live' });
});

test('a source that another domain lists is found', async () => {
  const refusal = (): Response => new Response(null, { status: 429 });
  const { outcome, mirror } = runWorker({ id: 'yahoo-finance/carriers', domain: 'markets' }, refusal);
  expect(await outcome).toMatchObject({ status: 'failed', error: expect.stringContaining('429') });
  expect(mirror.requests[0]?.url).toContain('BDRY');
});
