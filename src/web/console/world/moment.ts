import type { VNode } from 'preact';
import type { Change } from '../../../core/dataset/record.ts';
import { type Loaded, useAnswer } from '../calls.ts';

/** What every screen of World is given. */
export interface Moment {
  readonly asOf: string | undefined;
  readonly slider: VNode;
}

export interface Day {
  readonly changes: readonly Change[];
  readonly matched: number;
  readonly coverageStart: string | null;
}

export function useDay(asOf: string | undefined): Loaded<Day> {
  return useAnswer('list-gravest-changes', { as_of: asOf });
}
