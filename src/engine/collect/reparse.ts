import type { Source } from '../../core/dataset/dataset.ts';
import type { Document } from '../../core/dataset/document.ts';
import { oldestReplyAt } from '../../core/dataset/freshness.ts';
import { InputError } from '../../core/errors.ts';
import type { SentenceModel } from '../../core/ports/embedder.ts';
import { DAY, toIso } from '../../lib/time/time.ts';
import type { DataStore } from '../../store/data-store.ts';
import { bodyOf, type KeptReply } from '../../store/sources/kept-replies.ts';
import { isAccepted, type Outcome } from './publish.ts';
import { type LateCatalogue, runSource } from './run.ts';

/** A provider's terms may limit how long its data is kept, and that holds for its raw replies too. */
const keptSince = ({ provider: { keepDays } }: Source, now: number): number => (keepDays ? now - keepDays * DAY : 0);

export function keptRepliesOf(store: DataStore, source: Source, now: number): KeptReply[] {
  return store.keptReplies.list(source.id).filter(({ fetchedAt }) => fetchedAt >= keptSince(source, now));
}

export function forgetExpiredReplies(store: DataStore, sources: readonly Source[], now: number): void {
  for (const source of sources) store.keptReplies.forgetBefore(source.id, keptSince(source, now));
}

/** When the kept replies were fetched. Throws if they cannot be parsed again, and says why. */
export function checkReparse(store: DataStore, source: Source, now: number): number {
  const replies = keptRepliesOf(store, source, now);
  const documents = store.keptReplies.runOf(source.id)?.documents ?? [];
  const refusal = (reason: string): InputError =>
    new InputError(`${source.id} cannot be parsed again: ${reason}. Run \`worldmonitor collect ${source.id}\`.`);
  if (replies.length === 0) throw refusal('no reply is kept');
  if (documents.length === 0) throw refusal('its last run failed before it had the replies that it needs');
  for (const document of documents) {
    const copy = replies.find(({ name }) => name === document.reply)?.copy ?? 'none';
    if (copy === 'cut') throw refusal(`${document.name} was too large to keep, so the copy holds only its start`);
    if (copy === 'none') throw refusal(`there is no copy of ${document.name}`);
  }
  const repliedAt = Math.min(...replies.filter(({ error }) => error === null).map(({ fetchedAt }) => fetchedAt));
  const stored = store.snapshots.versionAt(source.id, now);
  if (stored && oldestReplyAt(stored) > repliedAt)
    throw refusal(`its replies are from ${toIso(repliedAt)}, and newer data has been stored since`);
  return repliedAt;
}

export interface Reparse {
  readonly catalogue: LateCatalogue;
  readonly now: number;
  readonly force?: boolean;
  readonly sentenceModel?: SentenceModel;
}

/** Takes the kept replies through the parser and acceptance again. The data is learned now, but is as old as they are. */
export async function reparse(store: DataStore, source: Source, options: Reparse): Promise<Outcome> {
  const { catalogue, now: fetchedAt, force = false, sentenceModel } = options;
  const { keptReplies } = store;
  const { reusedFrom, documents } = store.readTogether(() => ({
    reusedFrom: checkReparse(store, source, fetchedAt),
    documents: (keptReplies.runOf(source.id)?.documents ?? []).flatMap(({ reply, ...traits }): Document[] => {
      const kept = keptReplies.get(source.id, reply ?? '');
      return kept ? [{ ...traits, bytes: bodyOf(kept) }] : [];
    }),
  }));
  const input = { documents, areKept: true };
  const outcome = await runSource(store, {
    catalogue,
    source,
    origin: 'live',
    fetchedAt,
    reusedFrom,
    force,
    input,
    sentenceModel,
  });
  if (isAccepted(outcome)) store.write(() => keptReplies.markAccepted(source.id));
  return outcome;
}
