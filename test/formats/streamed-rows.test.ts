import { expect, test } from 'bun:test';
import { RowReader } from '../../src/core/dataset/rows.ts';
import { streamTableRows } from '../../src/formats/table.ts';

function rowsOf(bytes: Uint8Array, charset?: string): Promise<object[]> {
  const rules = { columns: ['id', 'market'], read: (row: object) => row };
  return streamTableRows({ name: 'large.csv', bytes, charset }, new RowReader(0), rules);
}

// Rows of odd lengths, so that slices end inside letters, quotes and line ends.
const rows = Array.from({ length: 40_000 }, (_, id) => ({ id: String(id), market: `${'é'.repeat(id % 7)}, Sé` }));
const text = ['id,market', ...rows.map(({ id, market }) => `${id},"${market}"`)].join('\r\n');

test.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
  ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', Buffer.from(text, 'latin1')],
])('a table in %s is read whole across its slices', async (name, bytes) => {
  expect(await rowsOf(bytes, name === 'Windows-1252' ? name : undefined)).toEqual(rows);
});

test('a cut row and an empty file are refused', async () => {
  await expect(rowsOf(Buffer.from(`${text}\r\n7`))).rejects.toThrow('cut off');
  await expect(rowsOf(new Uint8Array())).rejects.toThrow('no header row');
});
