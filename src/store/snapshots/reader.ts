import { LRUCache } from 'lru-cache';
import {
  type Bundled,
  type Dataset,
  type DeriveContext,
  type Derived,
  type Earlier,
  type Source,
  sourcesBehind,
} from '../../core/dataset/dataset.ts';
import { oldestReplyAt, type Version } from '../../core/dataset/freshness.ts';
import { type ProviderChoice, providerStateOf } from '../../core/dataset/provider.ts';
import type { Reading } from '../../core/dataset/reading.ts';
import { type DatasetState, type DatasetStatus, isOutage, type Origin } from '../../core/dataset/status.ts';
import type { Stored } from '../../core/dataset/stored.ts';
import { HISTORY_DAYS, type Observation } from '../../lib/baseline.ts';
import { DAY, MINUTE, SECOND, toIso } from '../../lib/time/time.ts';
import type { DataStore } from '../data-store.ts';
import type { Retracted } from '../retraction/retractions.ts';
import { withoutRetracted } from '../retraction/without-retracted.ts';
import type { RefusedUpdate } from '../sources/refused-updates.ts';
import type { SourceFailure } from '../sources/source-failures.ts';
import { statusOfAbsent, statusOfVersion, statusWithoutData } from './source-status.ts';

/** Long enough for a conversation; short enough that an idle server gives the memory back. */
const KEEP_IN_MEMORY = 10 * MINUTE;
/** Calls within so many ms share what is located. It is judged as at their end, so data turns stale early, never late. */
const PERIOD_MS = 100;
/** The demo's clock stands still, so there one period sees every `as_of` that is ever asked for. */
const MOST_LOCATED = 2000;

export interface Moment {
  readonly now: number;
  /** Set when the caller asks what was known at an earlier time. */
  readonly asOf?: number;
  /** Set inside an `earlier` input: how far before the moment of the call this one is. */
  readonly offset?: number;
}

/** A dataset at one moment: how far to trust it, and the way to its data. */
export interface Located {
  readonly dataset: Dataset;
  readonly status: DatasetStatus;
  readonly inputs: readonly Located[];
  readonly origin?: Origin;
  readonly content?: {
    /** Equal keys mean equal data. */
    readonly key: string;
    readonly fetchedAt: number;
    /** When a source's run was made, which is later if it took kept replies. */
    readonly ranAt?: number;
    readonly observedAt: number | undefined;
    load(): unknown;
  };
}

interface Present {
  readonly version: Version | undefined;
  readonly sourceFailure: SourceFailure | undefined;
  readonly refusals: readonly RefusedUpdate[];
  readonly retracted: Retracted;
  readonly deliveryInterval: number;
  readonly addedAt: number;
}

class UnreadableSnapshot extends Error {}

export interface ReaderSettings {
  readonly choice: ProviderChoice;
  readonly offline: boolean;
}

function earliest(times: readonly (number | undefined)[]): number | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

export function derivedState(states: readonly DatasetState[], readable: boolean): DatasetState {
  if (!readable)
    return (['failed', 'pending', 'unconfigured'] as const).find((state) => states.includes(state)) ?? 'not_covered';
  if (states.includes('stale')) return 'stale';
  if (states.some((state) => isOutage(state) || state === 'partial')) return 'partial';
  return states.includes('ok') ? 'ok' : 'empty';
}

/** A derived dataset is as old and as sound as its inputs. */
function standingOf({ id }: Dataset, inputs: readonly Located[]) {
  const collected = inputs.filter((input) => input.dataset.kind !== 'bundled');
  const fetchedAt = earliest(collected.map(({ content }) => content?.fetchedAt));
  const observedAt = earliest(collected.map(({ content }) => content?.observedAt));
  const status: DatasetStatus = {
    id,
    state: derivedState(
      collected.map((input) => input.status.state),
      fetchedAt !== undefined,
    ),
    provider: 'derived',
    fetchedAt: fetchedAt === undefined ? null : toIso(fetchedAt),
    observedAt: observedAt === undefined ? null : toIso(observedAt),
  };
  return { status, fetchedAt, observedAt };
}

/** A derived dataset, judged by only some of its inputs. A fault of its own, which has a hint, stands. */
export function withoutInputs(located: Located, unused: readonly Dataset[]): Located {
  const inputs = located.inputs.filter(({ dataset }) => !unused.includes(dataset));
  return {
    ...located,
    inputs,
    status: located.status.hint ? located.status : standingOf(located.dataset, inputs).status,
  };
}

/** Reads datasets from the store. Data is kept in memory by version; its status is judged afresh as time passes. */
export class Reader {
  /** One version for each dataset's present, and one for its past, so that time travel cannot evict the present. */
  private readonly loaded = new LRUCache<string, { key: string; data: unknown; renewedAt: number }>({
    ttl: KEEP_IN_MEMORY,
    ttlAutopurge: true,
  });
  private readonly newest = new Map<string, Present>();
  private readonly beginnings = new Map<string, number | undefined>();
  /** Why a version cannot be read, by its key. */
  private readonly faults = new Map<string, string>();
  /** What was located in the latest period. One answer may reach a source by dozens of ways. */
  private period = { end: 0, located: new Map<string, Located>() };
  private revision = -1;

