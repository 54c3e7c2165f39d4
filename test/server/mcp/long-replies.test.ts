import { expect, test } from 'bun:test';
import { connect } from 'node:net';
import { nextTurn } from '../../../src/lib/time/pacing.ts';
import { jsonResponse } from '../../../src/server/http/request-context.ts';
import { testServer } from '../../support/server.ts';

const ROW = 'Київ 東京 🌍 ';

test('a long reply in pieces arrives whole and with its length, even at a client that reads late', async () => {
  const long = ROW.repeat(400_000);
  using server = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    async fetch({ url }) {
      await nextTurn();
      return jsonResponse([url.slice(-1), Buffer.from(long), long, '.']);
    },
  });
  const late = connect(Number(server.port), '127.0.0.1').pause();
  late.write('GET /a HTTP/1.0\r\n\r\n');
  const prompt = await fetch(`${server.url}b`);
  expect(prompt.headers.get('content-length')).toBe(String(2 * Buffer.byteLength(long) + 2));
  expect((await prompt.text()) === `b${long}${long}.`).toBe(true);
  const [, body] = Buffer.concat(await late.toArray())
    .toString()
    .split('\r\n\r\n');
  expect(body === `a${long}${long}.`).toBe(true);
});

test('short replies that are made together keep their own bodies and headers', async () => {
  const replies = ['a', 'b'].map((name) => jsonResponse([name, Buffer.from(ROW), ROW], 200, { [`x-${name}`]: name }));
  expect(await Promise.all(replies.map((reply) => reply.text()))).toEqual([`a${ROW}${ROW}`, `b${ROW}${ROW}`]);
  expect(replies.map(({ headers }) => [headers.get('x-a'), headers.get('x-b')])).toEqual([
    ['a', null],
    [null, 'b'],
  ]);
});

test.each(['a', 'é', '東', '🌍'])(
  'a reply of %s arrives whole on either side of the size for a stream',
  async (letter) => {
    const count = 15_000 / Buffer.byteLength(letter);
    for (const start of ['', 'x', 'xx', 'xxx'])
      for (let more = -4; more <= 4; more++) {
        const text = letter.repeat(count + more);
        for (const pieces of [[start + text], [start, text], [Buffer.from(text), start], [text, Buffer.from(start)]])
          expect((await jsonResponse(pieces).text()) === pieces.join('')).toBe(true);
      }
  },
);

test.each(['/.well-known/mcp/server-card.json', '/api/memory/v1/get-changes?limit=100&since=2020-01-01'])(
  'HEAD %s gives the status and length of the long reply to GET',
  async (path) => {
    const server = await testServer();
    const [got, head] = [await server.request(path), await server.request(path, { method: 'HEAD' })];
    expect(got.text.length).toBeGreaterThan(5000);
    expect([head.status, head.text, head.headers.get('etag')]).toEqual([200, '', got.headers.get('etag')]);
    expect(head.headers.get('content-length')).toBe(String(Buffer.byteLength(got.text)));
  },
);

test('a repeated call gets the same answer under its own id, in the form of its own protocol', async () => {
  const server = await testServer();
  const call = { name: 'get_natural_disasters', arguments: { limit: 2 } };
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const headers = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': call.name };
  const { result } = (await server.rpc('tools/call', call)).body;
  expect(result.structuredContent.data.earthquakes.earthquakes).toHaveLength(2);
  for (const id of [1, ROW]) {
    const message = { jsonrpc: '2.0', id, method: 'tools/call' };
    const stateless = await server.post({ ...message, params: { ...call, _meta } }, { headers });
    expect(stateless.body).toMatchObject({ id, result: { ...result, resultType: 'complete' } });
    expect((await server.post({ ...message, params: call })).body).toEqual({ jsonrpc: '2.0', id, result });
  }
});
