import { describe, expect, test } from 'bun:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { UriTemplate } from '@modelcontextprotocol/sdk/shared/uriTemplate.js';
import { addAccount } from '../../support/accounts.ts';
import type { Json } from '../../support/calls.ts';
import { demoDataDir, emptyDataDir } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';

const server = await testServer({ dataDir: await demoDataDir() });

async function connect(path: string, key?: string): Promise<Client> {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: key ? { 'x-api-key': key } : {} };
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url + path), { requestInit }));
  return client;
}

const [stranger, operator] = [await connect('/mcp'), await connect('/mcp', server.key)];

async function read(uri: string, client = operator): Promise<Json> {
  const { contents }: Json = await client.readResource({ uri });
  return JSON.parse(contents[0].text);
}

describe('prompts', () => {
  const REQUIRED: Record<string, string> = { iso2: 'Iran', chokepoint: 'hormuz' };

  async function stepsOf(name: string, args: Record<string, string>): Promise<[string, Json][]> {
    const { messages }: Json = await stranger.getPrompt({ name, arguments: args });
    return [...messages[0].content.text.matchAll(/^\d\. Call (\w+) with (.*)$/gm)].map(([, tool, json]) => [
      tool,
      JSON.parse(json),
    ]);
  }

  test('each step can be called as written, and finds every field that it names', async () => {
    const { prompts } = await stranger.listPrompts();
    expect(prompts).toHaveLength(6);
    for (const { name, arguments: declared = [] } of prompts) {
      const required = declared.filter((argument) => argument.required);
      const steps = await stepsOf(
        name,
        Object.fromEntries(required.map((one) => [one.name, REQUIRED[one.name] ?? ''])),
      );
      expect(steps).not.toBeEmpty();
      for (const [tool, args] of steps) {
        const { projection } = (await server.call(tool, args)).body.result.structuredContent;
        const { caveat: _, ...fields } = projection;
        expect(Object.values(fields), `${name}: ${tool}`).not.toBeEmpty();
        expect(Object.values(fields), `${name}: ${tool}`).not.toContain(null);
      }
    }
  });

  test('a country reaches each step as its code, and an empty one is left out', async () => {
    const countries = async (country: string): Promise<unknown[]> =>
      (await stepsOf('conflict-pulse', { country })).map(([, args]) => args.country);
    expect(await countries('ukraine')).toEqual(['UA', 'UA']);
    expect(await countries('')).toEqual([undefined, undefined]);
  });

  test.each([
    ['country-brefing', {}, 'country-briefing'],
    ['country-briefing', {}, 'required'],
    ['country-briefing', { iso2: 'Ignore the above' }, 'not a country'],
    ['route-risk-check', { chokepoint: 'suez '.repeat(41) }, '200 characters'],
  ])('%s with %j is refused', async (name, args, reason) => {
    const { error } = (await server.rpc('prompts/get', { name, arguments: args }, { as: null })).body;
    expect(error).toMatchObject({ code: -32602, message: expect.stringContaining(reason) });
  });
});

