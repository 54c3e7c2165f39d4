import { describe, expect, test } from 'bun:test';
import { Type } from '@sinclair/typebox';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { soleDocument } from '../../../src/core/dataset/document.ts';
import { RawRows, RowReader } from '../../../src/core/dataset/rows.ts';
import { readJson, readText, readXml } from '../../../src/formats/documents.ts';
import { decimalIn } from '../../../src/formats/number-cells.ts';
import { readTableRows } from '../../../src/formats/table.ts';
import { newest, parseIso } from '../../../src/lib/time/time.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { exampleSource, type Rows, rowsNamed } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, tryIngest } from '../../support/folders.ts';

const Raw = Type.Object({
  id: Type.String({ minLength: 1 }),
  title: Type.String(),
  at: Type.Optional(Type.String()),
  size: Type.Optional(Type.Number()),
});

function publisher(register = false) {
  const dataDir = emptyDataDir();
  const source: Source<Rows> = exampleSource({
    register,
    parse(documents, { rows }) {
      const document = soleDocument(documents);
      const timeOf = ({ at = '' }: { at?: string }): number | undefined => parseIso(at);
      const data = rows.read(document, readJson(document, RawRows), {
        from: Raw,
        key: ({ id }) => id,
        read: (row) => row,
        datedBy: timeOf,
      });
      return { data, observedAt: newest(data.map(timeOf)) };
    },
  });
  const reader = (): Reader =>
    new Reader(dataDir.data, { choice: { enable: [], disable: [], commercial: false, keys: {} }, offline: true });
  let minute = 10;
  return {
    publish: (rows: unknown[], force = false) =>
      tryIngest(dataDir, source, [documentOf('rows.json', rows)], { at: `2026-03-01T12:${minute++}Z`, force }),
    status: () => reader().locate(source, { now: Date.parse('2026-03-01T13:00Z') }).status,
    ids: () =>
      (dataDir.data.snapshots.dataAt(source) as Rows)
        .map(({ id }) => id)
        .toSorted()
        .join(''),
    news: () =>
      dataDir.data.ledger
        .after(0, 100)
        .flatMap(({ op, record, firstRun }) => (firstRun ? [] : `${op} ${record.title}`)),
  };
}

const named = (ids: string): Rows => rowsNamed(...ids);
const bad = (ids: string): unknown[] => [...ids].map((id) => ({ id, title: null }));

describe('a reply', () => {
  test('loses a bad row, which is counted and named in the outcome and the status', async () => {
    const { publish, status, ids } = publisher();
    const outcome = await publish([...named('ab'), ...bad('c'), { id: 'd', title: 'd', at: '2099-01-01' }]);
    expect(outcome).toMatchObject({
      status: 'published',
      skipped: {
        count: 2,
        rows: ['c (Expected string at /title)', 'd (it is dated 2099-01-01T00:00:00.000Z, in the future)'],
      },
    });
    expect(ids()).toBe('ab');
    expect(status()).toMatchObject({ state: 'partial', hint: expect.stringContaining('Left out 2 bad rows: c (') });
  });

  test.each([
    [0, 2, 'rejected', 'at least 1'],
    [1, 2, 'published', undefined],
    [12, 3, 'published', undefined],
    [11, 3, 'failed', '3 of its 14 rows are bad'],
  ])('with %d good rows and %d bad is %s', async (good, spoiled, status, error) => {
    const outcome = await publisher().publish([
      ...named('abcdefghijkl'.slice(0, good)),
      ...bad('xyz'.slice(0, spoiled)),
    ]);
    expect(outcome).toMatchObject({ status, ...(error && { error: expect.stringContaining(error) }) });
  });

  test('loses only a bad optional field, and is partial if most rows do', async () => {
    const { publish, status, ids } = publisher();
    await publish([
      { id: 'a', title: 'a', size: null },
      { id: 'b', title: 'b', size: 'large' },
    ]);
    expect([ids(), status()]).toMatchObject([
      'ab',
      { state: 'ok', hint: 'Unreadable fields were left out: size in 1 row.' },
    ]);
    await publish(named('abc').map((row) => ({ ...row, size: '5' })));
    expect([ids(), status().state]).toEqual(['abc', 'partial']);
  });

  test('whose newest row is bad is not taken for an old copy', async () => {
    const { publish } = publisher();
    const older = { id: 'a', title: 'a', at: '2026-02-01' };
    await publish([older, { id: 'b', title: 'b', at: '2026-02-02' }]);
    expect(await publish([older])).toMatchObject({ status: 'rejected' });
    expect(await publish([older, ...bad('b')])).toMatchObject({ status: 'published' });
  });
});

