import type { Dataset, Source } from '../../core/dataset/dataset.ts';
import { withoutCopies } from './copies.ts';
import type { Retracted } from './retractions.ts';

function withoutRecords(source: Source, data: unknown, keys: ReadonlySet<string>): unknown {
  if (keys.size === 0) return data;
  if (source.without) return source.without(data, keys);
  if (!Array.isArray(data)) return data;
  const isRetracted = (row: unknown): boolean | undefined =>
    source.records?.([row]).some(({ key, formerKeys = [] }) => [key, ...formerKeys].some((one) => keys.has(one)));
  return data.filter((row) => !isRetracted(row));
}

/** A source's data as it may be stored and served. */
export function withoutRetracted(source: Source, data: unknown, { keys, fingerprints }: Retracted): unknown {
  const rest = withoutRecords(source, data, keys);
  return fingerprints.size > 0 ? withoutCopies(rest, fingerprints) : rest;
}

/** Whether a retracted record of this dataset also leaves the dataset, and not only the history. */
export function dropsRetracted(dataset: Dataset): boolean {
  return dataset.kind === 'source' && (dataset.without !== undefined || dataset.schema.type === 'array');
}
