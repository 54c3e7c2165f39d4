import type { Access } from '../../access/access.ts';
import { ApiError } from '../../core/errors.ts';
import { SECOND } from '../../lib/time/time.ts';
import { API_ERROR_STATUS, retryHeaders } from '../http/errors.ts';
import { credentialsOf, errorResponse } from '../http/request-context.ts';
import { createRoutes, type ErrorFormat, type Routes, type Site } from '../http/routes.ts';
import { type Gauge, Registry } from './prometheus.ts';
import { RequestMetrics } from './request-metrics.ts';

const errorFormat: ErrorFormat = (error) =>
  error instanceof ApiError
    ? errorResponse(API_ERROR_STATUS[error.kind], error.message, retryHeaders(error))
    : undefined;

/** For Prometheus. Labels come only from our own tables, so that no caller can make them grow. */
export function metricsRoutes(
  { authenticator, authorizer }: Access,
  gauges: readonly Gauge[],
): { readonly routes: Routes; readonly count: Site['count'] } {
  const registry = new Registry();
  const requests = new RequestMetrics(registry);
  for (const gauge of gauges) registry.registerMetric(gauge);

  const routes = createRoutes('metrics', errorFormat);
  routes.all('/metrics', async ({ context }) => {
    const caller = await authenticator.identify(credentialsOf(context));
    if (caller.plan !== 'operator') {
      throw new ApiError(caller.account ? 'forbidden' : 'no-credential', 'Send an operator key in X-API-Key.');
    }
    await authorizer.throttle(caller);
    const headers = { 'content-type': registry.contentType, 'cache-control': 'no-store' };
    return new Response(await registry.metrics(), { headers });
  });
  return {
    routes,
    count: (route, status, { began, logged }) =>
      requests.count(route, status, String(logged.code ?? ''), (performance.now() - began) / SECOND),
  };
}
