import type { Catalogue } from '../../core/catalogue.ts';
import { PRODUCT, VERSION } from '../../core/version.ts';
import { lazily } from '../../lib/memo.ts';
import { addDocument, publicDocument } from '../http/public-document.ts';
import { createRoutes, type Routes } from '../http/routes.ts';
import { Dispatcher } from './dispatcher.ts';
import { addEndpoint } from './endpoint.ts';
import { HttpTransport } from './http-transport.ts';
import type { McpOptions } from './routes.ts';
import { cardOf } from './server-card.ts';

const PATH = '/docs/mcp';
const CARD_PATH = '/.well-known/mcp/docs-server-card.json';

const IDENTITY = {
  serverInfo: { name: `${PRODUCT}-docs`, version: VERSION },
  instructions: `The manual of ${PRODUCT}: how to run it, connect to it and read its answers. It holds no data on the world.`,
};

/** Never asks for a credential and ignores any that is sent, so that no client is sent off to sign in. */
function anonymous({ authenticator, authorizer }: McpOptions): Pick<McpOptions, 'authenticator' | 'authorizer'> {
  return {
    authenticator: { identify: ({ address }) => authenticator.identify({ address }) },
    authorizer: { requireCredential: () => {}, throttle: (caller) => authorizer.throttle(caller) },
  };
}

/** A second MCP server, for the manual. It is read and indexed when first asked for. */
export function docsRoutes(main: McpOptions, manual: () => Catalogue): Routes {
  const options = lazily(() => ({ ...main, catalogue: manual(), identity: IDENTITY, ...anonymous(main) }));
  const card = publicDocument('application/json', () =>
    JSON.stringify({
      ...cardOf(options(), PATH),
      kind: 'docs',
      description: IDENTITY.instructions,
      authentication: { type: 'none' },
    }),
  );
  const routes = createRoutes('docs');
  addEndpoint(routes, PATH, {
    transport: lazily(() => new HttpTransport({ ...options(), dispatcher: new Dispatcher(options()) })),
    isAllowedOrigin: main.isAllowedOrigin,
    endpoint: { path: PATH, challenges: false },
    page: card,
  });
  addDocument(routes, CARD_PATH, card);
  return routes;
}
