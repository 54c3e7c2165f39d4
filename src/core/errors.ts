/** Errors are classed by who can act on them. Only the routes and commands turn them into codes and statuses. */

export interface Violation {
  readonly field: string;
  readonly description: string;
}

export function describeViolations(violations: readonly Violation[]): string {
  return violations.map(({ field, description }) => `${field}: ${description}`).join(' ');
}

export type ApiErrorKind =
  | 'no-credential'
  | 'bad-credential'
  | 'forbidden'
  /** The caller has the right, but the request does not apply to them as things stand. */
  | 'not-applicable'
  /** The caller's own per-minute limit. */
  | 'too-fast'
  /** A daily allowance, or a limit on an address. */
  | 'limit-reached'
  /** A counter or store that the request depends on cannot be used. */
  | 'store-down';

export interface RateLimitState {
  readonly limit: number;
  readonly windowSeconds: number;
  readonly retryAfterSeconds: number;
}

interface ApiErrorDetails {
  /** Fields for an agent to act on. */
  readonly data?: Readonly<Record<string, unknown>>;
  readonly rateLimit?: RateLimitState;
  /** For `store-down`; 5 unless stated. */
  readonly retryAfterSeconds?: number;
  readonly cause?: unknown;
}

/** The caller may not do this, or not now. */
export class ApiError extends Error {
  constructor(
    readonly kind: ApiErrorKind,
    message: string,
    readonly details: ApiErrorDetails = {},
  ) {
    super(message, { cause: details.cause });
  }
}

/** The request names something that this node's copy does not hold yet, or that does not exist. `catchUp` settles which. */
export class NodeBehind extends ApiError {
  constructor(readonly catchUp: () => Promise<void>) {
    super('store-down', 'This node has not caught up with that cursor. Send it again shortly.');
  }
}

/** The database that nodes share cannot be used. Only the operator is told why. */
export class DatabaseLost extends ApiError {
  constructor(readonly problem: SetupError) {
    super('store-down', 'This server cannot reach its database just now. Try again shortly.', { cause: problem });
  }
}

/** The caller can fix the arguments. */
export class InvalidArguments extends Error {
  constructor(readonly violations: readonly Violation[]) {
    super(describeViolations(violations));
  }
}

/** The person at a form or a command can fix what they entered. */
export class InputError extends Error {}

/** The operator can fix this, and the message says how. */
export class SetupError extends Error {}

/** The command line was wrong. */
export class UsageError extends Error {}

/** A provider did not answer, or what it sent cannot be used. */
export class ProviderError extends Error {
  constructor(
    message: string,
    readonly details: { readonly status?: number; readonly retryAt?: number; readonly timedOut?: boolean } = {},
  ) {
    super(message);
  }
}

/** A provider works, but has nothing on what a lookup asks, such as an airport that it does not serve. */
export class NotCovered extends ProviderError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Such as `ENOSPC` or `SQLITE_BUSY`. Empty for an error that has none. */
export function codeOf(error: unknown): string {
  return String(Reflect.get(Object(error), 'code') ?? '');
}

/** How a refusal for want of any data begins. The views know it by these words, since a host may pass on no more. */
export const NO_DATA = 'No data is available';
