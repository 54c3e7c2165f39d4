import type { TObject, TSchema } from '@sinclair/typebox';
import { InvalidArguments, type Violation } from '../../core/errors.ts';
import { type Normalised, normaliserOf, takesBoolean } from '../../core/operation/argument-types.ts';
import { isRequired } from '../../core/operation/tool-listing.ts';
import { checkerOf } from '../../core/schema.ts';
import { isObject } from '../../lib/collections.ts';
import { memoised } from '../../lib/memo.ts';
import { parseNumber } from '../../lib/numbers.ts';
import { exceedsBytes } from '../../lib/text/byte-size.ts';
import { parseJson } from '../../lib/text/json.ts';
import { cleanText, didYouMean, quote } from '../../lib/text/text.ts';

const MAX_VIOLATIONS = 10;

const EXPECTED: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  object: 'an object',
};

/**
 * Forgiving about form and strict about meaning: "5" is 5 and one value is a list of one,
 * but an unknown name or value is refused, because ignoring it would answer another question than the one asked.
 */
export function readArguments(schema: TObject, given: unknown, maxBytes?: number): Record<string, unknown> {
  if (maxBytes !== undefined && exceedsBytes(JSON.stringify(given ?? {}), maxBytes)) {
    throw new InvalidArguments([{ field: 'arguments', description: `They are over the limit of ${maxBytes} bytes.` }]);
  }
  const violations: Violation[] = [];
  const args = readValue(schema, isAbsent(given) ? {} : given, '', violations);
  if (violations.length > 0) throw new InvalidArguments(violations.slice(0, MAX_VIOLATIONS));
  return args as Record<string, unknown>;
}

/** Models and forms fill the arguments that they do not want with null or with nothing. */
function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

function fromJsonText(value: unknown): unknown {
  return (typeof value === 'string' && /^\s*[[{]/.test(value) ? parseJson(value) : undefined) ?? value;
}

function readValue(schema: TSchema, given: unknown, field: string, violations: Violation[]): unknown {
  if (violations.length >= MAX_VIOLATIONS) return undefined;
  if (takesBoolean(schema) && /^(true|false)$/i.test(String(given))) return String(given).toLowerCase() === 'true';
  const before = violations.length;
  const typed = asDeclaredType(schema, given, field, violations);
  if (violations.length > before) return undefined;
  const result = typed === undefined ? wrongType(schema, given) : withinBounds(schema, typed);
  if ('value' in result) return result.value;
  violations.push({ field: field || 'arguments', description: result.problem });
  return undefined;
}

function asDeclaredType(schema: TSchema, given: unknown, field: string, violations: Violation[]): unknown {
  switch (schema.type) {
    case 'object': {
      const value = fromJsonText(given);
      return isObject(value) ? readObject(schema as TObject, value, field, violations) : undefined;
    }
    case 'array': {
      const value = fromJsonText(given);
      const items = Array.isArray(value) ? value : [value];
      return items.map((item, index) => readValue(schema.items, item, `${field}[${index}]`, violations));
    }
    case 'number':
    case 'integer': {
      const value = typeof given === 'string' ? parseNumber(given) : given;
      return typeof value === 'number' && (schema.type === 'number' || Number.isInteger(value)) ? value : undefined;
    }
    case 'boolean': {
      const text = typeof given === 'object' ? '' : String(given).trim().toLowerCase();
      return text === 'true' || text === 'false' ? text === 'true' : undefined;
    }
    default: {
      const text = typeof given === 'string' || typeof given === 'number' ? String(given).trim() : undefined;
      return schema.enum ? schema.enum.find((choice: string) => choice.toLowerCase() === text?.toLowerCase()) : text;
    }
  }
}

const membersOf = memoised(({ properties }: TObject) =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    fallback: schema.default,
    required: isRequired(schema),
  })),
);

function readObject(object: TObject, given: Record<string, unknown>, path: string, violations: Violation[]): object {
  const fieldOf = (name: string): string => (path ? `${path}.${name}` : name);
  for (const name in given) {
    if (Object.hasOwn(object.properties, name)) continue;
    if (violations.length >= MAX_VIOLATIONS) break;
    const names = Object.keys(object.properties);
    const advice = didYouMean(name, names) || ` The arguments are ${names.join(', ')}.`;
    violations.push({ field: fieldOf(cleanText(name, 60)), description: `There is no such argument.${advice}` });
  }

  const result: Record<string, unknown> = {};
  for (const { name, schema, fallback, required } of membersOf(object)) {
    const value = given[name];
    if (!isAbsent(value)) result[name] = readValue(schema, value, fieldOf(name), violations);
    else if (fallback !== undefined) result[name] = fallback;
    else if (required) violations.push({ field: fieldOf(name), description: 'This argument is required.' });
  }
  return result;
}

function wrongType(schema: TSchema, given: unknown): Normalised<never> {
  if (!schema.enum) return { problem: `Expected ${EXPECTED[schema.type]}, not ${quote(given)}.` };
  const advice = typeof given === 'string' ? didYouMean(given, schema.enum) : '';
  return { problem: `Expected one of ${schema.enum.join(', ')}, not ${quote(given)}.${advice}` };
}

function withinBounds(schema: TSchema, value: unknown): Normalised<unknown> {
  const check = schema.type === 'object' ? undefined : checkerOf(schema);
  const error = check && !check.Check(value) && check.Errors(value).First();
  if (error) return { problem: `${error.message}, not ${quote(value)}.` };
  return normaliserOf(schema)?.(value) ?? { value };
}
