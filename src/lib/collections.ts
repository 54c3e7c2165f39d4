export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The distinct values that are present, in order of first appearance. */
export function distinct<T>(values: Iterable<T | null | undefined>): T[] {
  return [...new Set(values)].filter((value) => value !== null && value !== undefined);
}

/** The first row for each key. */
export function distinctBy<T>(rows: Iterable<T>, keyOf: (row: T) => string): T[] {
  const firsts = new Map<string, T>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!firsts.has(key)) firsts.set(key, row);
  }
  return [...firsts.values()];
}

/** Adds `value` to the list under `key`. A list begun with its first value takes less memory than an empty one that grows. */
export function addTo<Key, T>(lists: Map<Key, T[]>, key: Key, value: T): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** In groups of `size`, the last of which may be smaller. */
export function chunked<T>(rows: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size));
}

export function countBy<T>(rows: Iterable<T>, keyOf: (row: T) => string): Record<string, number> {
  return Object.fromEntries(
    Map.groupBy(rows, keyOf)
      .entries()
      .map(([key, group]) => [key, group.length]),
  );
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

type WithoutNulls<T> = { [Field in keyof T]: null extends T[Field] ? NonNullable<T[Field]> | undefined : T[Field] };

/** For a route, whose contract has an absent field where a tool's has null. */
export function withoutNulls<T extends object>(row: T): WithoutNulls<T> {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as WithoutNulls<T>;
}

/** Undefined for no values, of which a statistic such as the mean throws. */
export function ifAny<T, R>(values: readonly T[], statistic: (values: T[]) => R): R | undefined {
  return values.length > 0 ? statistic([...values]) : undefined;
}

/** The distinct values with their counts, the commonest first. Equals keep their order. */
export function tally<T>(values: Iterable<T>): [value: T, count: number][] {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

/** As `flatMap`, but it holds no results: they are made anew each time that it is gone through. */
export function lazyFlatMap<T, U>(items: Iterable<T>, expand: (item: T) => readonly U[]): Iterable<U> {
  return { [Symbol.iterator]: () => Iterator.from(items).flatMap(expand) };
}
