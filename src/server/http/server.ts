import { Elysia } from 'elysia';
import { messageOf, SetupError } from '../../core/errors.ts';
import type { Log } from '../../core/ports/log.ts';
import { round } from '../../lib/numbers.ts';
import { cleanText } from '../../lib/text/text.ts';
import { addressRanges, clientAddress } from './client-address.ts';
import { allowCrossOriginReads } from './cors.ts';
import {
  errorResponse,
  type Handler,
  isFromBrowser,
  type RequestContext,
  type Routes,
  type Served,
  serverFault,
} from './request-context.ts';

/** Bun would close a connection after 10 silent seconds, which a call that asks a provider or a model can take. */
const IDLE_TIMEOUT_SECONDS = 120;

export interface ListenOptions {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly trustedProxies: readonly string[];
  readonly log: Log;
  readonly onServed: (served: Served) => void;
}

export interface HttpServer {
  readonly port: number;
  /** A step of its own, since URLs are built on the port. At any other path, a browser gets `notFoundPage`. */
  mount(edges: readonly Routes[], notFoundPage: Handler): void;
  /** Lets the requests under way finish. */
  stop(): Promise<void>;
}

const notFound: Handler = () =>
  errorResponse(404, 'There is nothing at this path. MCP is at /mcp, and /openapi.json lists the routes.');

export function listen({ host, port, trustedProxies, log, onServed }: ListenOptions): HttpServer {
  const proxies = addressRanges(trustedProxies);

  async function serve(request: Request, route: string, handler: Handler): Promise<Response> {
    const began = performance.now();
    const peer = server.requestIP(request)?.address ?? 'unknown';
    const exchange: RequestContext = {
      request,
      url: new URL(request.url, 'http://localhost'),
      requestId: crypto.randomUUID(),
      address: clientAddress(peer, request.headers.get('x-forwarded-for'), proxies),
      logged: {},
    };
    const { requestId, url, address, logged } = exchange;
    let response: Response;
    try {
      response = await handler(exchange);
    } catch (error) {
      logged.err = error;
      response = errorResponse(500, serverFault(exchange));
    }
    response.headers.set('x-request-id', requestId);
    response.headers.set('x-content-type-options', 'nosniff');
    allowCrossOriginReads(response);
    // The query stays out of the log: it holds what an analyst is looking for.
    const path = cleanText(url.pathname, 200);
    const fields = {
      requestId,
      address,
      method: request.method,
      path,
      status: response.status,
      ms: round(performance.now() - began, 1),
      ...logged,
    };
    onServed({ route, status: response.status, code: String(logged.code ?? ''), ms: fields.ms });
    if (logged.err) log.error(fields, 'request');
    else if (path === '/healthz') log.debug(fields, 'request');
    else log.info(fields, 'request');
    return response;
  }

  const app = new Elysia();
  const server = bind(host, port, (request) => app.fetch(request));
  function mount(edges: readonly Routes[], notFoundPage: Handler): void {
    const elsewhere: Handler = (exchange) => (isFromBrowser(exchange) ? notFoundPage : notFound)(exchange);
    for (const [path, handler] of [...edges, { '/*': elsewhere }].flatMap((edge) => Object.entries(edge))) {
      app.all(path, ({ request }) => serve(request, path, handler), { parse: 'none' });
    }
  }
  return { port: server.port ?? port, mount, stop: () => server.stop() };
}

function bind(
  hostname: string,
  port: number,
  fetch: (request: Request) => Response | Promise<Response>,
): Bun.Server<undefined> {
  try {
    return Bun.serve({
      hostname,
      port,
      fetch,
      idleTimeout: IDLE_TIMEOUT_SECONDS,
      development: false,
      reusePort: false,
    });
  } catch (error) {
    const taken = Reflect.get(Object(error), 'code') === 'EADDRINUSE';
    const cause = taken ? 'the port is in use' : messageOf(error);
    throw new SetupError(`Cannot listen on ${hostname}:${port}: ${cause}. Choose another with --port or --host.`);
  }
}
