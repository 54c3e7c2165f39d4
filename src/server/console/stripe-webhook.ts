import type { StripeBilling } from '../../access/billing/stripe.ts';
import { ApiError, InputError } from '../../core/errors.ts';
import { retryHeaders } from '../http/errors.ts';
import { BODY_TOO_LARGE, errorResponse, type Handler, jsonResponse, readBodyText } from '../http/request-context.ts';

/** Stripe sends an event again until it gets a 2xx. */
export function stripeWebhook(stripe: StripeBilling): Handler {
  return async (exchange) => {
    const { request, logged } = exchange;
    if (request.method !== 'POST') return errorResponse(405, 'Use POST.', { allow: 'POST' });
    const payload = await readBodyText(exchange);
    if (payload === undefined) return errorResponse(413, BODY_TOO_LARGE);
    try {
      await stripe.receive(payload, request.headers.get('stripe-signature') ?? '');
      return jsonResponse('{"received":true}');
    } catch (error) {
      if (error instanceof InputError) return errorResponse(400, error.message);
      if (!(error instanceof ApiError)) throw error;
      logged.err = error.cause;
      return errorResponse(503, error.message, retryHeaders(error));
    }
  };
}
