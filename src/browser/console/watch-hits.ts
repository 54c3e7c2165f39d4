import { useRef } from 'preact/hooks';
import type { Change } from '../../core/record.ts';
import { DAY, HOUR, toIso } from '../../lib/time.ts';
import type { Arguments } from '../ui/outcome.ts';
import { type Called, call, type Loaded, useLoaded } from './calls.ts';
import { serverNow, useRound } from './rounds.ts';

/** As many as a page of `get_changes` holds. */
export const MOST_HITS = 100;

export interface Hit extends Change {
  readonly matchedNames?: readonly string[];
}

export interface Hits {
  /** In the order learned. */
  readonly changes: readonly Hit[];
  readonly cursor: string;
  readonly hasMore: boolean;
  readonly staleSources?: readonly string[];
}

/** `get_changes` gives the oldest first, so the newest are those left when it has been followed to its end. */
async function follow(watch: string, start: Arguments, earlier: readonly Hit[]): Promise<Called> {
  for (let [from, hits] = [start, earlier]; ; ) {
    const called = await call('get_changes', { watch, limit: MOST_HITS, ...from });
    if (called.outcome.kind !== 'answered') return called;
    const page = called.outcome.answer as Hits;
    hits = [...hits, ...page.changes].slice(-MOST_HITS);
    if (!page.hasMore) return { outcome: { ...called.outcome, answer: { ...page, changes: hits } } };
    from = { cursor: page.cursor };
  }
}

const hitsOf = ({ outcome }: Called): Hits | undefined =>
  outcome.kind === 'answered' ? (outcome.answer as Hits) : undefined;

async function newest(watch: string, known: Hits | undefined): Promise<Called> {
  const now = serverNow();
  if (known) return follow(watch, { cursor: known.cursor }, known.changes);
  // A busy watch fills the list from its last hour, and spares the rest of the day.
  const lastHour = await follow(watch, { since: toIso(now - HOUR) }, []);
  return hitsOf(lastHour)?.changes.length === MOST_HITS ? lastHour : follow(watch, { since: toIso(now - DAY) }, []);
}

/** A watch's newest hits of the past 24 hours. Each round reads only what is new. */
export function useHits(watch: string): Loaded<Hits> {
  const known = useRef<Hits>(undefined);
  const loaded = useLoaded<Hits>(String(useRound()), async () => {
    const called = await newest(watch, known.current);
    known.current = hitsOf(called);
    return called;
  });
  const { answer } = loaded;
  const since = serverNow() - DAY;
  const changes = answer?.changes.filter(({ record }) => record.learnedAt >= since) ?? [];
  return { ...loaded, answer: answer && { ...answer, changes } };
}
