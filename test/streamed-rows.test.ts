import { expect, test } from 'bun:test';
import { forEachStreamedRow } from '../src/core/table.ts';

async function rowsOf(bytes: Uint8Array): Promise<object[]> {
  const rows: object[] = [];
  await forEachStreamedRow({ name: 'large.csv', bytes }, ['id', 'market'], (row) => rows.push(row));
  return rows;
}

// Rows of odd lengths, so that slices end inside letters, quotes and line ends.
const rows = Array.from({ length: 40_000 }, (_, id) => ({ id: String(id), market: `${'é'.repeat(id % 7)}, Sé` }));
const text = ['id,market', ...rows.map(({ id, market }) => `${id},"${market}"`)].join('\r\n');

test.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
  ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', Buffer.from(text, 'latin1')],
])('a table in %s is read whole across its slices', async (_, bytes) => {
  expect(await rowsOf(bytes)).toEqual(rows);
});

test('a cut row and an empty file are refused', async () => {
  await expect(rowsOf(Buffer.from(`${text}\r\n7`))).rejects.toThrow(/data row \d+ has 1 cells/);
  await expect(rowsOf(new Uint8Array())).rejects.toThrow('no header row');
});
