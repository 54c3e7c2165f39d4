/**
 * Given a plain body over this size after a wait, Bun sends each header in four packets, which takes ten times as long.
 */
const SHORT_BYTES = 15_000;
const LONGEST_CHARACTER_BYTES = 4;

/** A text in pieces, each of whole characters. Bytes are UTF-8. */
export type Pieces = readonly (string | Buffer)[];

/** A response that leaves in one write with its headers. `extra` replaces those of the same name in `headers`. */
export function responseOf(
  text: string | Pieces,
  status: number,
  headers: Headers,
  extra?: Readonly<Record<string, string>>,
): Response {
  const response = new Response(bodyOf(typeof text === 'string' ? [text] : text), { status, headers });
  for (const name in extra) response.headers.set(name, extra[name] as string);
  return response;
}

/** A response copies its body at once, so one buffer serves all. A write stops before a character that does not fit. */
const scratch = Buffer.allocUnsafeSlow(SHORT_BYTES + LONGEST_CHARACTER_BYTES);

function bodyOf(pieces: Pieces): Uint8Array | ReadableStream {
  let bytes = 0;
  for (const piece of pieces) {
    if (bytes + piece.length > SHORT_BYTES) return streamOf(pieces);
    bytes += typeof piece === 'string' ? scratch.write(piece, bytes) : piece.copy(scratch, bytes);
    if (bytes > SHORT_BYTES) return streamOf(pieces);
  }
  return scratch.subarray(0, bytes);
}

function streamOf(pieces: Pieces): ReadableStream {
  let bytes = 0;
  for (const piece of pieces) bytes += typeof piece === 'string' ? Buffer.byteLength(piece) : piece.length;
  return new ReadableStream({
    type: 'direct',
    pull(controller) {
      // What stays under the mark is held until the end, and so is sent with a Content-Length.
      // Only a socket has the mark. For HEAD, Elysia reads the stream itself, to measure it.
      (controller as Partial<Pick<Bun.ArrayBufferSink, 'start'>>).start?.({ highWaterMark: bytes + 1 });
      for (const piece of pieces) controller.write(piece);
      controller.end();
    },
  });
}
