import { KindGuard, type TObject, type TSchema } from '@sinclair/typebox';
import { checkerOf } from '../schema.ts';

const fits = (schema: TSchema, value: unknown): boolean => checkerOf(schema).Check(value);

function objectWithout(schema: TObject, value: object, dropped: string[]): object {
  const copy: Record<string, unknown> = { ...value };
  for (const [name, field] of Object.entries(schema.properties)) {
    const original = copy[name];
    if (original === undefined) continue;
    const inner: string[] = [];
    copy[name] = withoutBadFields(field, original, inner);
    if (fits(field, copy[name])) {
      dropped.push(...inner);
      continue;
    }
    if (KindGuard.IsOptional(field)) delete copy[name];
    else if (fits(field, null)) copy[name] = null;
    else continue;
    // A null or a blank is how providers say that there is no value, so nothing was lost.
    if (original !== null && original !== '') dropped.push(name);
  }
  return copy;
}

/**
 * `value` without the optional or nullable fields that do not fit `schema`, whose names are added to `dropped`.
 * A list never loses a member, because its positions may carry meaning, as in coordinates.
 */
export function withoutBadFields(schema: TSchema, value: unknown, dropped: string[]): unknown {
  if (fits(schema, value) || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    if (KindGuard.IsArray(schema)) return value.map((member) => withoutBadFields(schema.items, member, dropped));
  } else if (KindGuard.IsObject(schema)) return objectWithout(schema, value, dropped);
  for (const option of KindGuard.IsUnion(schema) ? schema.anyOf : []) {
    const inner: string[] = [];
    const mended = withoutBadFields(option, value, inner);
    if (!fits(option, mended)) continue;
    dropped.push(...inner);
    return mended;
  }
  return value;
}
