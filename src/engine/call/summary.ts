import { isObject } from '../../lib/collections.ts';

const SAMPLE_SIZE = 3;
const LARGEST_PLAIN_OBJECT = 5;

function sampled(value: unknown): unknown {
  if (Array.isArray(value)) return { count: value.length, sample: value.slice(0, SAMPLE_SIZE) };
  const keys = isObject(value) ? Object.keys(value) : [];
  return keys.length > LARGEST_PLAIN_OBJECT ? { count: keys.length, sample_keys: keys.slice(0, SAMPLE_SIZE) } : value;
}

function mapValues(object: object, change: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

function summariseLabel(value: unknown): unknown {
  if (!isObject(value)) return sampled(value);
  const members = Object.values(value);
  const isMap =
    members.length > LARGEST_PLAIN_OBJECT && members.every((member) => typeof member === 'object' && member);
  return isMap ? sampled(value) : mapValues(value, sampled);
}

/** `data` with each list and large map replaced by its size and a sample. */
export function summarise(data: object): object {
  return mapValues(data, summariseLabel);
}
