import type { Authenticator } from '../../access/auth/authenticator.ts';
import type { Catalogue } from '../../core/catalogue.ts';
import { statusWarning } from '../../core/dataset/status.ts';
import { ApiError } from '../../core/errors.ts';
import type { Route } from '../../core/operation/operation.ts';
import type { Answer } from '../../engine/call/answer.ts';
import type { CallPath } from '../../engine/call/call-path.ts';
import { isObject } from '../../lib/collections.ts';
import { parseJson } from '../../lib/text/json.ts';
import { ALLOWED_METHODS, type OriginCheck, preflight } from '../http/cors.ts';
import { isRead, publicDocument } from '../http/public-document.ts';
import {
  BODY_TOO_LARGE,
  credentialsOf,
  FOREIGN_ORIGIN,
  type Handler,
  jsonResponse,
  type RequestContext,
  type Routes,
  readBodyText,
} from '../http/request-context.ts';
import type { Idempotency } from './idempotency.ts';
import { openApiDocument } from './openapi.ts';
import { errorReply, type Reply, RequestError } from './reply.ts';

export interface RestOptions {
  readonly catalogue: Catalogue;
  readonly callPath: CallPath;
  readonly authenticator: Authenticator;
  readonly idempotency: Idempotency;
  readonly publicUrl: string;
  readonly isAllowedOrigin: OriginCheck;
}

/** A repeated name is a list. */
function queryArguments({ searchParams }: URL): Record<string, unknown> {
  const grouped = Map.groupBy(searchParams, ([name]) => name);
  return Object.fromEntries(
    grouped
      .entries()
      .map(([name, pairs]) => [name, pairs.length > 1 ? pairs.map(([, value]) => value) : pairs[0]?.[1]]),
  );
}

function bodyArguments(text: string): Record<string, unknown> {
  const body = parseJson(text);
  if (isObject(body)) return body;
  throw new RequestError(400, 'invalid_body', 'The request body must be a JSON object.');
}

function replyTo({ json, form, status }: Answer): Reply {
  // A projection may drop `dataStatus` from the body.
  const warning = status && statusWarning(status);
  return {
    status: form === 'failed' ? 400 : 200,
    json,
    headers: warning ? { 'x-worldmonitor-status': warning } : undefined,
  };
}

function respond({ status, json, headers }: Reply, request: Request): Response {
  if (status !== 200 || !isRead(request)) return jsonResponse(json, status, headers);
  // The warning is part of the tag: a projection can stay the same while its data goes stale.
  const etag = `"${Bun.hash(json + JSON.stringify(headers)).toString(36)}"`;
  const validated = { ...headers, etag, 'cache-control': 'private, no-cache' };
  const held = request.headers.get('if-none-match');
  return held === '*' || held?.includes(etag)
    ? new Response(null, { status: 304, headers: validated })
    : jsonResponse(json, 200, validated);
}

export function restRoutes(options: RestOptions): Routes {
  const { catalogue, callPath, authenticator, idempotency, publicUrl, isAllowedOrigin } = options;

  async function answer(route: Route, exchange: RequestContext): Promise<Reply> {
    const { request, url } = exchange;
    const isPost = request.method === 'POST';
    if (!isPost && !(isRead(request) && route.method === 'GET')) {
      const allow = route.method === 'GET' ? ALLOWED_METHODS : 'POST, OPTIONS';
      throw new RequestError(405, 'method_not_allowed', `Use ${route.method}.`, { allow });
    }
    const caller = await authenticator.identify(credentialsOf(exchange));
    exchange.logged.caller = caller.id;
    callPath.admit(route, caller);
    if (!isPost) return replyTo(await callPath.perform(route, queryArguments(url), caller));

    const body = await readBodyText(exchange);
    if (body === undefined) throw new RequestError(413, 'body_too_large', BODY_TOO_LARGE);
    const args = { ...queryArguments(url), ...bodyArguments(body) };
    const run = async (): Promise<Reply> => replyTo(await callPath.perform(route, args, caller));
    const key = request.headers.get('idempotency-key');
    return key === null
      ? run()
      : idempotency.once({ caller: caller.id, key }, `${route.path}${url.search}\n${body}`, run);
  }

  const handlerOf =
    (route: Route): Handler =>
    async (exchange) => {
      const { request, requestId, logged } = exchange;
      try {
        if (!isAllowedOrigin(request)) throw new RequestError(403, 'origin_not_allowed', FOREIGN_ORIGIN);
        return request.method === 'OPTIONS' ? preflight() : respond(await answer(route, exchange), request);
      } catch (error) {
        if (error instanceof ApiError && error.cause) logged.err = error.cause;
        return respond(errorReply(error, requestId), request);
      }
    };

  return {
    ...Object.fromEntries(catalogue.routes.map((route) => [route.path, handlerOf(route)])),
    '/openapi.json': publicDocument('application/json', () => JSON.stringify(openApiDocument(catalogue, publicUrl))),
  };
}
