import { describe, expect, test } from 'bun:test';
import { emptyDataDir } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';

const server = await testServer({ allowOrigin: ['https://intranet.example'] });
const SSE = { accept: 'application/json, text/event-stream' };
const ping = { jsonrpc: '2.0', id: 7, method: 'ping' };

describe('the handshake', () => {
  test.each([
    ['2025-03-26', '2025-03-26'],
    ['2025-06-18', '2025-06-18'],
    ['2025-11-25', '2025-11-25'],
    ['1999-01-01', '2025-06-18'],
    [undefined, '2025-06-18'],
  ])('%s gets %s', async (protocolVersion, agreed) => {
    const { body, headers } = await server.rpc('initialize', { protocolVersion }, { as: null });
    expect([body.result.protocolVersion, headers.has('mcp-session-id')]).toEqual([agreed, true]);
    expect(body.result.instructions).toStartWith('THIS SERVER IS A DEMO');
  });

  test('a switch leaves only the oldest version', async () => {
    const old = await testServer({ dataDir: emptyDataDir(), oldestProtocolOnly: true });
    expect((await old.rpc('initialize', { protocolVersion: '2025-06-18' })).body.result.protocolVersion).toBe(
      '2025-03-26',
    );
    expect((await old.rpc('ping', {}, { headers: { 'mcp-protocol-version': '2026-07-28' } })).status).toBe(400);
  });
});

describe('the envelope', () => {
  test.each([
    ['', 200, -32700, null],
    ['{"jsonrpc"', 200, -32700, null],
    ['5', 200, -32600, null],
    [{ ...ping, id: {} }, 200, -32600, null],
    [{ ...ping, id: 'x'.repeat(257) }, 200, -32600, null],
    [{ ...ping, jsonrpc: '1.0' }, 200, -32600, 7],
    [{ ...ping, params: [] }, 200, -32600, 7],
    [{ ...ping, method: 'constructor' }, 200, -32601, 7],
    [{ ...ping, method: 'tools/call', params: { name: 'get_nothing' } }, 200, -32602, 7],
    [{ ...ping, params: { padding: 'x'.repeat(256 * 1024) } }, 413, -32600, null],
    [[], 200, -32600, null],
  ])(
    '%#: a bad message names its fault, under a request id that the log repeats',
    async (message, status, code, id) => {
      const reply = await server.post(message);
      expect([reply.status, reply.body.error.code, reply.body.id]).toEqual([status, code, id]);
      const requestId = reply.headers.get('x-request-id');
      expect(reply.body.error.data.requestId).toBe(requestId);
      expect(server.logged).toContainEqual(expect.objectContaining({ requestId, code }));
    },
  );

  test('a chunked body is capped too', async () => {
    const body = new Blob([' '.repeat(300_000)]).stream();
    expect((await server.request('/mcp', { method: 'POST', body })).status).toBe(413);
  });

  test('a notification gets 202 and no body', async () => {
    expect(await server.post({ jsonrpc: '2.0', method: 'notifications/cancelled' }, { as: null })).toMatchObject({
      status: 202,
      text: '',
    });
  });

  test('only 2025-03-26 has batches', async () => {
    const batch = [ping, { jsonrpc: '2.0', method: 'notifications/initialized' }, { ...ping, id: 8 }];
    expect((await server.post(batch)).body.map(({ id }: { id: number }) => id)).toEqual([7, 8]);
    expect((await server.post(batch, { headers: { 'mcp-protocol-version': '2025-06-18' } })).body.error.code).toBe(
      -32600,
    );
  });
});

describe('HTTP', () => {
  test('a stream is one event, and resuming after it gives an empty stream', async () => {
    const { text, headers } = await server.rpc('initialize', {}, { headers: SSE });
    const [, eventId = ''] = text.match(/^id: (\S+)\ndata: \{.*\}\n\n$/) ?? [];
    const resuming = { ...SSE, 'mcp-session-id': headers.get('mcp-session-id') ?? '', 'last-event-id': eventId };
    const statusOf = async (changes: object, as?: null) =>
      (await server.request('/mcp', { as, headers: { ...resuming, ...changes } })).status;
    expect(await statusOf({})).toBe(200);
    expect(await statusOf({}, null)).toBe(401);
    expect(await statusOf({ accept: 'application/json' })).toBe(406);
    expect(await statusOf({ 'mcp-session-id': 'another' })).toBe(404);
  });

  test('a reader gets the guide or the card, and a standalone stream 405', async () => {
    expect((await server.request('/mcp', { as: null })).text).toContain('`get_natural_disasters`');
    expect((await server.request('/.well-known/mcp/server-card.json', { as: null })).body.url).toBe(
      `${server.url}/mcp`,
    );
    expect((await server.request('/mcp', { headers: { accept: 'text/event-stream' } })).status).toBe(405);
    expect((await server.request('/mcp', { method: 'DELETE' })).status).toBe(405);
  });

  test.each([
    ['https://claude.ai', true],
    ['http://localhost:6274', true],
    ['https://intranet.example', true],
    ['https://claude.ai.elsewhere.example', false],
    ['null', false],
  ])('preflight and POST agree on the origin %s', async (origin, allowed) => {
    const preflight = await server.request('/mcp', { method: 'OPTIONS', as: null, headers: { origin } });
    const post = await server.post(ping, { headers: { origin } });
    expect([preflight.status, post.status]).toEqual(allowed ? [204, 200] : [403, 403]);
  });

  test('?tools= narrows the list', async () => {
    const listed = async (set: string) => (await server.rpc('tools/list', {}, { path: `/mcp?tools=${set}` })).body;
    const names = (await listed('hazards,meta')).result.tools.map(({ name }: { name: string }) => name);
    expect(names).toEqual(expect.arrayContaining(['get_natural_disasters', 'get_sources']));
    expect(names).not.toContain('get_sanctions_data');
    expect((await listed('hazard')).error.message).toContain('Did you mean "hazards"?');
  });
});

