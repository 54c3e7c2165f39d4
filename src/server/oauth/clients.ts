import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { isAllowedCallback } from '../../access/auth/callbacks.ts';
import type { AccessContext } from '../../access/context.ts';
import { Maybe } from '../../core/schema.ts';
import { newSecret, sha256 } from '../../lib/hash.ts';
import { parseJson } from '../../lib/text/json.ts';
import { cleanText, quote } from '../../lib/text/text.ts';
import { DAY, SECOND } from '../../lib/time/time.ts';
import { ClientDocuments } from './client-documents.ts';
import { type Client, OAuthError } from './protocol.ts';

/** From its last use. */
const REGISTRATION_LIFE = 90 * DAY;
const MAX_CALLBACKS = 10;
export const SECRET_METHODS = ['client_secret_post', 'client_secret_basic'];

const Registration = Type.Object({
  redirect_uris: Type.Array(Type.String(), { minItems: 1, maxItems: MAX_CALLBACKS }),
  client_name: Maybe(Type.String()),
  token_endpoint_auth_method: Maybe(Type.String()),
});

export class Clients {
  readonly documents: ClientDocuments;

  constructor(private readonly context: AccessContext) {
    this.documents = new ClientDocuments(context.routing);
  }

  /** What we lack of the grant types and methods asked for is dropped, and the reply says what was granted. */
  async register(body: string): Promise<object> {
    const { state, clock, settings } = this.context;
    const asked = parseJson(body);
    if (!Value.Check(Registration, asked)) {
      throw new OAuthError('invalid_request', `Send JSON with redirect_uris, a list of 1 to ${MAX_CALLBACKS} URIs.`);
    }
    const refused = asked.redirect_uris.find((uri) => !isAllowedCallback(uri, settings.allowCallback));
    if (refused !== undefined) {
      const description = `The callback ${quote(refused)} is not allowed. The operator can add it with --allow-callback.`;
      throw new OAuthError('invalid_redirect_uri', description);
    }
    const method = SECRET_METHODS.find((name) => name === asked.token_endpoint_auth_method);
    const secret = method && newSecret();
    const client = { id: crypto.randomUUID(), name: cleanText(asked.client_name ?? '', 100) || 'Unnamed client' };
    await state.clients.add({
      ...client,
      redirectUris: asked.redirect_uris.join('\n'),
      secretHash: secret ? sha256(secret) : null,
      expiresAt: clock() + REGISTRATION_LIFE,
    });
    return {
      client_id: client.id,
      client_id_issued_at: Math.floor(clock() / SECOND),
      client_name: client.name,
      ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
      redirect_uris: asked.redirect_uris,
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: method ?? 'none',
      scope: 'mcp',
    };
  }

  async find(id: string): Promise<Client> {
    if (id.startsWith('https://')) return this.documents.client(id);
    const { state, clock } = this.context;
    const stored = await state.clients.use(id, clock(), clock() + REGISTRATION_LIFE);
    if (stored) return { ...stored, redirectUris: stored.redirectUris.split('\n') };
    throw new OAuthError(
      'invalid_client',
      'The client is unknown or has expired. Remove this server from it, and add it again.',
    );
  }
}
