import type { StripeBilling } from '../../access/billing/stripe.ts';
import { ApiError, InputError } from '../../core/errors.ts';
import { retryHeaders } from '../http/errors.ts';
import { BODY_TOO_LARGE, errorResponse, jsonResponse, readBodyText } from '../http/request-context.ts';
import { createRoutes, type ErrorFormat, type Routes } from '../http/routes.ts';

const PATH = '/api/billing/stripe';

const errorFormat: ErrorFormat = (error, { logged }) => {
  if (error instanceof InputError) return errorResponse(400, error.message);
  if (!(error instanceof ApiError)) return undefined;
  logged.err = error.cause;
  return errorResponse(503, error.message, retryHeaders(error));
};

/** Stripe sends an event again until it gets a 2xx. */
export function stripeWebhookRoutes(stripe: StripeBilling): Routes {
  const routes = createRoutes('stripe-webhook', errorFormat);
  routes
    .post(PATH, async ({ context }) => {
      const payload = await readBodyText(context);
      if (payload === undefined) return errorResponse(413, BODY_TOO_LARGE);
      await stripe.receive(payload, context.request.headers.get('stripe-signature') ?? '');
      return jsonResponse('{"received":true}');
    })
    .all(PATH, () => errorResponse(405, 'Use POST.', { allow: 'POST' }));
  return routes;
}
