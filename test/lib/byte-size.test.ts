import { expect, test } from 'bun:test';
import { exceedsBytes } from '../../src/lib/text/byte-size.ts';

test.each([
  ['abcd', 4],
  ['éé', 4],
  ['東京', 6],
  ['🌍', 4],
  ['\ud800', 3],
])('%s takes %i bytes', (text, bytes) => {
  expect([exceedsBytes(text, bytes), exceedsBytes(text, bytes - 1)]).toEqual([false, true]);
});
