import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { LRUCache } from 'lru-cache';
import { ProviderError } from '../../core/errors.ts';
import { Maybe } from '../../core/schema.ts';
import { parseJson } from '../../lib/text/json.ts';
import { cleanText } from '../../lib/text/text.ts';
import { MINUTE } from '../../lib/time/time.ts';
import type { Routing } from '../../outbound/downloads/routing.ts';
import { requestPublicUrl } from '../../outbound/public-request.ts';
import type { Client } from './protocol.ts';
import { OAuthError } from './protocol.ts';

const ClientDocument = Type.Object({
  client_id: Type.String(),
  redirect_uris: Type.Array(Type.String()),
  client_name: Maybe(Type.String()),
  token_endpoint_auth_method: Maybe(Type.String()),
  token_endpoint_auth_methods_supported: Maybe(Type.Array(Type.String())),
  jwks: Type.Optional(Type.Unknown()),
  jwks_uri: Type.Optional(Type.String()),
});

const invalid = (reason: string): OAuthError =>
  new OAuthError('invalid_client', `The client's metadata cannot be used. ${reason}`);

/** Clients whose id is the URL of their own metadata. */
export class ClientDocuments {
  private readonly texts = new LRUCache<string, string>({
    max: 100,
    ttl: 15 * MINUTE,
    ignoreFetchAbort: true,
    fetchMethod: (url) => this.download(url),
  });

  constructor(private readonly routing: Routing) {}

  async client(id: string): Promise<Client> {
    const document = await this.read(id);
    if (!Value.Check(ClientDocument, document)) throw invalid('It is not JSON with client_id and redirect_uris.');
    if (document.client_id !== id) throw invalid('Its client_id is not its own URL.');
    const methods = [
      document.token_endpoint_auth_method ?? 'none',
      ...(document.token_endpoint_auth_methods_supported ?? []),
    ];
    const mayBePublic = methods.includes('none');
    if (!mayBePublic && !methods.includes('private_key_jwt'))
      throw invalid('It offers neither none nor private_key_jwt.');
    return {
      id,
      name: cleanText(document.client_name ?? '', 100) || new URL(id).host,
      redirectUris: document.redirect_uris,
      document: { mayBePublic, jwks: document.jwks, jwksUri: document.jwks_uri },
    };
  }

  async read(url: string): Promise<unknown> {
    return parseJson(await this.texts.forceFetch(url));
  }

  private async download(text: string): Promise<string> {
    const { offline, mirror } = this.routing;
    if (offline) throw invalid('This server is offline, so the client must register instead.');
    const url = text.length <= 500 ? URL.parse(text) : null;
    if (
      url?.protocol !== 'https:' ||
      url.href !== text ||
      url.pathname === '/' ||
      url.hash ||
      url.username ||
      url.password
    ) {
      throw invalid('Its address must be a plain https URL with a path.');
    }
    try {
      const reply = await requestPublicUrl({ url, mirror, headers: { accept: 'application/json' } });
      if (reply.status === 200) return reply.text;
      throw new ProviderError(`${url.host} answered HTTP ${reply.status}.`);
    } catch (error) {
      throw error instanceof ProviderError ? invalid(error.message) : error;
    }
  }
}
