import { expect, mock, test } from 'bun:test';
import { lazily, memoised, memoisedBy, memoisedLast } from '../../src/lib/memo.ts';

test('lazily builds at first use, once, and again after a failure', () => {
  const build = mock(() => ({ rows: 3 })).mockImplementationOnce(() => {
    throw new Error('Not yet.');
  });
  const table = lazily(build);
  expect(build).not.toHaveBeenCalled();
  expect(table).toThrow('Not yet.');
  expect(table()).toBe(table());
  expect(build).toHaveBeenCalledTimes(2);
});

test('memoisedLast computes again only for another value', () => {
  const doubled = mock((value: number) => 2 * value);
  expect([1, 1, 2, 2, 1].map(memoisedLast(doubled))).toEqual([2, 2, 4, 4, 2]);
  expect(doubled).toHaveBeenCalledTimes(3);
});

test('memoised keeps a result for each version, even where two are equal', () => {
  const doubled = memoised((rows: readonly number[]) => rows.map((row) => 2 * row));
  const version = [1, 2];
  expect(doubled(version)).toEqual([2, 4]);
  expect(doubled(version)).toBe(doubled(version));
  expect(doubled([1, 2])).not.toBe(doubled(version));
});

const rowsFrom = () =>
  memoisedBy((rows: readonly number[], { least }: { least: number }) => rows.filter((row) => row >= least));

test('memoisedBy compares variants by value, and keeps versions apart', () => {
  const [from, version] = [rowsFrom(), [1, 2, 3]];
  expect(from(version, { least: 2 })).toEqual([2, 3]);
  expect(from(version, { least: 3 })).toEqual([3]);
  expect(from(version, { least: 2 })).toBe(from(version, { least: 2 }));
  expect(from([5], { least: 2 })).toEqual([5]);
});

test('memoisedBy forgets old variants, so callers cannot fill memory with them', () => {
  const [from, version] = [rowsFrom(), [1, 2, 3]];
  const first = from(version, { least: 0 });
  for (let least = 1; least <= 100; least++) from(version, { least });
  expect(from(version, { least: 0 })).not.toBe(first);
  expect(from(version, { least: 0 })).toEqual(first);
});
