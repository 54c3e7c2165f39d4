import { type Static, Type } from '@sinclair/typebox';
import { distinct } from '../../lib/collections.ts';
import { NO_DATA } from '../errors.ts';
import { Choice, Nullable } from '../schema.ts';

export const Origin = Choice(['live', 'import', 'demo'], { description: '"demo" data is invented.' });
export type Origin = Static<typeof Origin>;

export const DatasetState = Choice([
  'ok',
  'empty',
  'partial',
  'stale',
  'pending',
  'failed',
  'unconfigured',
  'not_covered',
]);
export type DatasetState = Static<typeof DatasetState>;

export const DatasetStatus = Type.Object({
  id: Type.String(),
  state: DatasetState,
  provider: Type.String(),
  fetchedAt: Nullable(Type.String()),
  observedAt: Nullable(Type.String()),
  matched: Type.Optional(Type.Integer()),
  returned: Type.Optional(Type.Integer()),
  hint: Type.Optional(Type.String()),
});
export type DatasetStatus = Static<typeof DatasetStatus>;

export const DataStatus = Type.Object(
  { origin: Origin, asOf: Type.Optional(Type.String()), datasets: Type.Array(DatasetStatus) },
  { description: 'What the answer rests on, how old that is, and what was left out.' },
);
export type DataStatus = Static<typeof DataStatus>;

export function isSound(state: DatasetState): boolean {
  return state === 'ok' || state === 'empty';
}

export function isCut({ matched = 0, returned = 0 }: DatasetStatus): boolean {
  return returned < matched;
}

/** An unconfigured dataset is the operator's choice, not an outage. */
export function isOutage(state: DatasetState): boolean {
  return state === 'stale' || state === 'pending' || state === 'failed';
}

/** The oldest input dates the whole. */
export function freshnessOf(statuses: readonly DatasetStatus[]): { cached_at: string | null; stale: boolean } {
  let oldest: string | null = null;
  let stale = false;
  for (const { fetchedAt, state } of statuses) {
    if (fetchedAt !== null && (oldest === null || fetchedAt < oldest)) oldest = fetchedAt;
    stale ||= isOutage(state);
  }
  return { cached_at: oldest, stale };
}

/** One line for answers whose `dataStatus` a projection may have removed; undefined when there is nothing to warn of. */
export function statusWarning({ origin, datasets }: DataStatus): string | undefined {
  const warnings = origin === 'demo' ? ['demo data, invented and not real'] : [];
  for (const { id, state } of datasets) if (state !== 'ok') warnings.push(`${id} is ${state}`);
  for (const dataset of datasets)
    if (isCut(dataset)) warnings.push(`${dataset.id} was cut to ${dataset.returned} of ${dataset.matched} rows`);
  return warnings.length > 0 ? `Data status: ${warnings.join('; ')}.` : undefined;
}

/** Nothing that an answer needs can be read. */
export class DataUnavailable extends Error {
  constructor(
    readonly status: DataStatus,
    message?: string,
  ) {
    // A bundled table's hint is its citation.
    const absent = status.datasets.filter(({ fetchedAt, provider }) => !fetchedAt && provider !== 'bundled');
    const remedies = distinct(absent.map(({ hint }) => hint));
    super(message ?? `${NO_DATA}, which does not mean that nothing happened. ${remedies.join(' ')}`);
  }
}
