import { Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../src/core/dataset/dataset.ts';
import { soleDocument } from '../../src/core/dataset/document.ts';
import type { Provider } from '../../src/core/dataset/provider.ts';
import { readJson } from '../../src/formats/documents.ts';
import { HOUR, parseIso } from '../../src/lib/time/time.ts';

export const exampleProvider: Provider = {
  id: 'example',
  name: 'Example',
  hosts: ['api.example', 'cdn.example'],
  kind: 'structured',
  originCountry: null,
  terms: 'open',
  licence: 'None',
  attribution: 'None',
  redistributable: true,
  pace: { gapMs: 0 },
};

const Rows = Type.Array(Type.Object({ id: Type.String(), title: Type.String({ maxLength: 20 }) }));
export type Rows = typeof Rows.static;

const Reply = Type.Object({
  rows: Type.Array(Type.Any()),
  issued: Type.Optional(Type.String()),
  missing: Type.Optional(Type.String()),
});

export const rowsNamed = (...ids: string[]): Rows => ids.map((id) => ({ id, title: id }));

/** A source for testing the engine. Its reply is `{rows, issued?, missing?}`. */
export function exampleSource(changes: Partial<Source<Rows>> = {}): Source<Rows> {
  const source = defineSource({
    id: 'example',
    provider: exampleProvider,
    domain: 'research',
    schema: Rows,
    every: HOUR,
    maxFetchAge: 3 * HOUR,
    health: { minRows: 1, maxShrink: 0.5 },
    fetch: async ({ download }) => [await download({ name: 'rows.json', url: 'https://api.example/rows.json' })],
    parse(documents) {
      const { rows, issued = '', missing } = readJson(soleDocument(documents), Reply);
      return { data: rows, observedAt: parseIso(issued), missing };
    },
    countRows: (rows) => rows.length,
    records: (rows) =>
      rows.map(({ id, title }) => ({ key: id, category: 'row', title, countries: [], severity: 'info' })),
  });
  return { ...source, ...changes };
}
