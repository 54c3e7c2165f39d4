import type { Authenticator } from '../../access/auth/authenticator.ts';
import type { Limits, Plan } from '../../core/operation/plans.ts';
import { type OriginCheck, preflight } from '../http/cors.ts';
import { addDocument, publicDocument } from '../http/public-document.ts';
import { jsonResponse } from '../http/request-context.ts';
import { createRoutes, type PostHandler, type Routes, type Site } from '../http/routes.ts';
import { Dispatcher, type DispatcherOptions } from './dispatcher.ts';
import { addEndpoint } from './endpoint.ts';
import { guidePage, type Presentation } from './guide.ts';
import { type Endpoint, HttpTransport } from './http-transport.ts';
import { serverCard } from './server-card.ts';

const MARKDOWN = 'text/markdown; charset=utf-8';
const CARD_PATH = '/.well-known/mcp/server-card.json';

export interface McpOptions extends DispatcherOptions, Presentation {
  readonly authenticator: Pick<Authenticator, 'identify'>;
  readonly isAllowedOrigin: OriginCheck;
  /** Makes `/mcp` challenge anonymous requests, as `/mcp/signin` does. */
  readonly requireSignin: boolean;
  readonly planLimits: () => Promise<Record<Plan, Limits>>;
}

export function mcpRoutes(options: McpOptions): { readonly routes: Routes } & Pick<Site, 'directPosts'> {
  const { publicUrl, isAllowedOrigin, requireSignin } = options;
  const transport = new HttpTransport({ ...options, dispatcher: new Dispatcher(options) });
  const guideText = guidePage(options);

  const guide = (): Response =>
    new Response(guideText, {
      headers: {
        'content-type': MARKDOWN,
        'cache-control': 'no-store, no-transform',
        vary: 'Accept, Last-Event-ID',
        link: `<${publicUrl}/mcp>; rel="canonical"`,
      },
    });

  const card = async (): Promise<Response> =>
    jsonResponse(JSON.stringify(serverCard(options, await options.planLimits())), 200, {
      'cache-control': 'public, max-age=300',
    });

  const routes = createRoutes('mcp');
  const shared = { transport: () => transport, isAllowedOrigin };
  const main: Endpoint = { path: '/mcp', challenges: requireSignin };
  const directPosts = new Map<string, PostHandler>();
  for (const endpoint of [main, { ...main, path: '/api/mcp' }, { path: '/mcp/signin', challenges: true }]) {
    directPosts.set(endpoint.path, addEndpoint(routes, endpoint.path, { ...shared, endpoint, page: guide }));
  }
  for (const path of ['/.well-known/mcp', '/.well-known/mcp.json']) {
    addEndpoint(routes, path, { ...shared, endpoint: main, page: card });
  }
  routes.options(CARD_PATH, preflight).all(CARD_PATH, card);
  const guideDocument = publicDocument(MARKDOWN, () => guideText);
  addDocument(routes, '/mcp-server.md', guideDocument);
  return { routes, directPosts };
}
