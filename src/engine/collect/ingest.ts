import type { Source } from '../../core/dataset/dataset.ts';
import type { Document } from '../../core/dataset/document.ts';
import { SetupError } from '../../core/errors.ts';

/** Shares files out among the sources that were named. A file that none of them claims stops the whole command. */
export function assignDocuments(sources: readonly Source[], documents: readonly Document[]): Map<Source, Document[]> {
  return Map.groupBy(documents, (document) => {
    const source = sources.find((candidate) => candidate.claims?.(document) ?? true);
    if (source) return source;
    throw new SetupError(
      `${document.name} is not a file of ${sources.map(({ id }) => id).join(' or ')}. Nothing was changed.`,
    );
  });
}
