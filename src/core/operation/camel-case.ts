import { KindGuard, type TObject, type TSchema, Type } from '@sinclair/typebox';
import { isObject } from '../../lib/collections.ts';

// The hosted service spells some fields in snake_case in a tool and in camelCase in its route.

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, next: string) => next.toUpperCase());

function renamed<T, R>(fields: Readonly<Record<string, T>>, convert: (value: T) => R): Record<string, R> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [camelCase(name), convert(value)]));
}

function convertSchema(schema: TSchema): TSchema {
  if (KindGuard.IsArray(schema)) return { ...schema, items: convertSchema(schema.items) };
  return KindGuard.IsObject(schema) ? { ...schema, ...camelCaseSchema(schema) } : schema;
}

function convertValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(convertValue);
  return isObject(value) ? camelCaseFields(value) : value;
}

export function camelCaseSchema(schema: TObject): TObject {
  return Type.Object(renamed(schema.properties, convertSchema));
}

export function camelCaseFields(value: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return renamed(value, convertValue);
}
