import type { Catalogue } from '../../core/catalogue.ts';
import type { DataOf, Dataset, Source } from '../../core/dataset/dataset.ts';
import type { DomainName } from '../../core/dataset/domain-names.ts';
import type { Lookup } from '../../core/dataset/lookup.ts';
import type { ListReader } from '../../core/dataset/operator-list.ts';
import type { Reading } from '../../core/dataset/reading.ts';
import { type DataStatus, type DatasetStatus, freshnessOf, isSound, type Origin } from '../../core/dataset/status.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { CoverageOptions, Operation, OperationContext, Readable } from '../../core/operation/operation.ts';
import { LEDGER, type LedgerScope, ledgerDomainOf } from '../../core/ports/history.ts';
import { SERIES, type SeriesReader } from '../../core/ports/series.ts';
import type { Services } from '../../core/ports/services.ts';
import { toIso } from '../../lib/time/time.ts';
import { coverageAsOne, ledgerCoverage } from '../../store/ledger/coverage.ts';
import { type Located, type Moment, type Reader, withoutInputs } from '../../store/snapshots/reader.ts';
import { type Lookups, nothingLookedUp } from './lookups.ts';
import { CallSeries, type SeriesDependencies } from './series-reading.ts';

export interface CallDependencies extends SeriesDependencies {
  readonly catalogue: Catalogue;
  readonly reader: Reader;
  readonly lookups: Lookups;
  readonly list: ListReader;
  readonly isDemo: boolean;
  readonly services: Services;
  /** On a node of several: what is wrong with its copy of the data, if anything. */
  readonly nodeStatus?: () => DatasetStatus | undefined;
}

interface Use {
  readonly status: DatasetStatus;
  /** True for what came, or should have come, from a provider. */
  readonly isCollected: boolean;
  readonly origin?: Origin;
}

interface Count {
  readonly id: string;
  matched: number;
  returned: number;
}

/** One lookup may be asked several questions in a call, and a good reply must not hide a failed one. */
function combined(earlier: DatasetStatus | undefined, later: DatasetStatus): DatasetStatus {
  if (!earlier) return later;
  const [worse, other] = isSound(earlier.state) && later.state !== 'empty' ? [later, earlier] : [earlier, later];
  if (worse.fetchedAt || !other.fetchedAt) return worse;
  return { ...other, state: other.state === 'stale' ? 'stale' : 'partial', hint: worse.hint };
}

/** What an operation sees during one call. It notes what was read, so that the status covers exactly that. */
export class CallContext implements OperationContext {
  readonly now: number;
  readonly asOf?: number;
  readonly catalogue: Catalogue;
  readonly isDemo: boolean;
  readonly list: ListReader;
  /** How each source that was read or inspected stood. */
  readonly locatedSources: Located[] = [];
  /** Until the operation uses anything but stored data: its caller, a service or a provider. */
  restsOnStoredData = true;
  private readonly used = new Map<string, Use>();
  private gaps: Map<string, string> | undefined;
  private readonly counts: Count[] = [];
  /** That status then stands for the sources of its records too. */
  private isLedgerOneStatus = false;
  private readonly ofNode: DatasetStatus | undefined;
  private openedSeries: SeriesReader | undefined;

  constructor(
    private readonly dependencies: CallDependencies,
    private readonly operation: Operation,
    private readonly moment: Moment,
    private readonly asker: Caller,
  ) {
    this.now = moment.asOf ?? moment.now;
    this.asOf = moment.asOf;
    this.catalogue = dependencies.catalogue;
    this.isDemo = dependencies.isDemo;
    this.list = dependencies.list;
    this.ofNode = dependencies.nodeStatus?.();
  }

  get caller(): Caller {
    this.restsOnStoredData = false;
    return this.asker;
  }

  get services(): Services {
    this.restsOnStoredData = false;
    return this.dependencies.services;
  }

  get series(): SeriesReader {
    this.requireDeclared(SERIES);
    this.restsOnStoredData = false;
    this.openedSeries ??= new CallSeries(this.dependencies, this.moment, (located) => this.note(located));
    return this.openedSeries;
  }

  read<R extends Dataset>(dataset: R, unused: readonly Dataset[] = []): Reading<DataOf<R>> {
    this.requireDeclared(dataset);
    const { located, reading } = this.dependencies.reader.read(dataset, this.moment);
    this.note(unused.length > 0 ? withoutInputs(located, unused) : located);
    return reading as Reading<DataOf<R>>;
  }

  peek<R extends Dataset>(dataset: R): Reading<DataOf<R>> {
    this.requireDeclared(dataset);
    this.restsOnStoredData = false;
    return this.dependencies.reader.read(dataset, this.moment).reading as Reading<DataOf<R>>;
  }