describe('a register', () => {
  test('keeps the entry of a bad row, and still sees a true removal', async () => {
    const { publish, ids, news } = publisher(true);
    await publish(named('abc'));
    await publish([...named('a'), ...bad('b')]);
    expect([ids(), news()]).toEqual(['ab', ['removed c']]);
  });

  test('removes nothing while a row cannot be identified', async () => {
    const { publish, ids, news } = publisher(true);
    await publish(named('abc'));
    await publish([...named('ad'), { id: '', title: 'b' }]);
    expect([ids(), news()]).toEqual(['abcd', ['added d']]);
    await publish(named('abd'));
    expect([ids(), news()]).toEqual(['abd', ['added d', 'removed c']]);
  });

  test('takes an addition at once while it holds back many removals, until they are forced', async () => {
    const { publish, ids, news, status } = publisher(true);
    await publish(named('abcdefghijkl'));
    for (const _ of [1, 2]) expect(await publish(named('abcdz'))).toMatchObject({ heldBack: 8 });
    expect([ids(), news(), status().state]).toEqual(['abcdefghijklz', ['added z'], 'partial']);
    await publish(named('abcdz'), true);
    expect([ids(), news().length, status().state]).toEqual(['abcdz', 9, 'ok']);
  });
});

describe('a table', () => {
  function read(text: string): [number[], string | undefined] {
    const [document, rows] = [documentOf('t.csv', text), new RowReader(0)];
    const values = readTableRows(document, rows, {
      columns: ['id', 'value'],
      key: ({ id }) => id,
      read: ({ value }) => decimalIn(document, value),
    });
    return [values, rows.report().missing];
  }

  test('loses a row that is ragged or unreadable', () => {
    expect(read('id;value\na;1\nb\nc;x\nd;6,5\n')).toEqual([
      [1, 6.5],
      'Left out 2 bad rows: row 2 of t.csv (it has 1 cells where the header has 2); c ("x" is not a plain number).',
    ]);
  });

  test('is refused if it is cut off, or an open quotation mark swallows its rest', () => {
    expect(() => read('id,value,unit\na,1,m\nb,2')).toThrow('cut off');
    expect(() => read('id,value\na,1\n"b,2\nc,3\nd,4\n')).toThrow('3 of its 4 rows are bad');
  });
});

describe('text', () => {
  const latin = Buffer.from('T\xfcrkiye', 'latin1');

  test('keeps its sound characters beside one bad byte', () => {
    const bytes = Buffer.concat([Buffer.from('Türkiye '), Buffer.from([0x92])]);
    expect(readText({ name: 'a', bytes })).toBe('Türkiye \ufffd');
  });

  test('follows a byte order mark, then the declared charset', () => {
    expect(readText({ name: 'a', bytes: latin, charset: 'ISO-8859-1' })).toBe('Türkiye');
    expect(readText({ name: 'a', bytes: Buffer.from('\ufeffTürkiye', 'utf16le'), charset: 'ISO-8859-1' })).toBe(
      'Türkiye',
    );
    const bytes = Buffer.concat([
      Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><a>'),
      latin,
      Buffer.from('</a>'),
    ]);
    expect(readXml({ name: 'a', bytes }, Type.Unknown())).toEqual({ a: 'Türkiye' });
  });
});
