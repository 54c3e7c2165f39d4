import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Static, TSchema } from '@sinclair/typebox';
import { messageOf, ProviderError } from './errors.ts';
import { firstMismatch } from './schema.ts';

/** One reply of a provider, or one file that the operator downloaded from it. */
export interface Document {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function unreadable(document: Document, reason: string): ProviderError {
  return new ProviderError(`${document.name}: ${reason}`);
}

/** The only document of a source that takes one. */
export function soleDocument(documents: readonly Document[]): Document {
  const [document, extra] = documents;
  if (document && !extra) return document;
  throw new ProviderError(`This source takes one file at a time, not ${documents.map(({ name }) => name).join(', ')}.`);
}

/** A byte order mark decides; without one, what is not UTF-8 was saved by a program on Windows. */
export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252' {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

export function textOf(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, encodingOf(bytes));
}

/** Refuses a document that is empty, or that `decode` throws on. */
export function decoded<T>(document: Document, format: string, decode: (bytes: Uint8Array) => T): T {
  if (document.bytes.length === 0) throw unreadable(document, 'it is empty.');
  try {
    return decode(document.bytes);
  } catch (error) {
    throw unreadable(document, `it is not whole, valid ${format} (${messageOf(error)}).`);
  }
}

function shaped<S extends TSchema>(document: Document, schema: S, value: unknown): Static<S> {
  const mismatch = firstMismatch(schema, value);
  if (mismatch) throw unreadable(document, `it is not in this provider's format. ${mismatch}.`);
  return value as Static<S>;
}

export function readText(document: Document): string {
  return decoded(document, 'text', textOf);
}

export function readJson<S extends TSchema>(document: Document, schema: S): Static<S> {
  return shaped(
    document,
    schema,
    decoded(document, 'JSON', (bytes) => JSON.parse(textOf(bytes))),
  );
}

/** Attributes are `@name`, and the text of an element that has any is `#text`. */
export function readXml<S extends TSchema>(document: Document, schema: S): Static<S> {
  return shaped(
    document,
    schema,
    decoded(document, 'XML', (bytes) => Bun.XML.parse(bytes)),
  );
}
