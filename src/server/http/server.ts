import { Elysia } from 'elysia';
import { codeOf, messageOf, SetupError } from '../../core/errors.ts';
import type { Log } from '../../core/ports/log.ts';
import { addressRanges, clientAddress } from './client-address.ts';
import { withCommonHeaders } from './common-headers.ts';
import { OpenRequest, pathOf } from './open-request.ts';
import { faultResponse, type PostHandler, type Site } from './routes.ts';

/** Bun would close a connection after 10 silent seconds, which a call that asks a provider or a model can take. */
const IDLE_TIMEOUT_SECONDS = 120;

export interface ListenOptions {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly trustedProxies: readonly string[];
  readonly log: Log;
}

export interface HttpServer {
  readonly port: number;
  /** A step of its own, since URLs are built on the port. That is also why Elysia's `listen` is not used. */
  mount(site: Site): void;
  /** Lets the requests under way finish. */
  stop(): Promise<void>;
}

export function listen({ host, port, trustedProxies, log }: ListenOptions): HttpServer {
  const proxies = addressRanges(trustedProxies);
  let site: Site | undefined;

  function contextOf(request: Request, path: string): OpenRequest {
    const peer = server.requestIP(request)?.address ?? 'unknown';
    return new OpenRequest(request, path, clientAddress(peer, request.headers.get('x-forwarded-for'), proxies), log);
  }

  function finish(route: string, context: OpenRequest, response: Response): Response {
    withCommonHeaders(response.headers).set('x-request-id', context.requestId);
    context.writeLogLine(response);
    site?.count(route, response.status, context);
    return response;
  }

  // By default Elysia finds the path only after a Host of four characters or more.
  const app = new Elysia({ handler: { standardHostname: false } })
    // Handlers read the body themselves, up to its limit, and most only once they know the caller.
    .guard({ parse: ['none'] })
    .derive(({ request }) => ({ context: contextOf(request, pathOf(request)) }))
    // Unlike `onAfterHandle`, this hook also sees the answers to errors.
    .mapResponse(({ route, context, responseValue }) => {
      finish(route, context, responseValue as Response);
    });

  function directRoute(path: string, post: PostHandler): { POST(request: Request): Promise<Response> } {
    return {
      POST(request) {
        const context = contextOf(request, path);
        return post(context).then(
          (response) => finish(path, context, response),
          (error: unknown) => finish(path, context, faultResponse(error, context)),
        );
      },
    };
  }

  const fetch = (request: Request): Response | Promise<Response> => app.fetch(request);
  const server = bind(host, port, fetch);
  return {
    port: server.port ?? port,
    mount(mounted) {
      site = mounted;
      for (const plugin of site.plugins) app.use(plugin);
      const routes = Array.from(site.directPosts, ([path, post]) => [path, directRoute(path, post)]);
      server.reload({ fetch, routes: Object.fromEntries(routes) });
    },
    stop: () => server.stop(),
  };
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
    const taken = codeOf(error) === 'EADDRINUSE';
    const cause = taken ? 'the port is in use' : messageOf(error);
    throw new SetupError(`Cannot listen on ${hostname}:${port}: ${cause}. Choose another with --port or --host.`);
  }
}
