import { ALLOWED_METHODS, type OriginCheck, preflight } from '../http/cors.ts';
import { FOREIGN_ORIGIN, type RequestContext } from '../http/request-context.ts';
import type { PostHandler, Routes } from '../http/routes.ts';
import { INVALID_REQUEST, RpcError } from './errors.ts';
import { acceptsEventStream } from './event-streams.ts';
import type { Endpoint, HttpTransport } from './http-transport.ts';
import { VERSION_HEADER } from './negotiation.ts';

export interface EndpointOptions {
  readonly transport: () => HttpTransport;
  readonly isAllowedOrigin: OriginCheck;
  readonly endpoint: Endpoint;
  /** What a reader gets who opens the URL. */
  readonly page: () => Response | Promise<Response>;
}

const methodNotAllowed = (): Response =>
  new Response(null, { status: 405, headers: { allow: ALLOWED_METHODS, 'cache-control': 'no-store' } });

/** Serves MCP at `path`, and gives what answers a POST there. */
export function addEndpoint(routes: Routes, path: string, options: EndpointOptions): PostHandler {
  const { transport, isAllowedOrigin, endpoint, page } = options;

  function refuseForeignOrigin({ context }: { context: RequestContext }): Response | undefined {
    if (isAllowedOrigin(context.request)) return undefined;
    return transport().refuse(new RpcError(INVALID_REQUEST, FOREIGN_ORIGIN, { status: 403 }), context, endpoint);
  }

  function post(context: RequestContext): Promise<Response> {
    const refusal = refuseForeignOrigin({ context });
    return refusal ? Promise.resolve(refusal) : transport().post(context, endpoint);
  }

  /** A plain GET that names a protocol version is a client probing for sign-in, not a reader. */
  async function readPage(context: RequestContext): Promise<Response> {
    if (!context.request.headers.has(VERSION_HEADER)) return page();
    return transport()
      .identify(context, { ...endpoint, challenges: true })
      .then(page, (error: unknown) => transport().refuse(error, context, endpoint));
  }

  async function read({ context }: { context: RequestContext }): Promise<Response> {
    const lastEventId = context.request.headers.get('last-event-id');
    if (lastEventId === null && !acceptsEventStream(context.request)) return readPage(context);
    return (
      refuseForeignOrigin({ context }) ??
      // There is no standalone stream: we never send a message unasked.
      (lastEventId === null ? methodNotAllowed() : transport().resume(lastEventId, context, endpoint))
    );
  }

  const guarded = { beforeHandle: refuseForeignOrigin };
  routes
    .get(path, read)
    .post(path, ({ context }) => post(context))
    .options(path, preflight, guarded)
    .all(path, methodNotAllowed, guarded);
  return post;
}
