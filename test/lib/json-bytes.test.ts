import { jscDescribe } from 'bun:jsc';
import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { fromJsonBytes, jsonBytes } from '../../src/lib/json-bytes.ts';

const value = fc.oneof(
  fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
  fc.constantFrom(undefined, '\ud800', Number.NaN),
);
const list = fc
  .tuple(fc.array(value, { minLength: 1, maxLength: 3 }), fc.constantFrom(0, 1000, 1001, 2000, 2500))
  .map(([rows, length]) => Array.from({ length }, (_, at) => rows[at % rows.length]));

test('the bytes are those of JSON.stringify, so a snapshot keeps its hash', () => {
  const data = fc.oneof(list, fc.dictionary(fc.string({ unit: 'binary' }), fc.oneof(list, value), { maxKeys: 4 }));
  fc.assert(
    fc.property(data, (one) => Buffer.from(JSON.stringify(one)).equals(jsonBytes(one))),
    { seed: 1, numRuns: 60 },
  );
  expect(Buffer.from(jsonBytes({ absent: undefined, name: 'é' })).toString()).toBe('{"name":"é"}');
});

const PLAIN = 'plain text '.repeat(20_000);

test.each([
  ['mostly', ''],
  ['a little', PLAIN],
])('what was written is read back, with %s other scripts', (_, padding) => {
  fc.assert(
    fc.property(fc.dictionary(fc.string({ unit: 'binary' }), value, { maxKeys: 3 }), (data) => {
      const [read] = fromJsonBytes(Buffer.from(jsonBytes([data, padding]))) as unknown[];
      expect(JSON.stringify(read)).toBe(JSON.stringify(data));
    }),
    { seed: 1 },
  );
});

test('a name in another script does not widen the other strings', () => {
  const names = [PLAIN, 'a place near Andalgalá', 'a place near Київ \\é 🌍'];
  const read = fromJsonBytes(Buffer.from(jsonBytes(names))) as string[];
  expect(read).toEqual(names);
  expect(read.map((name) => jscDescribe(name).includes('8Bit:(1)'))).toEqual([true, true, false]);
});
