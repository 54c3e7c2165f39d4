import type { Source } from '../../core/dataset/dataset.ts';
import { RowReader } from '../../core/dataset/rows.ts';
import { type MessageSink, messageSink, type Stream } from '../../core/dataset/stream.ts';
import { ProviderClient } from '../../outbound/downloads/provider-client.ts';
import { printable } from '../../outbound/downloads/redact.ts';
import type { DataDir } from '../../store/data-dir.ts';
import type { CollectOptions } from './options.ts';
import { withRowReport } from './parse.ts';
import { failedRun, isAccepted, type Outcome, publish } from './publish.ts';
import { loadCatalogue, withFindings } from './run.ts';

/**
 * Holds one connection, and publishes snapshots through the ordinary acceptance: the first alone or, in a server,
 * until something goes wrong. It reports failure, and never throws.
 */
export async function listen(
  { data: store, state }: DataDir,
  source: Source,
  stream: Stream<unknown>,
  { catalogue: late, routing, keys, clock, force = false, isScheduled: stayOn = false }: CollectOptions,
): Promise<Outcome> {
  const shown = (text: string): string => printable(text, source.provider, keys);
  const failure = (error: unknown): Outcome => failedRun(error, shown);
  const hangUp = new AbortController();
  const { promise: last, resolve: endWith } = Promise.withResolvers<Outcome>();
  let timer: Timer | undefined;
  try {
    const catalogue = await loadCatalogue(late);
    const listener = stream.listen(store.snapshots.dataAt(source, clock()));
    // Bad messages are counted from one snapshot to the next, so that an old one does not mark them all.
    const newBatch = (): { rows: RowReader; messages: MessageSink } => {
      const rows = new RowReader(clock());
      return { rows, messages: messageSink(source.provider, stream, listener, rows) };
    };
    let batch = newBatch();
    const publishSnapshot = (): Outcome => {
      batch.messages.end();
      const parsed = withRowReport(listener.snapshot(), batch.rows);
      batch = newBatch();
      const published = { catalogue, source, origin: 'live', fetchedAt: clock() } as const;
      const outcome = publish(store, source, { ...published, parsed, force });
      if (isAccepted(outcome)) return withFindings(store, published, outcome);
      return { ...outcome, error: shown(`A snapshot was rejected: ${outcome.error}`) };
    };
    const tick = (): void => {
      try {
        const outcome = publishSnapshot();
        if (stayOn && isAccepted(outcome)) timer = setTimeout(tick, source.every);
        else endWith(outcome);
      } catch (error) {
        endWith(failure(error));
      }
    };
    const hear = (message: string): boolean => {
      const heldData = batch.messages.take(message);
      // Counted from the first data, so that a connection which brings none publishes nothing.
      if (heldData) timer ??= setTimeout(tick, stream.warmUp);
      return heldData;
    };
    const { url, maxSilence } = stream;
    const subscription = { url, maxSilence, hear, firstMessage: stream.subscription(keys), signal: hangUp.signal };
    const providerClient = new ProviderClient(state, { ...routing, prefixes: store.urlPrefixes.of(source.id) }, clock);
    providerClient
      .listen(source.provider, subscription)
      // A stream that has left its format falls silent, and its bad messages say why.
      .finally(() => batch.messages.end())
      .catch((error) => endWith(failure(error)));
    return await last;
  } catch (error) {
    return failure(error);
  } finally {
    clearTimeout(timer);
    hangUp.abort();
  }
}
