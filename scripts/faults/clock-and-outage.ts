import assert from 'node:assert/strict';
import { join } from 'node:path';
import { catalogue } from '../../src/app/catalogue.ts';
import { isOutage } from '../../src/core/dataset/status.ts';
import { demoKeys } from '../../src/engine/collect/demo.ts';
import { DAY, MINUTE, toIso } from '../../src/lib/time/time.ts';
import { DEMO_NOW } from '../../src/outbound/downloads/seeds.ts';
import { scratchFolder } from '../bench/support/executable.ts';
import { fakeClock } from '../bench/support/fake-clock.ts';
import { filledDataDir } from '../bench/support/filled-folder.ts';
import { quakeFeed, startMirror } from '../bench/support/mirror.ts';
import { type Json, launch, meteredKey, run, Server, until } from '../bench/support/running.ts';
import { STORED_TOOLS } from '../bench/support/stored-tools.ts';
import { assertIntact, column, onlyQuakes, QUAKES, type Trial } from './trial.ts';

const down = (): Response => new Response('<h1>Bad gateway</h1>', { status: 502 });

export const clockJump: Trial = async () => {
  const data = scratchFolder();
  const clock = fakeClock(Date.now());
  using mirror = startMirror(() => quakeFeed(0, 50));
  await using server = await Server.start(data, await meteredKey(data), onlyQuakes(mirror.url), clock);
  const shows = (count: number, stale: boolean): Promise<boolean> =>
    until(`${count} quakes are ${stale ? 'stale' : 'fresh'}`, async () => {
      const answer = await server.call('get_natural_disasters', { dataset: 'earthquakes', limit: 0 });
      return answer.data?.earthquakes.earthquakes.length === count && answer.stale === stale;
    });
  await shows(50, false);

  mirror.respond = () => quakeFeed(0, 60);
  clock.set(Date.now() + 3 * DAY);
  await shows(60, true);

  mirror.respond = down;
  clock.set(Date.now() + 10 * MINUTE);
  await until('the failure is stored', () => column(data, 'data.db', 'SELECT 1 FROM setbacks WHERE error NOT NULL')[0]);
  await shows(60, true);

  mirror.respond = () => quakeFeed(0, 70);
  clock.set(Date.now() + 20 * MINUTE);
  await shows(70, false);
  assert.equal((await server.call('get_changes', { limit: 100 })).changes.length, 70);
  assertIntact(data);
  return 'three days ahead and back: data was stale until the next run, which took over, and no change was lost';
};

export const clockFarAhead: Trial = async () => {
  const data = scratchFolder();
  const file = join(scratchFolder(), 'quakes.geojson');
  const now = Date.now();
  for (let day = 150; day >= 0; day -= 10) {
    await Bun.write(file, quakeFeed(150 - day, 50, now - day * DAY));
    await run(data, ['ingest', QUAKES, file, '--at', toIso(now - day * DAY)]);
  }
  const history = (): unknown[] =>
    ['fetches WHERE hash NOT NULL AND fetched_at', 'ledger WHERE learned_at'].flatMap((rows) =>
      column(data, 'data.db', `SELECT count(*) FROM ${rows} <= ${now}`),
    );
  const before = history();
  const clock = fakeClock(now + 365 * DAY);
  using mirror = startMirror(() => quakeFeed(500, 50));
  await using _server = await Server.start(data, await meteredKey(data), onlyQuakes(mirror.url), clock);
  // Pruning notes the clock a minute after the start. The only source runs at once, and then not for five minutes.
  const betweenThem = clock.now() + MINUTE / 2;
  const noted = (): number =>
    Number(column(data, 'data.db', "SELECT value ->> 'seenAt' FROM folder WHERE name = 'clock'"));
  await until('the server has pruned', () => noted() > betweenThem, 3 * MINUTE);
  await Bun.sleep(3000);
  assert.deepEqual(history(), before);
  const doctor = launch(data, ['doctor'], clock);
  assert.match(await doctor.stdout.text(), /Pruning is paused/);
  return `a year ahead: all ${before[0]} versions and ${before[1]} ledger entries of 150 days stayed, and doctor said why`;
};

export const everyProviderDown: Trial = async ({ isShort }) => {
  const { data } = await filledDataDir();
  const clock = fakeClock(DEMO_NOW + 2 * 365 * DAY);
  using mirror = startMirror(down);
  const env = { ...clock.env, ...demoKeys(catalogue.providers) };
  const fetches = (): unknown => column(data, 'data.db', 'SELECT count(*) FROM fetches');
  const before = fetches();
  await using server = await Server.start(data, await meteredKey(data), ['--mirror', mirror.url, '--enable', 'all'], {
    env,
  });
  const failures = isShort ? 5 : catalogue.sources.filter(({ fetch, stream }) => fetch || stream).length;
  const failed = (): number => column(data, 'data.db', 'SELECT 1 FROM setbacks WHERE error NOT NULL').length;
  await until(`${failures} sources have failed`, () => failed() >= failures, 30 * MINUTE);

  const calm: string[] = [];
  // The mines are a bundled table and the operator's file, so no provider is behind them.
  const tools = STORED_TOOLS.filter(({ name }) => name !== 'get_commodity_geo');
  for (const { name, args } of tools) {
    const { dataStatus, stale, error } = await server.call(name, args);
    assert.equal(error, undefined, `${name} lost its last good data`);
    if (stale === false || !dataStatus.datasets.some(({ state }: Json) => isOutage(state))) calm.push(name);
  }
  assert.deepEqual(calm, []);
  assert.deepEqual(fetches(), before);
  return `${failed()} sources failed, two years after their last run; all ${tools.length} tools gave their old data, marked as such`;
};
