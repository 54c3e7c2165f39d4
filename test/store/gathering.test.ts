import { expect, mock, test } from 'bun:test';
import { nextTurn } from '../../src/lib/time/pacing.ts';
import { Gathering } from '../../src/store/state/gathering.ts';

test('requests of successive turns go on together, after one look', async () => {
  const look = mock();
  const gathering = new Gathering(look);
  const first = [gathering.join(), gathering.join()];
  await nextTurn();
  expect(look).not.toHaveBeenCalled();
  await Promise.all([...first, gathering.join()]);
  expect(look).toHaveBeenCalledTimes(1);
  await gathering.join();
  expect(look).toHaveBeenCalledTimes(2);
});

test('a request is let go although new ones arrive in every turn', async () => {
  const gathering = new Gathering();
  let isLetGo = false;
  const joined: Promise<unknown>[] = [gathering.join().then(() => (isLetGo = true))];
  while (!isLetGo && joined.length < 50) {
    joined.push(gathering.join());
    await nextTurn();
  }
  await Promise.all(joined);
  expect(joined.length).toBeLessThan(10);
});
