import { expect, test } from 'bun:test';
import { HashedLists } from '../../src/lib/hashed-lists.ts';

test('a key gives its values in the order added, however its text was made', () => {
  const lists = new HashedLists<number>();
  for (let value = 0; value < 3000; value++) lists.add(`key ${value % 1000}`, value);
  expect([lists.get('key 0'), lists.get('ключ key 7'.slice(5)), lists.get('other')]).toEqual([
    [0, 1000, 2000],
    [7, 1007, 2007],
    [],
  ]);
});
