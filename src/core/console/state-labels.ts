import type { DatasetState } from '../dataset/status.ts';

interface StateLabel {
  readonly name: string;
  readonly tone: 'plain' | 'good' | 'warn' | 'high' | 'bad';
  /** Whether a person must be warned before they read the data. */
  readonly isFault: boolean;
}

/** How the views and the console show each state, the worst first. */
export const STATE_LABELS: Readonly<Record<DatasetState, StateLabel>> = {
  failed: { name: 'Failed', tone: 'bad', isFault: true },
  stale: { name: 'Stale', tone: 'high', isFault: true },
  pending: { name: 'Not collected yet', tone: 'warn', isFault: true },
  partial: { name: 'Partial', tone: 'warn', isFault: true },
  ok: { name: 'Fresh', tone: 'good', isFault: false },
  empty: { name: 'Fresh, empty', tone: 'good', isFault: false },
  not_covered: { name: 'Not covered', tone: 'plain', isFault: false },
  unconfigured: { name: 'Not set up', tone: 'plain', isFault: false },
};

export function worstFirst(a: { readonly state: DatasetState }, b: { readonly state: DatasetState }): number {
  const states = Object.keys(STATE_LABELS);
  return states.indexOf(a.state) - states.indexOf(b.state);
}
