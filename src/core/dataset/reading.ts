import { newest } from '../../lib/time/time.ts';
import type { DatasetState } from './status.ts';

/** Data, or the absence of it. The engine reports the reason, so that no operation can forget to. */
export type Reading<T> =
  | {
      readonly ok: true;
      readonly state: DatasetState;
      readonly data: T;
      /** Epoch ms; for a derived dataset, that of its oldest input. A rolling window ends here, not at the present. */
      readonly fetchedAt: number;
      readonly observedAt: number | undefined;
    }
  | { readonly ok: false; readonly state: DatasetState };

/** For merging: the rows of an input, or none where it is unreadable. */
export function rowsOf<T>(reading: Reading<readonly T[]>): readonly T[] {
  return reading.ok ? reading.data : [];
}

export function dataOf<T>(reading: Reading<T>): T | undefined {
  return reading.ok ? reading.data : undefined;
}

/** Of those that are readable. */
export function newestFetch(readings: readonly Reading<unknown>[]): number | undefined {
  return newest(readings.map((reading) => (reading.ok ? reading.fetchedAt : undefined)));
}

/** For a label of a snapshot tool: what `use` makes of the data, or null where there is none. */
export function orNull<T, R>(reading: Reading<T>, use: (data: T) => R): R | null {
  return reading.ok ? use(reading.data) : null;
}
