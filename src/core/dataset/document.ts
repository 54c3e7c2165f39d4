import { ProviderError } from '../errors.ts';

/** One reply of a provider, or one file that the operator downloaded from it. */
export interface Document {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** As the reply's Content-Type or the operator declares it. */
  readonly charset?: string;
  /** The same bytes in pieces of about `size`, where that spares holding them all. */
  slices?(size: number): AsyncIterable<Uint8Array>;
}

export function unreadable(document: Pick<Document, 'name'>, reason: string): ProviderError {
  return new ProviderError(`${document.name}: ${reason}`);
}

/** The only document of a source that takes one. */
export function soleDocument(documents: readonly Document[]): Document {
  const [document, extra] = documents;
  if (document && !extra) return document;
  throw new ProviderError(`This source takes one file at a time, not ${documents.map(({ name }) => name).join(', ')}.`);
}