  constructor(
    private readonly store: DataStore,
    private readonly settings: ReaderSettings,
  ) {}

  /** Notices what any process has published since the last call, and gives the store's revision. */
  refresh(): number {
    const revision = this.store.revision();
    if (revision === this.revision) return revision;
    this.revision = revision;
    this.newest.clear();
    this.beginnings.clear();
    this.faults.clear();
    this.period.located.clear();
    return revision;
  }

  read(dataset: Dataset, moment: Moment): { located: Located; reading: Reading<unknown> } {
    const located = this.locate(dataset, moment);
    try {
      return { located, reading: readingOf(located) };
    } catch (error) {
      // The version is now marked, so this reads whatever else there is.
      if (error instanceof UnreadableSnapshot) return this.read(dataset, moment);
      throw error;
    }
  }

  /** Does not load the data. */
  locate(dataset: Dataset, moment: Moment): Located {
    if (dataset.kind === 'bundled') return locateBundled(dataset);
    const { asOf, offset = 0 } = moment;
    const now = Math.ceil(moment.now / PERIOD_MS) * PERIOD_MS;
    if (now !== this.period.end || this.period.located.size >= MOST_LOCATED)
      this.period = { end: now, located: new Map() };
    return this.period.located.getOrInsertComputed(
      asOf === undefined ? dataset.id : `${dataset.id} ${asOf} ${offset}`,
      () =>
        dataset.kind === 'source'
          ? this.locateSource(dataset, { ...moment, now })
          : this.locateDerived(dataset, { ...moment, now }),
    );
  }

  /** For a caller that locates many datasets. */
  together<T>(work: () => T): T {
    return this.store.readTogether(work);
  }

  /** Whether the operator has forbidden serving it, or anything that it rests on. */
  isBarred(dataset: Dataset): boolean {
    return sourcesBehind(dataset).some((source) => providerStateOf(source, this.settings.choice).status === 'barred');
  }

  /** Whether `--commercial` bars a part of its data that is for non-commercial use only. */
  barsNoncommercial({ provider }: Source): boolean {
    const { commercial, enable } = this.settings.choice;
    return commercial && !enable.includes(provider.id);
  }

  /** Since when a dataset's history is whole. Undefined before its first version. */
  keptFrom(dataset: Dataset): number | undefined {
    if (!this.beginnings.has(dataset.id)) {
      const first = earliest(sourcesBehind(dataset).map(({ id }) => this.store.snapshots.firstVersion(id)?.fetchedAt));
      this.beginnings.set(dataset.id, first && Math.max(first, this.store.retentionBoundaries.of(dataset.id) ?? first));
    }
    return this.beginnings.get(dataset.id);
  }

  /** Whether retention has taken the beginning of its history. */
  isPruned({ id }: Dataset): boolean {
    return this.store.retentionBoundaries.of(id) !== undefined;
  }

  private locateSource(source: Source, moment: Moment): Located {
    const { now, asOf } = moment;
    const { version: newest, retracted, addedAt, ...known } = this.newestOf(source);
    const providerState = providerStateOf(source, this.settings.choice);
    const facts = { source, providerState, offline: this.settings.offline, ...known };
    const absent = (status: DatasetStatus): Located => ({ dataset: source, status, inputs: [] });
    if (providerState.status === 'barred') return absent(statusOfAbsent(facts));

    const version = asOf === undefined || !newest ? newest : this.store.snapshots.versionAt(source.id, asOf);
    // Its absence was no outage, so an answer that was sound at the time still is.
    if (!version && asOf !== undefined && asOf < addedAt)
      return absent(statusWithoutData(source, 'unconfigured', `${source.id} was only added at ${toIso(addedAt)}.`));
    if (!newest) return absent(statusOfAbsent(facts));
    if (!version) {
      const first = this.store.snapshots.firstVersion(source.id) ?? newest;
      const beginning = this.isPruned(source)
        ? `The older history of ${source.id} has been pruned. The first version that is kept`
        : `The first version of ${source.id}`;
      const hint = `${beginning} is from ${toIso(first.fetchedAt)}; as_of cannot be earlier.`;
      return absent(statusWithoutData(source, 'pending', hint));
    }
    const lastFetchAt = asOf === undefined ? undefined : this.store.snapshots.lastFetchAt(source.id, asOf);
    const fault = this.faults.get(keyOf(source, version));
    if (fault) return absent(statusWithoutData(source, 'failed', fault));
    const key = `${keyOf(source, version)}-${retracted.keys.size + retracted.fingerprints.size}`;
    const load = (): unknown => withoutRetracted(source, this.load(source, version), retracted);
    return {
      dataset: source,
      status: statusOfVersion(facts, version, asOf ?? now, lastFetchAt),
      inputs: [],
      origin: version.origin,
      content: {
        key: `${key}@${version.fetchedAt}`,
        fetchedAt: oldestReplyAt(version),
        ranAt: version.fetchedAt,
        observedAt: version.observedAt ?? undefined,
        load: () => this.remembered(source, moment, key, load),
      },
    };
  }

