import type { Dataset } from '../../../core/dataset/dataset.ts';
import { DAY } from '../../../lib/time/time.ts';

export const SIGNAL_LEVELS = ['LOW', 'MEDIUM', 'HIGH', 'CRITICAL'] as const;
export type SignalLevel = (typeof SIGNAL_LEVELS)[number];

export interface Finding {
  readonly key: string;
  readonly summary: string;
  readonly level: SignalLevel;
  /** The first gives the theatre. None for what is global. */
  readonly countries: readonly string[];
  /** Left out for a present state, which is dated by its fetch. */
  readonly at?: number;
}

export interface Detector<T = unknown> {
  readonly type: string;
  readonly dataset: Dataset<T>;
  /** Undefined where the data lacks what it needs. `now` is the time of the fetch. */
  detect(data: T, now: number): readonly Finding[] | undefined;
}

export function detector<T>(type: string, dataset: Dataset<T>, detect: Detector<T>['detect']): Detector<T> {
  return { type, dataset, detect };
}

export const RECENT = 2 * DAY;
/** The finding at the level that `value` reaches, from MEDIUM up; none below the first step. */
export function graded(value: number, steps: readonly number[], finding: Omit<Finding, 'level'>): Finding[] {
  const reached = steps.filter((step) => value >= step).length;
  return reached > 0 ? [{ ...finding, level: SIGNAL_LEVELS[reached] ?? 'CRITICAL' }] : [];
}
