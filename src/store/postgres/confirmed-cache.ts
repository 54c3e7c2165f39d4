import { Gathering } from '../state/gathering.ts';

const MOST_KEPT = 10_000;
/** A change on another node reaches this one within this many ms, or this one refuses. */
const GOOD_FOR = 700;
/** Asked for early, so that under load no request waits for it. */
const RENEW_AFTER = 250;

/** What every request reads, kept while PostgreSQL has lately confirmed that nothing has changed. */
export class ConfirmedCache {
  private kept = new Map<string, Promise<unknown>>();
  private version: unknown;
  /** When the last question that was answered was put, by `performance.now`. */
  private confirmedAt = Number.NEGATIVE_INFINITY;
  private readonly gathering = new Gathering();
  private confirming: Promise<void> | undefined;

  constructor(private readonly readVersion: () => Promise<unknown>) {}

  async cached<T>(key: string, load: () => Promise<T>): Promise<T> {
    await this.gathering.join();
    const now = performance.now();
    while (now - this.confirmedAt > GOOD_FOR) await this.confirm();
    if (!this.confirming && now - this.confirmedAt > RENEW_AFTER) this.confirm().catch(() => undefined);
    return (this.kept.get(key) as Promise<T> | undefined) ?? this.keep(key, load());
  }

  forget(): void {
    this.kept = new Map();
  }

  /** Not what was not found, which another node may be about to add. */
  private keep<T>(key: string, loading: Promise<T>): Promise<T> {
    if (this.kept.size >= MOST_KEPT) this.forget();
    const { kept } = this;
    kept.set(key, loading);
    const drop = (): boolean => kept.delete(key);
    loading.then((found) => found === undefined && drop(), drop);
    return loading;
  }

  private confirm(): Promise<void> {
    const askedAt = performance.now();
    this.confirming ??= this.readVersion()
      .then((version) => {
        if (version !== this.version) this.forget();
        [this.version, this.confirmedAt] = [version, askedAt];
      })
      .finally(() => {
        this.confirming = undefined;
      });
    return this.confirming;
  }
}
