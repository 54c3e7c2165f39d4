import type { Source } from '../../src/core/dataset/dataset.ts';
import type { Document } from '../../src/core/dataset/document.ts';
import type { ListReader } from '../../src/core/dataset/operator-list.ts';
import { type ParsedRun, parseRun } from '../../src/engine/collect/parse.ts';
import { DEMO_NOW, seedDocuments } from '../../src/outbound/downloads/seeds.ts';

const list: ListReader = ({ demoDefaults, defaults }) => demoDefaults ?? defaults;

/** What a source makes of its replies at the demo's present, with what it left out. */
export async function parseOf<T>(source: Source<T>, ...documents: Document[]): Promise<ParsedRun & { data: T }> {
  const context = { now: DEMO_NOW, previous: undefined, list, byHand: false, force: false };
  return (await parseRun(source, documents, context)) as ParsedRun & { data: T };
}

export type Edit = readonly [from: string | RegExp, to: string];

/** The last demo day's replies with these edits, each of which must change one of them. */
export function editedSeeds(source: Source, ...edits: readonly Edit[]): Document[] {
  return edits.reduce(
    (documents, [from, to]) => {
      const texts = documents.map(({ bytes }) => Buffer.from(bytes).toString());
      const at = texts.findIndex((text) => text.replace(from, to) !== text);
      if (at < 0) throw new Error(`No seed of ${source.id} has ${from}.`);
      return documents.map((document, index) =>
        index === at ? { ...document, bytes: Buffer.from(String(texts[at]).replace(from, to)) } : document,
      );
    },
    [...seedDocuments(source, 3)],
  );
}

export function parseEdited<T>(source: Source<T>, ...edits: readonly Edit[]): Promise<ParsedRun & { data: T }> {
  return parseOf(source, ...editedSeeds(source, ...edits));
}
