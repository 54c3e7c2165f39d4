import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { HOUR } from '../../src/lib/time/time.ts';
import { scratchFolder } from '../bench/support/executable.ts';
import { fakeClock } from '../bench/support/fake-clock.ts';
import { quakeFeed, startMirror } from '../bench/support/mirror.ts';
import { meteredKey, Server, until } from '../bench/support/running.ts';
import { onlyQuakes, type Trial } from './trial.ts';

const hang = (): Promise<Response> => new Promise(() => undefined);

/** A process that has ended is listed until its parent has asked after it. */
const isRunning = (pid: number): boolean =>
  existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));

export const brokenWorkers: Trial = async () => {
  const data = scratchFolder();
  const clock = fakeClock(Date.now());
  const key = await meteredKey(data);
  using mirror = startMirror(hang);
  async function workersOnceAsked(server: Server): Promise<number[]> {
    const asked = Promise.withResolvers<void>();
    mirror.respond = () => {
      asked.resolve();
      return hang();
    };
    clock.set(clock.now() + 2 * HOUR);
    await asked.promise;
    return server.children();
  }
  const quakes = (server: Server) => server.call('get_natural_disasters', { dataset: 'earthquakes' });

  await using first = await Server.start(data, key, onlyQuakes(mirror.url), clock);
  for (const pid of await until('a worker runs', () => first.children().length > 0 && first.children()))
    process.kill(pid, 'SIGKILL');
  await until('the crash is reported', async () => /ended early/.test((await quakes(first)).error?.message));
  mirror.respond = () => quakeFeed(0, 50, clock.now());
  clock.set(clock.now() + 2 * HOUR);
  await until('the source is tried again', async () => (await quakes(first)).stale === false);

  const frozen = await workersOnceAsked(first);
  for (const pid of frozen) process.kill(pid, 'SIGSTOP');
  assert.equal((await quakes(first)).stale, true);
  await first[Symbol.asyncDispose]();
  await until('the frozen workers are gone', () => !frozen.some(isRunning), 5000);

  await using second = await Server.start(data, key, onlyQuakes(mirror.url), clock);
  const orphans = await workersOnceAsked(second);
  second.process.kill('SIGKILL');
  await until('the orphans are gone', () => !orphans.some(isRunning), 20_000);
  return 'a crash was reported and retried; a frozen worker held up neither calls nor the stop; none outlived a killed server';
};
