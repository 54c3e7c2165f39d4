import type { Static, TSchema } from '@sinclair/typebox';
import { type Document, unreadable } from '../core/dataset/document.ts';
import { messageOf } from '../core/errors.ts';
import { firstMismatch } from '../core/schema.ts';

// Its tables of legacy encodings take longer to load than a server may take to start.
const encodings = (): typeof import('@exodus/bytes/encoding.js') => require('@exodus/bytes/encoding.js');

export function isEncoding(label: string): boolean {
  return encodings().normalizeEncoding(label) !== null;
}

/** As a browser decides: the byte order mark, the declared charset, else UTF-8. */
export function encodingOf({ bytes, charset = '' }: Pick<Document, 'bytes' | 'charset'>): string {
  return encodings().getBOMEncoding(bytes) ?? encodings().normalizeEncoding(charset) ?? 'utf-8';
}

/** A byte that does not belong to the encoding becomes U+FFFD, and costs nothing else. */
export function textOf(document: Document): string {
  return encodings().legacyHookDecode(document.bytes, encodingOf(document));
}

/** The charset that an XML file declares counts where its reply declares none that exists. */
export function xmlTextOf(document: Document): string {
  const prolog = Buffer.from(document.bytes.subarray(0, 200)).toString('latin1');
  // A declaration that reads as ASCII is not in UTF-16, whatever it says.
  const declared = /^\s*<\?xml[^>]+encoding=["'](?!utf)([\w-]+)/i.exec(prolog)?.[1];
  return textOf({
    ...document,
    charset: document.charset && isEncoding(document.charset) ? document.charset : declared,
  });
}

/** Refuses a document that is empty, or that `decode` throws on. */
export function decoded<T>(document: Document, format: string, decode: (document: Document) => T): T {
  if (document.bytes.length === 0) throw unreadable(document, 'it is empty.');
  try {
    return decode(document);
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
    decoded(document, 'JSON', () => JSON.parse(textOf(document))),
  );
}

/** Attributes are `@name`, and the text of an element that has any is `#text`. */
export function readXml<S extends TSchema>(document: Document, schema: S): Static<S> {
  return shaped(
    document,
    schema,
    decoded(document, 'XML', () => Bun.XML.parse(xmlTextOf(document))),
  );
}
