import { Type } from '@sinclair/typebox';
import JSONstat from 'jsonstat-toolkit';
import { type Document, readJson, unreadable } from '../../core/document.ts';
import { Nullable } from '../../core/schema.ts';

const Value = Nullable(Type.Number());
const Dataset = Type.Object({
  class: Type.Literal('dataset'),
  id: Type.Array(Type.String()),
  size: Type.Array(Type.Integer()),
  dimension: Type.Record(Type.String(), Type.Object({ category: Type.Object({}) })),
  value: Type.Union([Type.Record(Type.String(), Value), Type.Array(Value)]),
});

interface JsonStatCell {
  /** Category codes by dimension, such as `{ geo: 'DE', time: '2026-Q1' }`. */
  readonly codes: Readonly<Record<string, string>>;
  readonly value: number;
  /** The publisher's flag, such as `p` for provisional. */
  readonly status: string | undefined;
}

/** The cells that have a value. */
export function readJsonStat(document: Document): JsonStatCell[] {
  const dataset = readJson(document, Dataset);
  if (Object.keys(dataset.value).length === 0) return [];
  const cells = JSONstat(dataset).Unflatten((codes, { value, status }) =>
    value === null ? undefined : { codes, value, status: status || undefined },
  );
  if (!cells) throw unreadable(document, 'its values do not match its dimensions.');
  return cells;
}
