import type { TSchema } from '@sinclair/typebox';
import { parseJson } from '../../lib/text/json.ts';
import { ProviderError } from '../errors.ts';
import type { Document } from './document.ts';
import type { Parsed } from './parsed.ts';
import type { ProviderKeys } from './provider.ts';
import type { RowReader, RowRules } from './rows.ts';

/** Lives as long as one connection, so whatever it concludes from a silence, our own outage was not the cause. */
export interface Listener<T, Report> {
  hear(report: Report): void;
  snapshot(): Parsed<T>;
}

/** A WebSocket of JSON messages that a source listens to, instead of fetching. */
export interface Stream<T, Report = unknown> {
  readonly url: string;
  /** Sent as soon as the socket opens. */
  subscription(keys: ProviderKeys): string;
  /** In ms. A connection that brings no data for this long is dead, even if it is open. */
  readonly maxSilence: number;
  /** In ms from the first data to the first snapshot. Later ones follow the source's `every`. */
  readonly warmUp: number;
  /** Why the provider turns us away, if this message says that it does. */
  refusalIn(message: unknown): string | undefined;
  /** Each message is a row. One that holds no data, such as a confirmation, gives undefined. */
  readonly messages: RowRules<never, Report> & { readonly from: TSchema };
  listen(previous: T | undefined): Listener<T, Report>;
}

/** Takes the messages of a file, or those between two snapshots. */
export interface MessageSink {
  /** Whether the message held data. Throws if the provider refuses us. */
  take(text: string): boolean;
  /** Throws if so many were bad that the stream has left its format. */
  end(): void;
}

export function messageSink<T, Report>(
  origin: Pick<Document, 'name'>,
  stream: Stream<T, Report>,
  listener: Listener<T, Report>,
  rows: RowReader,
): MessageSink {
  const sink = rows.sink(origin, stream.messages);
  return {
    take(text) {
      const message = parseJson(text);
      if (message === undefined) {
        sink.skip('it is not JSON');
        return false;
      }
      const refusal = stream.refusalIn(message);
      if (refusal) throw new ProviderError(refusal);
      const report = sink.take(message as never);
      if (report !== undefined) listener.hear(report);
      return report !== undefined;
    },
    end: sink.end,
  };
}