  private locateDerived(dataset: Derived, moment: Moment): Located {
    const named = this.together(() =>
      Object.entries(dataset.inputs).map(([name, input]) => [name, this.locateInput(input, moment)] as const),
    );
    const inputs = named.filter(([name]) => dataset.inputs[name]?.kind !== 'earlier').map(([, located]) => located);
    const { status, fetchedAt, observedAt } = standingOf(dataset, inputs);
    if (fetchedAt === undefined) return { dataset, status, inputs };

    const { journal } = dataset;
    const written = journal && this.store.snapshots.versionAt(dataset.id, moment.asOf);
    const isPrunedAway = journal && !written && this.isPruned(dataset);
    const hint = isPrunedAway
      ? `The older history of ${dataset.id} has been pruned.`
      : written && this.faults.get(keyOf(journal, written));
    if (hint)
      return { dataset, status: { ...status, state: 'failed', fetchedAt: null, observedAt: null, hint }, inputs };
    const key = written
      ? keyOf(journal, written)
      : `(${named.map(([, input]) => `${input.content?.key} ${input.status.state}`).join()})`;
    const context: DeriveContext = {
      recordsOf: (source, within) => {
        const until = inputs.find((input) => input.dataset === source)?.content?.ranAt;
        return until === undefined ? [] : this.store.ledger.learnedBetween(source.id, until - within, until);
      },
      historyOf: (id) => this.historyOf(id, inputs, moment),
    };
    const derive = (): unknown =>
      written
        ? this.load(journal, written)
        : dataset.derive(Object.fromEntries(named.map(([name, input]) => [name, readingOf(input)])), context);
    return {
      dataset,
      status,
      inputs,
      content: { key, fetchedAt, observedAt, load: () => this.remembered(dataset, moment, key, derive) },
    };
  }

  private historyOf(id: string, inputs: readonly Located[], { asOf = Number.MAX_SAFE_INTEGER }: Moment): Observation[] {
    const head = this.store.series.headAt(id, asOf);
    const holdsIt = ({ dataset, content, inputs: own }: Located): boolean =>
      dataset.id === head?.dataset ? content !== undefined : own.some(holdsIt);
    if (!head || !inputs.some(holdsIt)) return [];
    const values = head.points.values.slice(-HISTORY_DAYS);
    return Array.from(head.points.days.slice(-HISTORY_DAYS), (day, at) => [day * DAY, values[at] as number]);
  }

  private load(stored: Stored, version: Version): unknown {
    const loaded = this.store.snapshots.load(stored, version);
    if (!('fault' in loaded)) return loaded.data;
    this.faults.set(keyOf(stored, version), loaded.fault);
    this.period.located.clear();
    throw new UnreadableSnapshot();
  }

  private locateInput(input: Dataset | Earlier, moment: Moment): Located {
    if (input.kind !== 'earlier') return this.locate(input, moment);
    const { now, asOf = now, offset = 0 } = moment;
    return this.locate(input.dataset, { now, asOf: asOf - input.by, offset: offset + input.by });
  }

  private newestOf(source: Source): Present {
    const { id } = source;
    const known = this.newest.get(id) ?? {
      version: this.store.snapshots.versionAt(id),
      sourceFailure: this.store.sourceFailures.of(id),
      refusals: source.register ? this.store.refusedUpdates.of(id) : [],
      retracted: this.store.retractions.of(source),
      deliveryInterval: Number(this.store.fact(`delivery-interval:${id}`) ?? this.store.fact('delivery-interval') ?? 0),
      addedAt: Number(this.store.fact(`added-at:${id}`) ?? 0),
    };
    this.newest.set(id, known);
    return known;
  }

  private remembered({ id }: Dataset, { asOf, offset = 0 }: Moment, key: string, compute: () => unknown): unknown {
    const slot = asOf === undefined ? id : `past:${offset}:${id}`;
    const now = performance.now();
    const kept = this.loaded.peek(slot);
    // Setting it starts its timer again, which is too dear for every read.
    if (kept?.key === key && now - kept.renewedAt < SECOND) return kept.data;
    const data = kept?.key === key ? kept.data : compute();
    this.loaded.set(slot, { key, data, renewedAt: now });
    return data;
  }
}

function keyOf({ id }: Stored, { hash, shape }: Version): string {
  return `${id}@${hash}.${shape}`;
}

function readingOf({ content, status: { state } }: Located): Reading<unknown> {
  return content
    ? { ok: true, state, data: content.load(), fetchedAt: content.fetchedAt, observedAt: content.observedAt }
    : { ok: false, state };
}

function locateBundled(dataset: Bundled): Located {
  const { id, citation, compiledOn, data } = dataset;
  const time = Date.parse(compiledOn);
  return {
    dataset,
    status: { id, state: 'ok', provider: 'bundled', fetchedAt: null, observedAt: toIso(time), hint: citation },
    inputs: [],
    content: { key: id, fetchedAt: time, observedAt: time, load: () => data },
  };
}
