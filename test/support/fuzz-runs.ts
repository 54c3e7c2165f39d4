import type fc from 'fast-check';

export const FUZZ_EFFORT = Number(process.env.FUZZ_EFFORT ?? 1);

/** Quick and the same each time. `FUZZ_EFFORT=50` makes it a search. */
export function runs<T>(usual: number): fc.Parameters<T> {
  return { seed: 20260917, numRuns: usual * FUZZ_EFFORT };
}
