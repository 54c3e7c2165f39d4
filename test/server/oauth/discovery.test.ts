import { expect, test } from 'bun:test';
import { addAccount } from '../../support/accounts.ts';
import { authorization, consent, register, token } from '../../support/oauth.ts';
import { PlainBrowser } from '../../support/plain-browser.ts';
import { testServer } from '../../support/server.ts';

const server = await testServer({ allowCallback: ['https://tools.example/cb/*'] });
const { email } = await addAccount(server, 'pro');
const ANONYMOUS = { as: null };

test.each(['initialize', 'server/discover'])('anonymous %s is challenged at the sign-in URL', async (method) => {
  const { status, headers } = await server.rpc(method, {}, { ...ANONYMOUS, path: '/mcp/signin' });
  const pointer = headers.get('www-authenticate')?.match(/^Bearer .*resource_metadata="(.*?)"/)?.[1] ?? '';
  expect([status, (await (await fetch(pointer)).json()).resource]).toEqual([401, `${server.url}/mcp/signin`]);
});

test.each(['', '/mcp', '/api/mcp', '/.well-known/mcp'])('the resource "%s" has a document of its own', async (path) => {
  const { body } = await server.request(`/.well-known/oauth-protected-resource${path}`, ANONYMOUS);
  expect(body).toMatchObject({
    resource: server.url + path,
    authorization_servers: [server.url],
    scopes_supported: ['mcp'],
  });
});

test('every URL is built on the public one, whatever the request says of its host', async () => {
  const publicUrl = 'https://intel.example';
  const proxied = await testServer({ publicUrl, hideIssSupport: true });
  const sending = { ...ANONYMOUS, headers: { 'x-forwarded-host': 'elsewhere.example', 'x-forwarded-proto': 'http' } };
  const { body, text } = await proxied.request('/.well-known/oauth-authorization-server', sending);
  expect(body).toMatchObject({ issuer: publicUrl, code_challenge_methods_supported: ['S256'] });
  expect(new Set(text.match(/https?:\/\/[^/"]+/g))).toEqual(new Set([publicUrl]));
  expect(body.authorization_response_iss_parameter_supported).toBeUndefined();
  expect(body.client_id_metadata_document_supported).toBeUndefined();
  expect((await proxied.request('/signin')).headers.get('set-cookie')).toMatch(/^__Host-wm_form=.*Secure.*HttpOnly/);
});

test.each(['/oauth/register', '/api/oauth/register', '/oauth/token', '/api/oauth/token', '/oauth/revoke'])(
  '%s takes a preflight, and never redirects',
  async (path) => {
    const { status, headers } = await server.request(path, { ...ANONYMOUS, method: 'OPTIONS' });
    expect([status, headers.get('access-control-allow-headers')]).toEqual([
      204,
      expect.stringContaining('Authorization'),
    ]);
    expect((await server.post('{', { ...ANONYMOUS, path })).body.error).toBe('invalid_request');
    expect((await server.request(path, ANONYMOUS)).status).toBe(405);
  },
);

test.each([
  [['https://claude.ai/api/mcp/auth_callback', 'https://claude.com/api/mcp/auth_callback']],
  [['http://localhost/callback', 'http://127.0.0.1/callback']],
  [
    [
      'cursor://anysphere.cursor-mcp/oauth/callback',
      'https://www.cursor.com/agents/mcp/oauth/callback',
      'http://localhost:8787/callback',
    ],
  ],
  [
    [
      'https://vscode.dev/redirect',
      'https://insiders.vscode.dev/redirect',
      'http://127.0.0.1/',
      'http://127.0.0.1:33418/',
    ],
  ],
  [['https://chatgpt.com/connector/oauth/Ab-1_x', 'https://chatgpt.com/connector_platform_oauth_redirect']],
  [['http://127.0.0.1:1455/callback/t0ken', 'https://oauth-redirect.googleusercontent.com/r/some-id']],
  [['https://tools.example/cb/one']],
])('%j can be registered', async (redirect_uris) => {
  expect(await register(server, { redirect_uris })).toMatchObject({ status: 201, body: { redirect_uris } });
});

test.each([
  'https://claude.ai.elsewhere.example/api/mcp/auth_callback',
  'https://claude.ai@elsewhere.example/api/mcp/auth_callback',
  'https://claude.ai/api/mcp/auth_callback/../../x',
  'https://claude.ai/api/mcp/auth_callback?next=x',
  'http://claude.ai/api/mcp/auth_callback',
  'https://chatgpt.com/connector/oauth/..',
  'https://chatgpt.com/connector/oauth/a/b',
  'http://localhost.elsewhere.example/',
  'http://localhost:80@elsewhere.example/',
  'http://localhost\\@elsewhere.example/',
  'http://localhost/a\nhttps://elsewhere.example/',
  'http://localhost/#x',
  'javascript://localhost/%0aalert(1)',
])('%j cannot', async (uri) => {
  expect((await register(server, { redirect_uris: [uri] })).body.error).toBe('invalid_redirect_uri');
});

test.each([
  ['http://localhost:58135/callback', 200],
  ['http://localhost:58135/other', 400],
  ['http://localhost:58135/callback?x', 400],
  ['http://127.0.0.1:58135/callback', 400],
])('only the port of a loopback callback may differ: %s gives %d', async (redirect_uri, status) => {
  const { client_id } = (await register(server, { redirect_uris: ['http://localhost/callback'] })).body;
  const { url } = await authorization(server, { client_id, redirect_uri });
  expect(await new PlainBrowser(server.url).open(url)).toMatchObject({ status, location: undefined });
});

test.each([
  [undefined, 'none'],
  ['none', 'none'],
  ['tls_client_auth', 'none'],
  ['client_secret_post', 'client_secret_post'],
  ['client_secret_basic', 'client_secret_basic'],
])('asking for %p gives %s, which works', async (asked, granted) => {
  const grant_types = ['authorization_code', 'urn:ietf:params:oauth:grant-type:jwt-bearer'];
  const { body } = await register(server, {
    token_endpoint_auth_method: asked,
    grant_types,
    application_type: 'native',
  });
  expect(body).toMatchObject({
    token_endpoint_auth_method: granted,
    grant_types: ['authorization_code', 'refresh_token'],
  });
  const { client_id, ...redemption } = await consent(server, email, {
    client_id: body.client_id,
    scope: 'mcp offline_access',
  });
  const redeem = (secret = ''): ReturnType<typeof token> =>
    granted === 'client_secret_basic'
      ? token(server, redemption, { authorization: `Basic ${btoa(`${client_id}:${secret}`)}` })
      : token(server, { ...redemption, client_id: body.client_id, client_secret: secret });
  if (granted !== 'none')
    expect(await redeem('wrong')).toMatchObject({ status: 401, body: { error: 'invalid_client' } });
  expect((await redeem(body.client_secret)).status).toBe(200);
});

test('each endpoint has its limit an address, with Retry-After', async () => {
  const limited = await testServer({ limited: true });
  for (const [path, method, limit] of [
    ['register', 'POST', 5],
    ['token', 'POST', 10],
    ['authorize', 'GET', 10],
  ] as const) {
    const replies = await Promise.all(
      Array.from({ length: limit + 1 }, (_, at) =>
        limited.request(`${at % 2 ? '/api' : ''}/oauth/${path}`, { as: null, method }),
      ),
    );
    expect(replies.filter(({ status, headers }) => status === 429 && headers.has('retry-after'))).toHaveLength(1);
  }
});