  coverage(domains?: readonly DomainName[], { asOne = false, only }: CoverageOptions = {}): LedgerScope {
    this.requireDeclared(LEDGER);
    this.restsOnStoredData = false;
    const { scope, coverages } = ledgerCoverage(this.dependencies.reader, this.catalogue, this.moment, domains, only);
    this.isLedgerOneStatus = asOne;
    for (const coverage of asOne ? [coverageAsOne(coverages)] : coverages)
      this.used.set(coverage.status.id, { ...coverage, isCollected: true });
    return scope;
  }

  async lookUp<T, Q>(lookup: Lookup<T, Q>, query: Q): Promise<Reading<T>> {
    this.requireDeclared(lookup);
    this.restsOnStoredData = false;
    const { status, reading } =
      this.moment.asOf === undefined
        ? await this.dependencies.lookups.ask(lookup, query)
        : nothingLookedUp(
            lookup,
            'not_covered',
            `${lookup.provider.name} is asked during each call, so as_of cannot reach it.`,
          );
    this.used.set(lookup.id, { status: combined(this.used.get(lookup.id)?.status, status), isCollected: true });
    return reading as Reading<T>;
  }

  notCovered(subject: Readable | string, hint: string): void {
    const id = typeof subject === 'string' ? subject : subject.id;
    this.gaps ??= new Map();
    this.gaps.set(id, hint);
    if (this.used.has(id)) return;
    const status = { id, state: 'not_covered', provider: 'none', fetchedAt: null, observedAt: null } as const;
    this.used.set(id, { status, isCollected: false });
  }

  take<Row>(subject: Readable, rows: readonly Row[], limit: number, offset = 0): Row[] {
    const taken = rows.slice(offset, limit === 0 ? undefined : offset + limit);
    this.count(subject, rows.length, taken.length);
    return taken;
  }

  count({ id }: Readable, matched: number, returned: number): void {
    const count = this.countOf(id);
    if (count) {
      count.matched += matched;
      count.returned += returned;
    } else this.counts.push({ id, matched, returned });
  }

  inspect(subject: Source | Lookup): DatasetStatus | undefined {
    const { reader, lookups } = this.dependencies;
    if (subject.kind === 'lookup') {
      this.restsOnStoredData = false;
      return lookups.inspect(subject);
    }
    const located = reader.locate(subject, this.moment);
    this.locatedSources.push(located);
    return located.status;
  }

  noteIfBarred(source: Source): void {
    if (this.dependencies.reader.isBarred(source)) this.read(source);
  }

  /** A bundled table alone is no answer to a question about the present. "Not covered" is an answer. */
  get foundNothing(): boolean {
    let isLacking = false;
    for (const { status, isCollected } of this.used.values()) {
      if (!isCollected) continue;
      if (status.fetchedAt) return false;
      isLacking ||= this.moment.asOf !== undefined || status.state !== 'not_covered';
    }
    return isLacking;
  }

  freshness(): { cached_at: string | null; stale: boolean } {
    const statuses = this.ofNode ? [this.ofNode] : [];
    for (const { status, isCollected } of this.used.values()) if (isCollected) statuses.push(status);
    return freshnessOf(statuses);
  }

  dataStatus(): DataStatus {
    const { asOf } = this.moment;
    const datasets = this.ofNode ? [this.ofNode] : [];
    let origin: Origin = this.isDemo ? 'demo' : 'live';
    for (const use of this.used.values()) {
      datasets.push(this.withCount(this.withGap(use.status)));
      if (use.isCollected && use.origin && use.origin !== 'live' && origin !== 'demo') origin = use.origin;
    }
    return asOf === undefined ? { origin, datasets } : { origin, asOf: toIso(asOf), datasets };
  }

  /** Old or incomplete data cannot show that something is not covered, so such a state stands. */
  private withGap(status: DatasetStatus): DatasetStatus {
    const gap = this.gaps?.get(status.id);
    if (gap === undefined) return status;
    const state = isSound(status.state) ? 'not_covered' : status.state;
    return { ...status, state, hint: [gap, status.hint].join(' ').trim() };
  }

  private withCount(status: DatasetStatus): DatasetStatus {
    const count = this.countOf(status.id);
    return count ? { ...status, matched: count.matched, returned: count.returned } : status;
  }

  private countOf(id: string): Count | undefined {
    return this.counts.find((count) => count.id === id);
  }

  private requireDeclared(subject: Readable): void {
    if (!this.operation.reads.includes(subject))
      throw new Error(`${this.operation.name} does not declare ${subject.id}.`);
  }

  private note(located: Located): void {
    const { dataset, status, origin, inputs } = located;
    if (this.isLedgerOneStatus && ledgerDomainOf(dataset)) return;
    // A series that is withheld has a status of its own.
    this.used.set(status.id, { status, origin, isCollected: dataset.kind === 'source' });
    if (dataset.kind === 'source' && status.id === dataset.id) this.locatedSources.push(located);
    for (const input of inputs) if (this.used.get(input.dataset.id)?.status !== input.status) this.note(input);
  }
}
