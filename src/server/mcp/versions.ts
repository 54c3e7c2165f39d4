/** The revision without sessions or a handshake, in which each request names its version. */
export const STATELESS_VERSION = '2026-07-28';
/** Assumed when a request names no version. Only this one has batches. */
export const OLDEST_VERSION = '2025-03-26';

export interface Versions {
  /** Those that `initialize` can agree on. */
  readonly handshake: readonly string[];
  /** Offered to a client that asks for none of them. */
  readonly fallback: string;
  readonly stateless: boolean;
  /** Newest first. */
  readonly all: readonly string[];
}

export function versionsServed(oldestOnly: boolean): Versions {
  const handshake = oldestOnly ? [OLDEST_VERSION] : ['2025-11-25', '2025-06-18', OLDEST_VERSION];
  return {
    handshake,
    fallback: oldestOnly ? OLDEST_VERSION : '2025-06-18',
    stateless: !oldestOnly,
    all: oldestOnly ? handshake : [STATELESS_VERSION, ...handshake],
  };
}

/** From 2025-11-25, bad arguments are a tool result, which the model sees and can correct. */
export function reportsArgumentsInResult(version: string): boolean {
  return version >= '2025-11-25';
}
