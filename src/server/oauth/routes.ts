import type { Access } from '../../access/access.ts';
import { pageHandler } from '../http/pages/page.ts';
import { publicDocument } from '../http/public-document.ts';
import type { Handler, Routes } from '../http/request-context.ts';
import { authorizePage } from './authorize.tsx';
import { ASSERTION_ALGORITHMS, ClientAuthentication } from './client-authentication.ts';
import { Clients, SECRET_METHODS } from './clients.ts';
import { postEndpoint, RESOURCE_PATHS } from './protocol.ts';
import { revocationEndpoint, tokenEndpoint } from './token.ts';

function serverMetadata({ publicUrl, settings, routing }: Access): object {
  const takesDocuments = !routing.offline;
  const methods = ['none', ...SECRET_METHODS, ...(takesDocuments ? ['private_key_jwt'] : [])];
  return {
    issuer: publicUrl,
    authorization_endpoint: `${publicUrl}/oauth/authorize`,
    token_endpoint: `${publicUrl}/oauth/token`,
    registration_endpoint: `${publicUrl}/oauth/register`,
    revocation_endpoint: `${publicUrl}/oauth/revoke`,
    grant_types_supported: ['authorization_code', 'refresh_token'],
    response_types_supported: ['code'],
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: methods,
    revocation_endpoint_auth_methods_supported: methods,
    scopes_supported: ['mcp'],
    service_documentation: `${publicUrl}/mcp-server.md`,
    ...(!settings.hideIssSupport && { authorization_response_iss_parameter_supported: true }),
    ...(takesDocuments && {
      client_id_metadata_document_supported: true,
      token_endpoint_auth_signing_alg_values_supported: ASSERTION_ALGORITHMS,
    }),
  };
}

function resourceMetadata(publicUrl: string, path: string): object {
  return {
    resource: publicUrl + path,
    authorization_servers: [publicUrl],
    bearer_methods_supported: ['header'],
    scopes_supported: ['mcp'],
  };
}

export function oauthRoutes(access: Access): Routes {
  const { publicUrl, settings } = access;
  const clients = new Clients(access);
  const prefixes = ['/oauth', '/api/oauth'];
  const audiences = prefixes.flatMap((prefix) => [`${publicUrl}${prefix}/token`, `${publicUrl}${prefix}/revoke`]);
  const authentication = new ClientAuthentication(clients, [publicUrl, ...audiences]);
  const endpoints = Object.entries({
    register: postEndpoint(settings.registerPerMinute, (body) => clients.register(body), 201),
    authorize: pageHandler(access, authorizePage(access, clients)),
    token: tokenEndpoint(access, authentication),
    revoke: revocationEndpoint(access, authentication),
  });
  const document = (content: object): Handler => publicDocument('application/json', () => JSON.stringify(content));
  return Object.fromEntries([
    ['/.well-known/oauth-authorization-server', document(serverMetadata(access))],
    ...RESOURCE_PATHS.map((path) => [
      `/.well-known/oauth-protected-resource${path}`,
      document(resourceMetadata(publicUrl, path)),
    ]),
    ...prefixes.flatMap((prefix) => endpoints.map(([name, handler]) => [`${prefix}/${name}`, handler])),
  ]);
}
