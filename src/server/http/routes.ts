import { Elysia } from 'elysia';
import { DatabaseLost } from '../../core/errors.ts';
import { retryHeaders } from './errors.ts';
import { errorResponse, type RequestContext, serverFault } from './request-context.ts';

/**
 * An Elysia plugin, to which the server's hooks give each request's `context`.
 *
 * Elysia reads the source of handlers and hooks to see what they need. So they destructure their argument: one that
 * passes it on whole has Elysia parse cookies, headers and the query for every request, and copy each response.
 * One that returns a promise is `async`, or is a single call, since Elysia awaits nothing else.
 */
export type Routes = Elysia<
  '',
  { decorator: Empty; store: Empty; derive: { context: RequestContext }; resolve: Empty }
>;

type Empty = Record<never, never>;

export type PostHandler = (context: RequestContext) => Promise<Response>;

/** All that a server serves. */
export interface Site {
  readonly plugins: readonly Routes[];
  /** By path. These are called without Elysia, whose hooks would slow every tool call. */
  readonly directPosts: ReadonlyMap<string, PostHandler>;
  /** Told of every reply. */
  count(route: string, status: number, context: RequestContext): void;
}

/** Undefined for an error that is the server's own fault. */
export type ErrorFormat = (error: unknown, context: RequestContext) => Response | undefined;

export function faultResponse(error: unknown, context: RequestContext): Response {
  context.logged.err = error;
  if (error instanceof DatabaseLost) return errorResponse(503, error.message, retryHeaders(error));
  return errorResponse(500, serverFault(context));
}

/** A plugin whose routes answer with `format` when they throw. */
export function createRoutes(name: string, format?: ErrorFormat): Routes {
  const routes: Routes = new Elysia({ name });
  routes.onError(({ error, context, set }) => {
    // Elysia has set 500, and under any status but 200 it would copy the response.
    set.status = 200;
    return format?.(error, context as RequestContext) ?? faultResponse(error, context as RequestContext);
  });
  return routes;
}

/** One plugin from several, each of which keeps its own error format. */
export function combineRoutes(name: string, parts: readonly Routes[]): Routes {
  const routes: Routes = new Elysia({ name });
  for (const part of parts) routes.use(part);
  return routes;
}
