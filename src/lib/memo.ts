import { LRUCache } from 'lru-cache';

const MOST_VARIANTS = 8;

/** Built at first use: an idle server needs none of our large tables. */
export function lazily<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => {
    built ??= build();
    return built;
  };
}

/** Keeps the last result, for a value that is the same many times in a row, such as the present millisecond. */
export function memoisedLast<Value, Result>(compute: (value: Value) => Result): (value: Value) => Result {
  let last: { readonly value: Value; readonly result: Result } | undefined;
  return (value) => {
    if (!last || last.value !== value) last = { value, result: compute(value) };
    return last.result;
  };
}

/**
 * Keeps `compute`'s result for as long as `data` itself lives. A new version of a dataset is a new object, so no result
 * outlasts its version. `compute` must use nothing but its arguments, and nobody may change `data` or the result.
 */
export function memoised<Data extends object, Result>(compute: (data: Data) => Result): (data: Data) => Result {
  const results = new WeakMap<Data, Result>();
  return (data) => results.getOrInsertComputed(data, compute);
}

/** As `memoised`, with the results for the latest few values of `variant`, which is compared as JSON. */
export function memoisedBy<Data extends object, Variant, Result extends object>(
  compute: (data: Data, variant: Variant) => Result,
): (data: Data, variant: Variant) => Result {
  const resultsFor = memoised(
    (data: Data) =>
      new LRUCache<string, Result, Variant>({
        max: MOST_VARIANTS,
        memoMethod: (_key, _stale, { context }) => compute(data, context),
      }),
  );
  return (data, variant) => resultsFor(data).memo(JSON.stringify(variant), { context: variant } as never);
}
