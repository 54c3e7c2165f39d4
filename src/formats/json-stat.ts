import { type Static, Type } from '@sinclair/typebox';
import JSONstat from 'jsonstat-toolkit';
import { type Document, unreadable } from '../core/dataset/document.ts';
import { RawRows, type RowReader } from '../core/dataset/rows.ts';
import { periodEnd } from '../lib/time/periods.ts';
import { readJson } from './documents.ts';

const Dataset = Type.Object({
  class: Type.Literal('dataset'),
  id: Type.Array(Type.String()),
  size: Type.Array(Type.Integer()),
  dimension: Type.Record(Type.String(), Type.Object({ category: Type.Object({}) })),
  value: Type.Union([Type.Record(Type.String(), Type.Unknown()), RawRows]),
});

const Cell = Type.Object({
  /** Category codes by dimension, such as `{ geo: 'DE', time: '2026-Q1' }`. */
  codes: Type.Record(Type.String(), Type.String({ minLength: 1 })),
  value: Type.Number(),
  /** The publisher's flag, such as `p` for provisional. */
  status: Type.Optional(Type.String({ minLength: 1 })),
});

/** The cells that have a value. */
export function readJsonStat(document: Document, rows: RowReader): Static<typeof Cell>[] {
  const dataset = readJson(document, Dataset);
  if (Object.keys(dataset.value).length === 0) return [];
  const cells = JSONstat(dataset).Unflatten((codes, { value, status }) =>
    value === null ? undefined : { codes, value, status },
  );
  if (!cells) throw unreadable(document, 'its values do not match its dimensions.');
  return rows.read(document, cells, {
    from: Cell,
    key: ({ codes }) => Object.values(codes).join('.'),
    read: (cell) => cell,
    datedBy: ({ codes: { time = '' } }) => periodEnd(time),
  });
}
