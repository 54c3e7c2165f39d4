import { newSecret } from '../../src/lib/hash.ts';
import { PASSWORD } from './accounts.ts';
import type { Json } from './calls.ts';
import { PlainBrowser } from './plain-browser.ts';
import type { Received, Sending, TestServer } from './server.ts';

const CALLBACK = 'http://127.0.0.1:33418/callback';

type Fields = Record<string, string>;

export const bearer = ({ access_token }: Json): Sending => ({
  as: null,
  headers: { authorization: `Bearer ${access_token}` },
});

export const register = (server: TestServer, metadata: object = {}): Promise<Received> =>
  server.post(
    { client_name: 'Test client', redirect_uris: [CALLBACK], ...metadata },
    { as: null, path: '/oauth/register' },
  );

export const postForm = (server: TestServer, path: string, fields: Fields, headers?: Fields): Promise<Received> =>
  server.request(path, { as: null, method: 'POST', body: new URLSearchParams(fields), headers });

export const token = (server: TestServer, fields: Fields, headers?: Fields): Promise<Received> =>
  postForm(server, '/oauth/token', fields, headers);

export const refresh = (server: TestServer, { client_id, refresh_token }: Json): Promise<Received> =>
  token(server, { grant_type: 'refresh_token', client_id, refresh_token });

/** The URL of a consent page, and the fields that will redeem its code. A client is registered unless one is named. */
export async function authorization(server: TestServer, query: Fields = {}): Promise<{ url: string; proof: Fields }> {
  const redirect_uri = query.redirect_uri ?? CALLBACK;
  const client_id = query.client_id ?? (await register(server, { redirect_uris: [redirect_uri] })).body.client_id;
  const code_verifier = newSecret();
  const code_challenge = Bun.CryptoHasher.hash('sha256', code_verifier, 'base64url');
  const request = {
    response_type: 'code',
    client_id,
    redirect_uri,
    code_challenge,
    code_challenge_method: 'S256',
    ...query,
  };
  return {
    url: `${server.url}/oauth/authorize?${new URLSearchParams(request)}`,
    proof: { grant_type: 'authorization_code', client_id, redirect_uri, code_verifier },
  };
}

/** Consents as an account, or with the given fields, and gives all that the token endpoint needs. */
export async function consent(server: TestServer, who: string | Fields, query?: Fields): Promise<Fields> {
  const { url, proof } = await authorization(server, query);
  const fields = typeof who === 'string' ? { email: who, password: PASSWORD } : who;
  const { location, status } = await new PlainBrowser(server.url).fillIn(url, 'Allow', fields);
  const code = location?.searchParams.get('code');
  if (!code) throw new Error(`Consent gave HTTP ${status} and no code.`);
  return { ...proof, code };
}

/** The tokens of a new connection, with its `client_id`. */
export async function connect(server: TestServer, who: string | Fields, query?: Fields): Promise<Json> {
  const redemption = await consent(server, who, query);
  return { client_id: redemption.client_id, ...(await token(server, redemption)).body };
}

/** 200 if the access token works. */
export const statusWith = async (server: TestServer, tokens: Json): Promise<number> =>
  (await server.rpc('ping', {}, bearer(tokens))).status;
