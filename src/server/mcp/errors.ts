import { DataUnavailable } from '../../core/dataset/status.ts';
import { ApiError, type ApiErrorKind, InvalidArguments } from '../../core/errors.ts';
import { API_ERROR_STATUS } from '../http/errors.ts';

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const HEADER_MISMATCH = -32020;
export const UNSUPPORTED_VERSION = -32022;
export const UNKNOWN_CURSOR = -32004;
const UNAUTHENTICATED = -32001;
const NOT_ENTITLED = -32002;
const DATA_UNAVAILABLE = -32003;
const RATE_LIMITED = -32029;

const API_ERROR_CODE: Readonly<Record<ApiErrorKind, number>> = {
  'no-credential': UNAUTHENTICATED,
  'bad-credential': UNAUTHENTICATED,
  forbidden: NOT_ENTITLED,
  'not-applicable': NOT_ENTITLED,
  'too-fast': RATE_LIMITED,
  'limit-reached': RATE_LIMITED,
  'store-down': INTERNAL_ERROR,
};

/** 2026-07-28 reserves their range, so there they are -310xx. */
const OWN_CODES = new Set([UNAUTHENTICATED, NOT_ENTITLED, DATA_UNAVAILABLE, RATE_LIMITED]);
const STATELESS_OFFSET = 1000;

interface RpcErrorDetails {
  /** The HTTP status; 200 unless stated. */
  readonly status?: number;
  readonly data?: Readonly<Record<string, unknown>>;
  readonly cause?: unknown;
}

export class RpcError extends Error {
  readonly status: number;
  private readonly data: RpcErrorDetails['data'];

  constructor(
    readonly code: number,
    message: string,
    { status = 200, data, cause }: RpcErrorDetails = {},
  ) {
    super(message, { cause });
    this.status = status;
    this.data = data;
  }

  toWire(stateless: boolean, requestId: string): object {
    const renumbered = stateless && OWN_CODES.has(this.code);
    return {
      code: renumbered ? this.code + STATELESS_OFFSET : this.code,
      message: this.message,
      data: { ...this.data, ...(renumbered && { legacyCode: this.code }), requestId },
    };
  }
}

export function invalidParams(message: string): never {
  throw new RpcError(INVALID_PARAMS, message);
}

export function invalidParamsError({ message, violations }: InvalidArguments, data?: object): RpcError {
  return new RpcError(INVALID_PARAMS, `Invalid arguments. ${message}`, { data: { violations, ...data } });
}

export function toRpcError(error: unknown): RpcError {
  if (error instanceof RpcError) return error;
  if (error instanceof ApiError) {
    // Clients of the hosted service expect these two inside a 200.
    const status = error.kind === 'too-fast' || error.kind === 'not-applicable' ? 200 : API_ERROR_STATUS[error.kind];
    const { data, rateLimit } = error.details;
    const retry = rateLimit && { retryAfterSeconds: rateLimit.retryAfterSeconds };
    return new RpcError(API_ERROR_CODE[error.kind], error.message, {
      status,
      data: { ...data, ...retry },
      cause: error,
    });
  }
  if (error instanceof InvalidArguments) return invalidParamsError(error);
  if (error instanceof DataUnavailable) {
    const absent = error.status.datasets.filter(({ fetchedAt, observedAt }) => !fetchedAt && !observedAt);
    const data = {
      retryable: true,
      stale: true,
      unavailable_inputs: absent.map(({ id }) => id),
      failed_inputs: absent.filter(({ state }) => state === 'failed').map(({ id }) => id),
      dataStatus: error.status,
    };
    return new RpcError(DATA_UNAVAILABLE, error.message, { data });
  }
  return new RpcError(INTERNAL_ERROR, 'Something went wrong on the server. Its log has the cause.', { cause: error });
}
