import { expect, test } from 'bun:test';
import { Type } from '@sinclair/typebox';
import { CountryArgument, LimitArgument, TimeArgument } from '../../../src/core/operation/argument-types.ts';
import { Choice } from '../../../src/core/schema.ts';
import { readArguments } from '../../../src/engine/call/arguments.ts';

const schema = Type.Partial(
  Type.Object({
    country: CountryArgument(),
    kinds: Type.Array(Choice(['storm', 'flood'])),
    active: Type.Boolean(),
    query: Type.String(),
    since: TimeArgument(''),
    limit: LimitArgument(30, { max: 100 }),
  }),
);

test.each([
  [
    { limit: '5', active: 'TRUE' },
    { limit: 5, active: true },
  ],
  [{ limit: 5000 }, { limit: 100 }],
  [{ limit: null, country: '' }, { limit: 30 }],
  [{ kinds: 'Storm' }, { kinds: ['storm'] }],
  [{ kinds: '["storm","flood"]' }, { kinds: ['storm', 'flood'] }],
  [{ query: '["text"]' }, { query: '["text"]' }],
  [{ since: '2026-03-01 14:00+02:00' }, { since: '2026-03-01T12:00:00.000Z' }],
  ['{"limit":2}', { limit: 2 }],
])('%j is read as %j', (given, expected) => {
  expect(readArguments(schema, given)).toEqual({ limit: 30, ...expected });
});

test.each([
  ['ua', 'UA'],
  ['UKR', 'UA'],
  ['Türkiye', 'TR'],
  ["cote d'ivoire", 'CI'],
  ['UK', 'GB'],
  ['Niger', 'NE'],
  ['St. Lucia', 'LC'],
])('the country %s is %s', (country, code) => {
  expect(readArguments(schema, { country }).country).toBe(code);
});

test.each([
  [{ contry: 'UA' }, 'Did you mean "country"?'],
  [{ country: 'Ukrane' }, 'Did you mean "Ukraine"?'],
  [{ country: 'Congo' }, '"Republic of the Congo" or "DR Congo"'],
  [{ kinds: ['strom'] }, 'kinds[0]: Expected one of storm, flood'],
  [{ limit: 1.5 }, 'a whole number'],
  [{ limit: -1 }, 'limit: '],
  [{ active: 'maybe' }, 'true or false'],
  [{ since: '2026-02-30' }, 'not an ISO-8601 time'],
  [{ constructor: 1 }, 'no such argument'],
  [[1], 'Expected an object'],
])('%j is refused with %j', (given, message) => {
  expect(() => readArguments(schema, given)).toThrow(message);
});
