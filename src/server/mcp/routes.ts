import type { Authenticator } from '../../access/auth/authenticator.ts';
import type { Limits, Plan } from '../../core/operation/plans.ts';
import { ALLOWED_METHODS, type OriginCheck, preflight } from '../http/cors.ts';
import { isRead, publicDocument } from '../http/public-document.ts';
import {
  FOREIGN_ORIGIN,
  type Handler,
  jsonResponse,
  type RequestContext,
  type Routes,
} from '../http/request-context.ts';
import { Dispatcher, type DispatcherOptions } from './dispatcher.ts';
import { INVALID_REQUEST, RpcError } from './errors.ts';
import { acceptsEventStream } from './event-streams.ts';
import { guidePage, type Presentation } from './guide.ts';
import { type Endpoint, HttpTransport } from './http-transport.ts';
import { VERSION_HEADER } from './negotiation.ts';
import { serverCard } from './server-card.ts';

const MARKDOWN = 'text/markdown; charset=utf-8';

export interface McpOptions extends DispatcherOptions, Presentation {
  readonly authenticator: Pick<Authenticator, 'identify'>;
  readonly isAllowedOrigin: OriginCheck;
  /** Makes `/mcp` challenge anonymous requests, as `/mcp/signin` does. */
  readonly requireSignin: boolean;
  readonly planLimits: () => Promise<Record<Plan, Limits>>;
}

/** One MCP URL. A reader who opens it gets `page`. */
export function mcpHandler(
  transport: HttpTransport,
  isAllowedOrigin: OriginCheck,
  endpoint: Endpoint,
  page: Handler,
): Handler {
  /** A plain GET that names a protocol version is a client probing for sign-in, not a reader. */
  async function readPage(exchange: RequestContext): Promise<Response> {
    if (!exchange.request.headers.has(VERSION_HEADER)) return page(exchange);
    return transport.identify(exchange, { ...endpoint, challenges: true }).then(
      () => page(exchange),
      (error: unknown) => transport.refuse(error, exchange, endpoint),
    );
  }

  return (exchange) => {
    const { request } = exchange;
    const lastEventId = request.headers.get('last-event-id');
    if (isRead(request) && lastEventId === null && !acceptsEventStream(request)) return readPage(exchange);
    if (!isAllowedOrigin(request)) {
      return transport.refuse(new RpcError(INVALID_REQUEST, FOREIGN_ORIGIN, { status: 403 }), exchange, endpoint);
    }
    if (request.method === 'POST') return transport.post(exchange, endpoint);
    if (request.method === 'OPTIONS') return preflight();
    if (isRead(request) && lastEventId !== null) return transport.resume(lastEventId, exchange, endpoint);
    // This includes the standalone stream: we never send a message unasked.
    return new Response(null, { status: 405, headers: { allow: ALLOWED_METHODS, 'cache-control': 'no-store' } });
  };
}

export function mcpRoutes(options: McpOptions): Routes {
  const { publicUrl, isAllowedOrigin, requireSignin } = options;
  const transport = new HttpTransport({ ...options, dispatcher: new Dispatcher(options) });
  const guideText = guidePage(options);

  const guide: Handler = () =>
    new Response(guideText, {
      headers: {
        'content-type': MARKDOWN,
        'cache-control': 'no-store, no-transform',
        vary: 'Accept, Last-Event-ID',
        link: `<${publicUrl}/mcp>; rel="canonical"`,
      },
    });

  const card: Handler = async () =>
    jsonResponse(JSON.stringify(serverCard(options, await options.planLimits())), 200, {
      'cache-control': 'public, max-age=300',
    });

  const mcp = (endpoint: Endpoint, page: Handler): Handler => mcpHandler(transport, isAllowedOrigin, endpoint, page);
  const main: Endpoint = { path: '/mcp', challenges: requireSignin };
  return {
    '/mcp': mcp(main, guide),
    '/mcp/signin': mcp({ path: '/mcp/signin', challenges: true }, guide),
    '/api/mcp': mcp({ ...main, path: '/api/mcp' }, guide),
    '/.well-known/mcp': mcp(main, card),
    '/.well-known/mcp.json': mcp(main, card),
    '/.well-known/mcp/server-card.json': (exchange) =>
      exchange.request.method === 'OPTIONS' ? preflight() : card(exchange),
    '/mcp-server.md': publicDocument(MARKDOWN, () => guideText),
    '/': publicDocument(MARKDOWN, () => guideText),
  };
}
