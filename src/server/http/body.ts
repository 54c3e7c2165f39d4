const SHORT_BYTES = 15_000;

/** A text in pieces, each of whole characters. Bytes are UTF-8. */
export type Pieces = readonly (string | Buffer)[];

/**
 * A body that leaves in one write with its headers. Given a plain body over 15 KB after a wait, Bun sends each
 * header in four packets, which takes ten times as long. It also joins the pieces faster than we can.
 */
export function bodyOf(text: string | Pieces): string | ReadableStream {
  const pieces = typeof text === 'string' ? [text] : text;
  const mostBytes = pieces.reduce((bytes, piece) => bytes + piece.length * (typeof piece === 'string' ? 3 : 1), 0);
  if (mostBytes < SHORT_BYTES) return pieces.join('');
  return new ReadableStream({
    type: 'direct',
    pull(controller) {
      // What stays under the mark is held until the end, and so is sent with a Content-Length.
      // Only a socket has the mark. For HEAD, Elysia reads the stream itself, to measure it.
      (controller as Partial<Pick<Bun.ArrayBufferSink, 'start'>>).start?.({ highWaterMark: mostBytes + 1 });
      for (const piece of pieces) controller.write(piece);
      controller.end();
    },
  });
}
