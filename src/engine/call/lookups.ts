import { LRUCache } from 'lru-cache';
import type { Download } from '../../core/dataset/dataset.ts';
import type { Lookup } from '../../core/dataset/lookup.ts';
import type { Parsed } from '../../core/dataset/parsed.ts';
import { type ProviderChoice, providerStateOf } from '../../core/dataset/provider.ts';
import type { Reading } from '../../core/dataset/reading.ts';
import { RowReader } from '../../core/dataset/rows.ts';
import type { DatasetState, DatasetStatus } from '../../core/dataset/status.ts';
import { messageOf, NotCovered, ProviderError } from '../../core/errors.ts';
import type { Clock } from '../../core/ports/clock.ts';
import { firstMismatch } from '../../core/schema.ts';
import { sentences } from '../../lib/text/text.ts';
import { DAY, SECOND, toIso } from '../../lib/time/time.ts';
import { fetcherOf } from '../../outbound/downloads/fetcher.ts';
import { printable } from '../../outbound/downloads/redact.ts';
import { statusWithoutData } from '../../store/snapshots/source-status.ts';

/** Callers who repeat a failed question do not each reach the provider. */
const REMEMBER_FAILURE = 15 * SECOND;
/** While the provider fails, an earlier reply is served as stale for this long. */
const KEEP_LAST_GOOD = DAY;
const MAX_CACHED_BYTES = 16 * 1024 * 1024;

interface Reply extends Parsed<unknown> {
  readonly fetchedAt: number;
}

interface Attempt {
  readonly at: number;
  /** The last good reply, which may be from an earlier attempt. */
  readonly reply?: Reply;
  readonly failure?: { readonly state: 'failed' | 'not_covered'; readonly hint: string };
}

export interface LookedUp {
  readonly status: DatasetStatus;
  readonly reading: Reading<unknown>;
}

export interface LookupSettings {
  readonly choice: ProviderChoice;
  /** Undefined when the server is offline. */
  readonly downloadFor: ((lookup: Lookup) => Download) | undefined;
  readonly clock: Clock;
}

export function nothingLookedUp(lookup: Lookup, state: DatasetState, hint: string): LookedUp {
  return { status: statusWithoutData(lookup, state, hint), reading: { ok: false, state } };
}

/** Asks providers during calls. Equal questions share one request and, for a while, its reply. */
export class Lookups {
  private readonly attempts = new LRUCache<string, Attempt>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: (attempt, key) => key.length + JSON.stringify(attempt).length,
  });
  private readonly underWay = new Map<string, Promise<Attempt>>();
  private readonly latest = new Map<Lookup, DatasetStatus>();

  constructor(private readonly settings: LookupSettings) {}

  /** Why it cannot be asked, or how its last question went; undefined if it has had none. */
  inspect(lookup: Lookup): DatasetStatus | undefined {
    const hint = this.obstacleTo(lookup);
    return hint ? statusWithoutData(lookup, 'unconfigured', hint) : this.latest.get(lookup);
  }

  async ask(lookup: Lookup, query: unknown): Promise<LookedUp> {
    const { downloadFor, clock } = this.settings;
    const obstacle = this.obstacleTo(lookup);
    if (obstacle || !downloadFor) return nothingLookedUp(lookup, 'unconfigured', obstacle ?? '');

    const key = `${lookup.id} ${JSON.stringify(query)}`;
    const earlier = this.attempts.get(key);
    if (earlier && Math.abs(clock() - earlier.at) < (earlier.failure ? REMEMBER_FAILURE : lookup.keepFor)) {
      return judge(lookup, earlier, clock());
    }
    const attempt =
      this.underWay.get(key) ??
      this.attempt(lookup, query, downloadFor(lookup), earlier?.reply)
        .then((finished) => {
          this.attempts.set(key, finished);
          return finished;
        })
        .finally(() => this.underWay.delete(key));
    this.underWay.set(key, attempt);
    const result = judge(lookup, await attempt, clock());
    if (result.status.state !== 'not_covered') this.latest.set(lookup, result.status);
    return result;
  }

  private obstacleTo(lookup: Lookup): string | undefined {
    const providerState = providerStateOf(lookup, this.settings.choice);
    if (providerState.status !== 'on') return providerState.hint;
    return this.settings.downloadFor
      ? undefined
      : `This needs a request to ${lookup.provider.name}, and the server is offline.`;
  }

  private async attempt(lookup: Lookup, query: unknown, download: Download, lastGood?: Reply): Promise<Attempt> {
    const { choice, clock } = this.settings;
    const now = clock();
    const failures: ProviderError[] = [];
    const shown = (text: string): string => printable(text, lookup.provider, choice.keys);
    try {
      const documents = await lookup.fetch(query, { now, ...fetcherOf(download, choice.keys, failures) });
      if (documents.length === 0 && failures[0]) throw failures[0];
      const rows = new RowReader(now);
      const parsed = lookup.parse(documents, query, { now, rows });
      const mismatch = firstMismatch(lookup.schema, parsed.data);
      if (mismatch) throw new ProviderError(`${lookup.provider.name} sent a value that is out of place. ${mismatch}.`);
      const leftOut = rows.report();
      const missing = sentences(parsed.missing, leftOut.missing, failures[0]?.message);
      const note = sentences(parsed.note, leftOut.note);
      return { at: now, reply: { ...parsed, missing: missing && shown(missing), note, fetchedAt: now } };
    } catch (error) {
      const hint = shown(messageOf(error));
      if (error instanceof NotCovered) return { at: clock(), failure: { state: 'not_covered', hint } };
      const reply = lastGood && now - lastGood.fetchedAt <= KEEP_LAST_GOOD ? lastGood : undefined;
      return { at: clock(), reply, failure: { state: 'failed', hint } };
    }
  }
}

function judge(lookup: Lookup, { reply, failure }: Attempt, now: number): LookedUp {
  if (!reply) return nothingLookedUp(lookup, failure?.state ?? 'failed', failure?.hint ?? '');
  const { data, fetchedAt, observedAt, missing, note } = reply;
  const isFrozen = observedAt !== undefined && now - observedAt > (lookup.maxContentAge ?? Number.POSITIVE_INFINITY);
  const whenCurrent = lookup.countRows(data) === 0 ? 'empty' : 'ok';
  const state = failure || isFrozen ? 'stale' : missing ? 'partial' : whenCurrent;
  const hint = [
    failure?.hint,
    isFrozen && `The provider has published nothing since ${toIso(observedAt)}.`,
    missing,
    note,
  ]
    .filter(Boolean)
    .join(' ');
  return {
    status: {
      id: lookup.id,
      state,
      provider: lookup.provider.id,
      fetchedAt: toIso(fetchedAt),
      observedAt: observedAt === undefined ? null : toIso(observedAt),
      ...(hint && { hint }),
    },
    reading: { ok: true, state, data, fetchedAt, observedAt },
  };
}
