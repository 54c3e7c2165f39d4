import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { Client as ClientV2, StreamableHTTPClientTransport as TransportV2 } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { catalogue } from '../../../src/app/catalogue.ts';
import { demoDataDir, tempPath } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';

const server = await testServer({ dataDir: await demoDataDir() });
const url = new URL(`${server.url}/mcp`);
const requestInit = { headers: { 'x-worldmonitor-key': server.key } };
const identity = { name: 'test', version: '1' };

const CLIENTS = {
  'SDK 1': () => [new Client(identity), new StreamableHTTPClientTransport(url, { requestInit })],
  'SDK 2': () => [new ClientV2(identity), new TransportV2(url, { requestInit })],
  'SDK 2 on 2026-07-28': () => [
    new ClientV2(identity, { versionNegotiation: { mode: 'auto' } }),
    new TransportV2(url, { requestInit }),
  ],
} as Record<string, () => [Client, StreamableHTTPClientTransport]>;

const SHAPINGS = [
  {},
  { jmespath: '{a: dataStatus}' },
  { jmespath: 'keys(@)' },
  { jmespath: 'length(@)' },
  { jmespath: '`null`' },
  { jmespath: '[' },
];

// The clients check each result against the tool's output schema, and throw if it does not fit.
test.each(Object.entries(CLIENTS))(
  '%s accepts every form of answer from every tool that reads data',
  async (_, create) => {
    const [client, transport] = create();
    await client.connect(transport);
    const { tools } = await client.listTools();
    const readers = tools
      .flatMap(({ name }) => catalogue.tools.get(name) ?? [])
      .filter(({ reads, annotations }) => reads.length > 0 && annotations?.readOnlyHint !== false);
    expect(readers.length).toBeGreaterThan(2);
    for (const { name, example, enveloped } of readers) {
      for (const shaping of enveloped ? [...SHAPINGS, { summary: true }] : SHAPINGS) {
        const { isError, structuredContent } = await client.callTool({ name, arguments: { ...example, ...shaping } });
        expect({ name, isError, structuredContent }).toMatchObject({ name, isError: undefined, structuredContent: {} });
      }
    }
    await client.close();
  },
);

test('input schemas are plain enough for every client', async () => {
  const faultsIn = (schema: Record<string, unknown>, path: string): string[] => [
    ...(typeof schema.type === 'string' ? [] : [`${path} has no single type`]),
    ...['$ref', 'anyOf', 'oneOf', 'allOf'].filter((word) => word in schema).map((word) => `${path} has ${word}`),
    ...(schema.type === 'array' ? faultsIn(Object(schema.items), `${path}[]`) : []),
    ...Object.entries(Object(schema.properties)).flatMap(([name, inner]) => faultsIn(Object(inner), `${path}.${name}`)),
  ];
  const { tools } = (await server.rpc('tools/list')).body.result;
  expect(tools.length).toBeGreaterThan(2);
  expect(
    tools.flatMap(({ name, inputSchema }: { name: string; inputSchema: Record<string, unknown> }) =>
      faultsIn(inputSchema, name),
    ),
  ).toEqual([]);
});

const CONFORMANCE = join(import.meta.dir, '../../../node_modules/@modelcontextprotocol/conformance/dist/index.js');

// The other scenarios need tools and prompts that only the suite's own example server has.
test.each([
  'server-initialize',
  'ping',
  'logging-set-level',
  'tools-list',
  'resources-list',
  'prompts-list',
  'dns-rebinding-protection',
])('the conformance scenario %s passes', async (scenario) => {
  const run = Bun.spawn([process.execPath, '--bun', CONFORMANCE, 'server', '--url', url.href, '--scenario', scenario], {
    cwd: tempPath(),
    stderr: 'pipe',
  });
  expect(await run.stdout.text()).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
