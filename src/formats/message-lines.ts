import type { Static, TSchema } from '@sinclair/typebox';
import { defineSource, type Source } from '../core/dataset/dataset.ts';
import { unreadable } from '../core/dataset/document.ts';
import { messageSink, type Stream } from '../core/dataset/stream.ts';
import { parseJson } from '../lib/text/json.ts';
import { readText } from './documents.ts';

/** Its files, in `ingest` and in the demo, hold one message a line, and are played to the same listener. */
export function defineStream<S extends TSchema, Report>(
  source: Omit<Source<Static<S>>, 'kind' | 'schema' | 'fetch' | 'parse' | 'stream'> & {
    readonly schema: S;
    readonly stream: Stream<Static<S>, Report>;
  },
): Source<Static<S>> {
  return defineSource({
    ...source,
    parse(documents, { previous, rows }) {
      const listener = source.stream.listen(previous);
      for (const document of documents) {
        const messages = messageSink(document, source.stream, listener, rows);
        const lines = readText(document).split('\n');
        let heard = false;
        for (const line of lines) if (line.trim() && messages.take(line)) heard = true;
        messages.end();
        if (!heard) throw unreadable(document, `it holds no message from ${source.provider.name}.`);
        const unended = lines.at(-1)?.trim();
        if (unended && parseJson(unended) === undefined) throw unreadable(document, 'it is cut off in its last line.');
      }
      return listener.snapshot();
    },
  });
}
