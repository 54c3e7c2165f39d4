import { isCollectable, type Source } from '../../core/dataset/dataset.ts';
import { judgeVersion, oldestReplyAt, type Verdict, type Version } from '../../core/dataset/freshness.ts';
import type { Lookup } from '../../core/dataset/lookup.ts';
import type { ProviderState } from '../../core/dataset/provider.ts';
import type { DatasetState, DatasetStatus } from '../../core/dataset/status.ts';
import { describeDuration, toIso } from '../../lib/time/time.ts';
import type { RefusedUpdate } from '../sources/refused-updates.ts';
import type { SourceFailure } from '../sources/source-failures.ts';

export interface SourceFacts {
  readonly source: Source;
  readonly providerState: ProviderState;
  readonly sourceFailure: SourceFailure | undefined;
  readonly refusals: readonly RefusedUpdate[];
  readonly offline: boolean;
  /** The ms expected between bundles or files; 0 unless the operator has set it. */
  readonly deliveryInterval: number;
}

function failureHint({ sourceFailure }: SourceFacts): string | undefined {
  return sourceFailure?.error && sourceFailure.failedAt
    ? `The run at ${toIso(sourceFailure.failedAt)} failed. ${sourceFailure.error}`
    : undefined;
}

export function statusWithoutData({ id, provider }: Source | Lookup, state: DatasetState, hint: string): DatasetStatus {
  return { id, state, provider: provider.id, fetchedAt: null, observedAt: null, hint };
}

/** Why a source has never given data, and what would change that. */
export function statusOfAbsent(facts: SourceFacts): DatasetStatus {
  const { source, providerState, offline } = facts;
  if (providerState.status !== 'on') return statusWithoutData(source, 'unconfigured', providerState.hint);
  if (!isCollectable(source)) {
    return statusWithoutData(
      source,
      'unconfigured',
      `The operator can add rows with \`worldmonitor ingest ${source.id} FILE\`.`,
    );
  }
  const failure = failureHint(facts);
  if (failure) return statusWithoutData(source, 'failed', failure);
  const hint = offline
    ? "Not collected, and this server is offline: load a bundle with `worldmonitor import`, or the provider's files with `ingest`."
    : 'Not collected yet: `worldmonitor serve` does so soon after it starts, and `worldmonitor collect` at once.';
  return statusWithoutData(source, 'pending', hint);
}

/** Data that comes by bundle or by hand is not stale until the next one is overdue, but its age is still said. */
function judgeDelivered({ source, deliveryInterval }: SourceFacts, version: Version, at: number): Verdict {
  const verdict = judgeVersion(source, version, at);
  if (verdict.state !== 'stale' || version.origin !== 'import') return verdict;
  if (deliveryInterval === 0) {
    const mayBeOnTime = source.register && at - oldestReplyAt(version) > source.maxFetchAge;
    const remedy = 'If it is delivered less often, say so with --expect-every.';
    return mayBeOnTime ? { ...verdict, reason: `${verdict.reason} ${remedy}` } : verdict;
  }
  // Not before the fetch itself, which would then seem to be dated in the future.
  const { state } = judgeVersion(source, version, Math.max(at - deliveryInterval, Math.min(version.fetchedAt, at)));
  const age = describeDuration(at - oldestReplyAt(version));
  const delivery = `Data is delivered here every ${describeDuration(deliveryInterval)}; this was fetched ${age} ago.`;
  return { state, reason: state === 'stale' ? `${verdict.reason} ${delivery}` : delivery };
}

/** `lastFetchAt` is later than the version's own where retention has thinned away the one that was current `at`. */
export function statusOfVersion(
  facts: SourceFacts,
  version: Version,
  at: number,
  lastFetchAt = version.fetchedAt,
): DatasetStatus {
  const { source, providerState, sourceFailure } = facts;
  const verdict = judgeDelivered(facts, version, at);
  // A register is then known to be behind, however young its stored version is.
  const refusal = facts.refusals.findLast(({ refusedAt }) => refusedAt > version.fetchedAt && refusedAt <= at);
  const state = refusal ? 'stale' : verdict.state;
  const failedAt = sourceFailure?.failedAt ?? 0;
  const hints = [
    lastFetchAt > version.fetchedAt &&
      `The version of ${toIso(lastFetchAt)} has been thinned away; this is the last one before it that is kept.`,
    refusal && `The update of ${toIso(refusal.refusedAt)} was refused. ${refusal.reason}`,
    verdict.reason,
    version.missing,
    !refusal && failedAt > version.fetchedAt && failedAt <= at && failureHint(facts),
    state === 'stale' && providerState.status !== 'on' && providerState.hint,
    version.note,
  ].filter(Boolean);
  return {
    id: source.id,
    state,
    provider: source.provider.id,
    fetchedAt: toIso(oldestReplyAt(version)),
    observedAt: version.observedAt === null ? null : toIso(version.observedAt),
    ...(hints.length > 0 && { hint: hints.join(' ') }),
  };
}
