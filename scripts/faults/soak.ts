import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { catalogue } from '../../src/app/catalogue.ts';
import { demoKeys } from '../../src/engine/collect/demo.ts';
import { MINUTE, SECOND } from '../../src/lib/time/time.ts';
import { DEMO_NOW } from '../../src/outbound/downloads/seeds.ts';
import { megabytesOf, percentile } from '../bench/support/executable.ts';
import { fakeClock } from '../bench/support/fake-clock.ts';
import { filledDataDir } from '../bench/support/filled-folder.ts';
import { quakeFeed, startMirror } from '../bench/support/mirror.ts';
import { meteredKey, Server } from '../bench/support/running.ts';
import { STORED_TOOLS } from '../bench/support/stored-tools.ts';
import { assertIntact, column, type Trial } from './trial.ts';

const PARTS = 6;
const PAUSE_BETWEEN_CALLS = 50;
const MOST_GROWTH = 1.15;

/** Calls every stored-data tool in turn while the server collects from a replay of the seeds. */
export const soak: Trial = async ({ isShort }) => {
  const duration = isShort ? 12 * SECOND : 30 * MINUTE;
  const { data, replay } = await filledDataDir();
  const clock = fakeClock(DEMO_NOW + 10 * MINUTE);
  let quakes = 0;
  using mirror = startMirror((url) =>
    url.host === 'earthquake.usgs.gov' ? quakeFeed(quakes++ * 10, 200, clock.now()) : replay(url),
  );
  const env = { ...clock.env, ...demoKeys(catalogue.providers) };
  await using server = await Server.start(data, await meteredKey(data), ['--mirror', mirror.url, '--enable', 'all'], {
    env,
  });
  const { pid } = server.process;

  const samples = Array.from({ length: PARTS }, () => ({ megabytes: [] as number[], files: [] as number[] }));
  let calls = 0;
  for (const [part, { megabytes, files }] of samples.entries()) {
    const end = performance.now() + duration / PARTS;
    do {
      const { name, args } = STORED_TOOLS[calls++ % STORED_TOOLS.length] ?? { name: '', args: {} };
      assert.equal((await server.call(name, args)).error, undefined, `${name}, in part ${part + 1}`);
      megabytes.push(megabytesOf(pid));
      files.push(readdirSync(`/proc/${pid}/fd`).length);
      await Bun.sleep(PAUSE_BETWEEN_CALLS);
    } while (performance.now() < end);
  }
  await server[Symbol.asyncDispose]();
  assertIntact(data);

  const medians = (measure: 'megabytes' | 'files'): number[] =>
    samples.map((sample) => percentile(sample[measure], 0.5));
  const [runs] = column(data, 'data.db', "SELECT count(*) FROM fetches WHERE origin = 'live'");
  const seen = `${calls} calls and ${runs} accepted runs; medians of each sixth: ${medians('megabytes').join(', ')} MB and ${medians('files').join(', ')} open files`;
  // The first part is warming up, and the short form is all warming up.
  for (const [, second = 0, ...later] of isShort ? [] : [medians('megabytes'), medians('files')])
    assert.ok((later.at(-1) ?? 0) <= second * MOST_GROWTH, seen);
  return seen;
};