describe('2026-07-28', () => {
  function stateless(
    method: string,
    params: { name?: string; arguments?: object } = {},
    headers = {},
    version = '2026-07-28',
  ) {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': version,
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const routing = {
      'mcp-protocol-version': version,
      'mcp-method': method,
      ...(params.name && { 'mcp-name': params.name }),
    };
    return server.rpc(method, { ...params, _meta }, { headers: { ...routing, ...headers } });
  }

  test.each(['server/discover', 'tools/list', 'prompts/list', 'resources/list', 'resources/templates/list'])(
    '%s says how it may be cached',
    async (method) => {
      const { body, headers } = await stateless(method);
      expect(body.result).toMatchObject({
        resultType: 'complete',
        ttlMs: expect.any(Number),
        cacheScope: expect.any(String),
      });
      expect(headers.has('mcp-session-id')).toBe(false);
    },
  );

  test('errors follow the revision', async () => {
    const replies = await Promise.all([
      stateless('tools/list', {}, { 'mcp-method': 'ping' }),
      stateless('tools/list', {}, {}, '2027-01-01'),
      stateless('ping'),
      stateless('tools/call', { name: 'get_natural_disasters', arguments: { as_of: '2001-01-01' } }),
    ]);
    expect(replies.map(({ status, body }) => [status, body.error.code])).toEqual([
      [400, -32020],
      [400, -32022],
      [404, -32601],
      [200, -31003],
    ]);
  });
});

describe('results', () => {
  test('a bad argument is -32602 up to 2025-06-18, and a tool result after', async () => {
    const under = async (version: string) =>
      (await server.call('get_natural_disasters', { limt: 1 }, { headers: { 'mcp-protocol-version': version } })).body;
    expect((await under('2025-06-18')).error).toMatchObject({
      code: -32602,
      data: { violations: [{ field: 'limt' }] },
    });
    expect((await under('2025-11-25')).result).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('limit') }],
    });
  });

  test('a projection cannot drop the warning', async () => {
    const { result } = (
      await server.call('get_natural_disasters', { limit: 1, jmespath: 'length(data.earthquakes.earthquakes)' })
    ).body;
    expect(result.content[0].text).toBe('1');
    expect(result.content[1].text).toMatch(/demo data.*earthquakes was cut to 1 of 15/);
    expect(result.structuredContent).toEqual({ projection: 1, warning: result.content[1].text });
    expect(result._meta['worldmonitor/status'].origin).toBe('demo');
  });

  test('an answer over budget says how to ask for less', async () => {
    const { result } = (await server.call('get_natural_disasters', { jmespath: `[${Array(9).fill('@')}]` })).body;
    expect(result.structuredContent).toMatchObject({ _budget_exceeded: true, budget_bytes: 131_072 });
  });
});

describe('credentials', () => {
  test('a bad credential is refused even for discovery, and a key is never a bearer', async () => {
    for (const sending of [{ as: 'wm_wrong' }, { as: null, headers: { authorization: `Bearer ${server.key}` } }]) {
      const { status, headers } = await server.rpc('tools/list', {}, sending);
      expect([status, headers.get('www-authenticate')]).toEqual([401, expect.stringContaining('invalid_token')]);
    }
    expect((await server.call('describe_tool', {}, { as: null, headers: { 'x-api-key': server.key } })).status).toBe(
      200,
    );
    expect(JSON.stringify(server.logged)).not.toContain(server.key);
  });

  test('the 61st request of a minute is refused inside a 200, and the 11th anonymous get_sources with a 429', async () => {
    const limited = await testServer({ dataDir: emptyDataDir(), limited: true });
    const pings = await Promise.all(Array.from({ length: 61 }, () => limited.rpc('ping')));
    expect(pings.filter(({ body }) => body.error)).toMatchObject([
      { status: 200, body: { id: 7, error: { code: -32029 } } },
    ]);
    const forged = (at: number) => ({ as: null, headers: { 'x-forwarded-for': `192.0.2.${at}` } });
    const calls = await Promise.all(Array.from({ length: 11 }, (_, at) => limited.call('get_sources', {}, forged(at))));
    expect(calls.filter(({ status, headers }) => status === 429 && headers.has('retry-after'))).toHaveLength(1);
  });

  test('behind a configured proxy, the address is the last one that the proxy added', async () => {
    const proxied = await testServer({ dataDir: emptyDataDir(), trustProxy: ['127.0.0.0/8'] });
    await proxied.rpc('ping', {}, { headers: { 'x-forwarded-for': '192.0.2.1, 198.51.100.7' } });
    expect(proxied.logged.at(-1).address).toBe('198.51.100.7');
  });
});
