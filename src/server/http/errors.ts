import type { ApiError, ApiErrorKind } from '../../core/errors.ts';
import { SECOND } from '../../lib/time/time.ts';

export const API_ERROR_STATUS: Readonly<Record<ApiErrorKind, number>> = {
  'no-credential': 401,
  'bad-credential': 401,
  forbidden: 403,
  'not-applicable': 409,
  'too-fast': 429,
  'limit-reached': 429,
  'store-down': 503,
};

/** The headers that tell a refused caller when to come back. */
export function retryHeaders({ kind, details }: ApiError): Record<string, string> {
  if (kind === 'store-down') return { 'retry-after': String(details.retryAfterSeconds ?? 5) };
  const { rateLimit } = details;
  if (!rateLimit) return {};
  const { limit, windowSeconds, retryAfterSeconds } = rateLimit;
  return {
    'retry-after': String(retryAfterSeconds),
    ratelimit: `"default";r=0;t=${retryAfterSeconds}`,
    'ratelimit-policy': `"default";q=${limit};w=${windowSeconds}`,
    'ratelimit-limit': String(limit),
    'ratelimit-remaining': '0',
    'ratelimit-reset': String(retryAfterSeconds),
    'x-ratelimit-limit': String(limit),
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': String(Date.now() + retryAfterSeconds * SECOND),
  };
}
