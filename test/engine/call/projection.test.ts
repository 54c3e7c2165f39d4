import { expect, test } from 'bun:test';
import { Type } from '@sinclair/typebox';
import fc from 'fast-check';
import { project } from '../../../src/engine/call/projection.ts';
import { passesOverInput } from '../../../src/engine/call/projection-cost.ts';
import { summarise } from '../../../src/engine/call/summary.ts';
import { parseExpression, searchFor } from '../../../src/lib/jmespath.ts';

const answer = {
  rows: Array.from({ length: 20 }, (_, at) => ({ name: `row "${at}"`, size: at, tags: ['a', 'b'] })),
  none: [],
};
const schema = Type.Object({ none: Type.Array(Type.Object({ depth: Type.Number() })) });

function outcomeOf(expression: string): unknown {
  const projection = project(answer, expression, schema);
  return 'json' in projection ? JSON.parse(projection.json) : projection.failure._jmespath_error;
}

test('ordinary expressions work', () => {
  expect(outcomeOf('reverse(sort_by(rows[?size > `17`], &size))[].{n: size, t: join(`"+"`, tags)}')).toEqual([
    { n: 19, t: 'a+b' },
    { n: 18, t: 'a+b' },
  ]);
});

test('an expression that is used again starts afresh, and orders dates as text', () => {
  const expression = 'reverse(sort_by([days[?@ > `"2026-03-01"`], `["2026-01-01"]`][], &@))';
  for (const day of ['2026-03-02', '2026-12-29']) {
    expect(project({ days: ['2026-02-28', day] }, expression, schema)).toEqual({ json: `["${day}","2026-01-01"]` });
  }
});

test('a misspelt field is an error, but a true absence is an answer', () => {
  expect(outcomeOf('rows[].sise')).toBe('empty_projection: the answer has no field "sise". Did you mean "size"?');
  expect(outcomeOf('none[].depth')).toEqual([]);
  expect(outcomeOf('rows[?size > `99`]')).toEqual([]);
});

test.each([
  [Array(40).fill('[@,@]').join('|'), 'invalid_expression'],
  [`${'to_string('.repeat(40)}@${')'.repeat(40)}`, 'invalid_expression'],
  [Array(30).fill('{a:@,b:@}').join('.'), 'invalid_expression'],
  ['join(to_string(@), rows[].name)', 'invalid_expression'],
  ['constructor', 'invalid_expression'],
  ['rows[', 'invalid_expression'],
  ['a'.repeat(1025), 'expression_too_long'],
])('%#: a costly or broken expression is refused', (expression, kind) => {
  expect(outcomeOf(expression)).toStartWith(kind);
});

test('no result is far larger than the estimate of its cost', () => {
  const { expression } = fc.letrec<{ expression: string }>((tie) => ({
    expression: fc.oneof(
      { maxDepth: 5, depthSize: 'large' },
      fc.constantFrom('@', 'rows', 'name', 'tags', '*', '[]', '[*]', 'rows[]', "'a literal of some length'"),
      fc
        .tuple(
          fc.constantFrom(
            '[A,B]',
            '{x:A,y:B}',
            '(A)|(B)',
            '[*].[A,B]',
            '(A)||(B)',
            'map(&(A),to_array(B))',
            'to_string([A,B])',
            '[A,B][]',
            'not_null(A,B)',
          ),
          tie('expression'),
          tie('expression'),
        )
        .map(([form, a, b]) => form.replace(/[AB]/g, (slot) => (slot === 'A' ? a : b))),
    ),
  }));
  const size = JSON.stringify(answer).length;
  let evaluated = 0;
  fc.assert(
    fc.property(expression, (text) => {
      const passes = passesOverInput(parseExpression(text));
      if (passes > 512) return;
      evaluated++;
      expect(JSON.stringify(searchFor(parseExpression(text))(answer)).length).toBeLessThanOrEqual(4 * passes * size);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(evaluated).toBeGreaterThan(300);
});

test('a summary gives counts and samples', () => {
  const map = Object.fromEntries([...'abcdef'].map((key) => [key, {}]));
  expect(summarise({ list: [1, 2, 3, 4], map, nested: { rows: [1], total: 1 }, gone: null })).toEqual({
    list: { count: 4, sample: [1, 2, 3] },
    map: { count: 6, sample_keys: ['a', 'b', 'c'] },
    nested: { rows: { count: 1, sample: [1] }, total: 1 },
    gone: null,
  });
});
