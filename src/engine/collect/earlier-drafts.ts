import type { RecordDraft } from '../../core/dataset/record.ts';

/** What today's code makes of a record from the data of an earlier time; undefined if that data lacks it, or is gone. */
export type EarlierDraft = (keys: readonly string[], time: number) => RecordDraft | undefined;

/** Each time's drafts are made once, and only if they are asked for. */
export function earlierDrafts(draftsAt: (time: number) => readonly RecordDraft[] | undefined): EarlierDraft {
  const byTime = new Map<number, Map<string, RecordDraft>>();
  return (keys, time) => {
    const drafts = byTime.getOrInsertComputed(
      time,
      // Reversed, because the first draft with a key is the one that the ledger took.
      () =>
        new Map(
          draftsAt(time)
            ?.toReversed()
            .map((draft) => [draft.key, draft]),
        ),
    );
    return keys.map((key) => drafts.get(key)).find(Boolean);
  };
}
