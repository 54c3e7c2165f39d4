import { describe, expect, test } from 'bun:test';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { exampleSource, type Rows, rowsNamed } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, tryIngest } from '../../support/folders.ts';

function publisher(changes?: Partial<Source<Rows>>) {
  const dataDir = emptyDataDir();
  const source = exampleSource(changes);
  return {
    dataDir,
    publish: (hour: number, reply: object, force = false) =>
      tryIngest(dataDir, source, [documentOf('rows.json', reply)], { at: `2026-03-01T${hour}:00Z`, force }),
    ledger: () => dataDir.data.ledger.after(0, 100).map(({ op, record }) => `${op} ${record.id.split(':')[1]}`),
  };
}

const twelve = rowsNamed(...'abcdefghijkl');
const rejectedFor = (reason: string) => ({ status: 'rejected', error: expect.stringContaining(reason) });

describe('acceptance', () => {
  test('refuses a value outside the schema and a date in the future or going back, even with force', async () => {
    const { publish } = publisher();
    await publish(12, { rows: twelve, issued: '2026-03-01T11:00Z' });
    expect(await publish(13, { rows: [{ id: 'a', title: 'x'.repeat(21) }] }, true)).toMatchObject(
      rejectedFor('/0/title'),
    );
    expect(await publish(13, { rows: twelve, issued: '2026-03-02' }, true)).toMatchObject(
      rejectedFor('after the time of the fetch'),
    );
    expect(await publish(13, { rows: twelve, issued: '2026-03-01T10:00Z' }, true)).toMatchObject(
      rejectedFor('before the stored version'),
    );
  });

  test('refuses too few rows and sudden shrinkage, unless forced', async () => {
    const { publish } = publisher();
    expect(await publish(11, { rows: [] })).toMatchObject(rejectedFor('at least 1'));
    await publish(12, { rows: twelve });
    expect(await publish(13, { rows: twelve.slice(0, 5) })).toMatchObject(rejectedFor('--force'));
    expect(await publish(13, { rows: twelve.slice(0, 5) }, true)).toMatchObject({ status: 'published', rows: 5 });
  });

  test('lets a window that stays small in once the stored one is stale, but never a register', async () => {
    for (const [register, rows] of [
      [false, 5],
      [true, 12],
    ] as const) {
      const { publish } = publisher({ register });
      await publish(12, { rows: twelve });
      expect(await publish(16, { rows: twelve.slice(0, 5) })).toMatchObject({ rows });
    }
  });
});

describe('the ledger', () => {
  test('gains what was added or revised, and nothing when a row leaves a window and returns', async () => {
    const { dataDir, publish, ledger } = publisher();
    await publish(10, { rows: rowsNamed('a', 'b') });
    await publish(11, { rows: [{ id: 'b', title: 'new' }, ...rowsNamed('c')] });
    await publish(12, { rows: rowsNamed('a', 'c') });
    expect(ledger()).toEqual(['added a', 'added b', 'revised b', 'added c']);
    expect(dataDir.data.ledger.after(0, 9).map(({ firstRun, changed }) => [firstRun, changed])).toEqual([
      [true, undefined],
      [true, undefined],
      [false, ['title']],
      [false, undefined],
    ]);
  });

  test('shows a removal from a register only after a complete run', async () => {
    const { publish, ledger } = publisher({ register: true });
    await publish(10, { rows: rowsNamed('a', 'b') });
    await publish(11, { rows: rowsNamed('a'), missing: 'One file is missing.' });
    expect(ledger()).toEqual(['added a', 'added b']);
    await publish(12, { rows: rowsNamed('a') });
    await publish(13, { rows: rowsNamed('a', 'b') });
    expect(ledger().slice(2)).toEqual(['removed b', 'added b']);
  });

  test('is not set back by a back-dated file', async () => {
    const { dataDir, publish, ledger } = publisher({ register: true });
    await publish(12, { rows: rowsNamed('a', 'b') });
    await publish(10, { rows: [{ id: 'a', title: 'old' }] });
    expect(ledger()).toEqual(['added a', 'added b']);
    expect(dataDir.data.snapshots.versionAt('example')?.rowCount).toBe(2);
  });
});
