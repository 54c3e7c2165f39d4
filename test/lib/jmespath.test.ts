import { expect, test } from 'bun:test';
import fc from 'fast-check';
import source from 'jmespath/jmespath.js' with { type: 'text' };
import { parseExpression, searchFor } from '../../src/lib/jmespath.ts';

// Bun loads a file in only one way, and the product loads this one as text.
const library = {} as { search(data: unknown, expression: string): unknown };
new Function('exports', source)(library);

const FORMS = [
  ...['A.a', 'A[].b', 'A[*].a', 'A[][]', 'A[0]', 'A[-1:]', 'A.*', 'A[?a].b', 'A[?a > b]', 'A | B', 'A || B', 'A.[B]'],
  ...['{x: A, y: B}', 'A[].{x: B, x: a}', 'A[].[B][]', 'to_array(A)[].{x: B}', 'reverse(to_array(A))'],
];

const { expression, data } = fc.letrec<{ expression: string; data: unknown }>((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    fc.constantFrom('a', 'b', 'not_null(@)', '[]', '[*]', 'length'),
    fc
      .tuple(fc.constantFrom(...FORMS), tie('expression'), tie('expression'))
      .map(([form, a, b]) => form.replace(/[AB]/g, (slot) => (slot === 'A' ? a : b))),
  ),
  data: fc.oneof(
    { maxDepth: 4, depthSize: 'large' },
    fc.constantFrom(null, 0, 7, false, '', 'text'),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.record({ a: fc.option(tie('data'), { nil: undefined }), b: tie('data') }, { noNullPrototype: true }),
  ),
}));

test("every expression gives what the library's own search gives, and leaves the data as it was", () => {
  let withContent = 0;
  fc.assert(
    fc.property(expression, data, (text, value) => {
      const before = structuredClone(value);
      const found = searchFor(parseExpression(text))(value);
      expect(value).toEqual(before);
      expect(found).toEqual(library.search(value, text));
      if (/\d|text/.test(JSON.stringify(found))) withContent++;
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(withContent).toBeGreaterThan(500);
});

test('a dot at the end fails only where there is a row, as in the library', () => {
  const search = searchFor(parseExpression('rows[].'));
  expect(search({ rows: [] })).toEqual([]);
  expect(() => search({ rows: [1] })).toThrow();
});
