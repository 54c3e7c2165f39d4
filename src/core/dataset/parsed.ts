import type { SeriesDraft } from './series.ts';

export interface Parsed<T> {
  readonly data: T;
  /**
   * In place of the source's `series` of `data`, where the replies hold more history than `data` keeps. It is gone
   * through twice, so a source with very many may make them anew each time.
   */
  readonly series?: Iterable<SeriesDraft>;
  /** The newest date that the provider itself gives. Never the time of the fetch. */
  readonly observedAt: number | undefined;
  /** Says which part did not arrive, and makes the dataset `partial`. */
  readonly missing?: string;
  /** Something that readers should know of a complete run, such as a cap on its rows. */
  readonly note?: string;
}
