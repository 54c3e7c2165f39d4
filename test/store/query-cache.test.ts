import { Database } from 'bun:sqlite';
import { expect, test } from 'bun:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { QueryCache } from '../../src/store/state/query-cache.ts';

test('a request is let go although new ones arrive in every turn', async () => {
  using database = new Database(':memory:');
  const cache = new QueryCache(database);
  const ask = (): Promise<string> => cache.cached('key', async () => 'value');
  let answer: string | undefined;
  const asked = [ask().then((value) => (answer = value))];
  while (answer === undefined && asked.length < 50) {
    asked.push(ask());
    await nextTurn();
  }
  expect(asked.length).toBeLessThan(10);
  expect(new Set(await Promise.all(asked))).toEqual(new Set(['value']));
});
