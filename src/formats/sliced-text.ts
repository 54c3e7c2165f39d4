import type { Document } from '../core/dataset/document.ts';
import { encodingOf } from './documents.ts';

export const SLICE_BYTES = 64 * 1024;

/** The text of the first CSV file in a ZIP archive, in pieces. */
export function* unzippedText({ bytes }: Document): Generator<string> {
  const { Unzip, UnzipInflate } = require('fflate') as typeof import('fflate');
  const decoder = new TextDecoder();
  const pieces: string[] = [];
  let isFound = false;
  let isWhole = false;
  const archive = new Unzip((file) => {
    if (isFound || !/\.csv$/i.test(file.name)) return;
    isFound = true;
    file.ondata = (error, data, isLast) => {
      if (error) throw error;
      pieces.push(decoder.decode(data, { stream: !isLast }));
      isWhole = isLast;
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    archive.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    yield* pieces.splice(0);
  }
  if (!isWhole) throw new Error('it holds no whole CSV file');
}

function* slicesOf({ bytes }: Document): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield bytes.subarray(at, at + SLICE_BYTES);
}

/** The text of a document, in pieces. */
export async function* slicedText(document: Document): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const bytes of document.slices?.(SLICE_BYTES) ?? slicesOf(document)) {
    decoder ??= new TextDecoder(encodingOf({ bytes, charset: document.charset }) as Bun.Encoding);
    yield decoder.decode(bytes, { stream: true }).replaceAll('\r\n', '\n');
  }
  yield decoder?.decode() ?? '';
}