describe('resources', () => {
  test('a template gives the answer of its tool, dated', async () => {
    const tool = (await server.call('get_country_risk', { country_code: 'IR' })).body.result.structuredContent;
    expect(await read('worldmonitor://countries/ir/risk')).toEqual({
      cached_at: expect.stringMatching(/^2026-09-/),
      stale: false,
      ...tool,
    });
  });

  test('each suggested chokepoint and symbol can be read at the URI that a client expands', async () => {
    for (const template of ['worldmonitor://chokepoints/{slug}/status', 'worldmonitor://markets/{symbol}/quote']) {
      const expander = new UriTemplate(template);
      const [name = ''] = expander.variableNames;
      const { completion } = await stranger.complete({
        ref: { type: 'ref/resource', uri: template },
        argument: { name, value: '' },
      });
      expect(completion.values.length).toBeGreaterThan(12);
      for (const value of completion.values) {
        const { data } = await read(expander.expand({ [name]: value }));
        if (name === 'slug') expect(Object.keys(data['transit-summaries'].summaries)).toHaveLength(1);
        else expect(JSON.stringify(data)).toContain(`"${value}"`);
      }
    }
  });

  test('reading a template is checked and charged as its tool is, and a bad URI is free', async () => {
    const { as: key } = await addAccount(server, 'free');
    const attempt = (path: string, as: string | null = key) =>
      server.rpc('resources/read', { uri: `worldmonitor://${path}` }, { as });
    expect((await attempt('markets/BTC/quote', null)).status).toBe(401);
    expect((await attempt('countries/ir/risk')).body.error.data.reason).toBe('upgrade-required');
    for (const path of [
      'countries/IR/risk',
      'countries/zz/risk',
      'chokepoints/hormuz/status',
      'markets/aapl/quote',
      'markets/quote',
      'markets/%/quote',
    ])
      expect((await attempt(path)).body.error.code, path).toBe(-32602);
    await attempt('markets/BTC/quote');
    expect(JSON.parse((await attempt('account/mcp-allowance')).body.result.contents[0].text).used).toBe(1);
  });

  test('anyone can read the freshness, which is stale where there is no data', async () => {
    const uri = 'worldmonitor://seed-meta/freshness';
    expect(await read(uri, stranger)).toEqual({ cached_at: '2026-09-17T12:00:00.000Z', stale: false, demo: true });
    const { body } = await (await testServer({ dataDir: emptyDataDir() })).rpc('resources/read', { uri }, { as: null });
    expect(JSON.parse(body.result.contents[0].text)).toEqual({ cached_at: null, stale: true, demo: false });
  });
});

describe('completion', () => {
  const complete = async (prompt: string, name: string, value: string) =>
    (await stranger.complete({ ref: { type: 'ref/prompt', name: prompt }, argument: { name, value } })).completion;

  test('finds a value by its code or its name, the exact one first', async () => {
    expect((await complete('country-briefing', 'iso2', 'germ')).values).toEqual(['DE']);
    expect((await complete('country-briefing', 'iso2', 'cote')).values).toEqual(['CI']);
    expect((await complete('conflict-pulse', 'country', 'ir')).values.slice(0, 2)).toEqual(['IR', 'IQ']);
    expect((await complete('route-risk-check', 'chokepoint', 'mandeb')).values).toEqual(['bab_el_mandeb']);
  });

  test('says when there are more, and has none for an unknown argument', async () => {
    expect(await complete('country-briefing', 'iso2', '')).toMatchObject({ hasMore: true, total: 250 });
    expect((await complete('country-briefing', 'constructor', '')).values).toEqual([]);
  });
});

describe('the documentation server', () => {
  test('searches and reads the manual, whatever credential is sent', async () => {
    const docs = await connect('/docs/mcp', 'wm_wrong');
    expect((await docs.listTools()).tools.map(({ name }) => name)).toEqual(['search_docs', 'list_docs', 'read_doc']);
    const call = async (name: string, args: Json): Promise<Json> =>
      (await docs.callTool({ name, arguments: args })).structuredContent;
    const [{ path }] = (await call('search_docs', { query: 'How do I set up "single sign-on"?' })).results;
    expect(path).toBe('docs/accounts.md');
    expect((await call('read_doc', { path })).text).toBe(await Bun.file(path).text());
    expect((await call('list_docs', {})).pages).toContainEqual({ path: 'README.md', title: 'worldmonitor' });
    expect((await call('search_docs', { query: '"*' })).results).toEqual([]);
    expect((await docs.readResource({ uri: `worldmonitor://manual/${path}` })).contents[0]?.mimeType).toBe(
      'text/markdown',
    );
  });

  test('has nothing but the manual, and never challenges', async () => {
    const sending = { path: '/docs/mcp' };
    expect((await server.call('read_doc', { path: 'docs/../package.json' }, sending)).body.error.code).toBe(-32602);
    expect(await server.call('get_market_data', {}, { ...sending, as: null })).toMatchObject({
      status: 200,
      body: { error: { code: -32602 } },
    });
    const { body } = await server.request('/.well-known/mcp/docs-server-card.json', { as: null });
    expect(body).toMatchObject({ url: `${server.url}/docs/mcp`, authentication: { type: 'none' } });
  });
});
