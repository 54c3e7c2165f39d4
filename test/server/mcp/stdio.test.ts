import { expect, test } from 'bun:test';
import { Client as ClientV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as TransportV2 } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { catalogue } from '../../../src/app/catalogue.ts';
import { whileLeader } from '../../../src/app/jobs/job.ts';
import { SILENT } from '../../../src/core/ports/log.ts';
import { usgsEarthquakes } from '../../../src/domains/hazards/datasets/usgs-earthquakes.ts';
import { seedDocuments } from '../../../src/outbound/downloads/seeds.ts';
import type { Json } from '../../support/calls.ts';
import { MAIN, runProgram, until } from '../../support/commands.ts';
import { tempPath } from '../../support/folders.ts';
import { withQuakes } from '../../support/quakes.ts';
import { standIn } from '../../support/stand-in.ts';

const identity = { name: 'test', version: '1' };
const QUAKES = { name: 'get_natural_disasters', arguments: { dataset: ['earthquakes'], min_magnitude: 6.5 } };
const magnitudesIn = ({ structuredContent }: Json): number[] =>
  structuredContent.data.earthquakes.earthquakes.map(({ magnitude }: Json) => magnitude);

test('the set-up that `connect` prints works as it stands, in 2026-07-28 too', async () => {
  const { stdout } = await runProgram((await withQuakes([3])).path, ['connect', 'claude', '--json']);
  const { remote, local } = JSON.parse(stdout);
  expect(remote.text).toContain('needs a public https address');
  const client = new ClientV2(identity, { versionNegotiation: { mode: 'auto' } });
  await client.connect(
    new TransportV2({ ...JSON.parse(local.code).mcpServers.worldmonitor, env: { WM_OFFLINE: 'true' } }),
  );
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect(magnitudesIn(await client.callTool(QUAKES))).toEqual([6.8]);
  await client.close();
});

test('it collects in the background', async () => {
  const provider = standIn(() => new Response(seedDocuments(usgsEarthquakes, 3)[0]?.bytes));
  const others = catalogue.providers.filter((other) => other !== usgsEarthquakes.provider).map(({ id }) => id);
  const args = [
    MAIN,
    'stdio',
    '--data',
    (await withQuakes([1])).path,
    '--mirror',
    provider.url,
    '--disable',
    others.join(),
  ];
  const client = new Client(identity);
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  // The embedding model is asked for as well, and may be first.
  const request = await until(() => provider.requests.find(({ url }) => !url.includes('/huggingface.co/')));
  expect(new URL(request.url).pathname).toStartWith('/earthquake.usgs.gov/');
  await client.close();
});

test('bad lines get errors, later ones are still answered, and the end of input ends it', async () => {
  const request = (id: number, method: string, params = {}): string =>
    JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const input = [
    '{',
    '',
    'x'.repeat(300_000),
    '{"jsonrpc":"2.0","method":"notifications/initialized"}',
    request(1, 'nothing'),
    request(2, 'ping'),
  ];
  const { code, stdout } = await runProgram(tempPath(), ['stdio'], { input: input.join('\r\n') });
  const replies = stdout.split('\n').map((line) => JSON.parse(line));
  expect([code, replies.map(({ id, error }) => `${id} ${error?.code}`).sort()]).toEqual([
    0,
    ['1 -32601', '2 undefined', 'null -32600', 'null -32700'],
  ]);
});

test('one process does the background work: a server before a standby, and the next when it ends', async () => {
  const path = tempPath();
  const working = new Set<string>();
  let most = 0;
  const start = (name: string, role: 'server' | 'standby') =>
    whileLeader(
      path,
      role,
      SILENT,
      () => {
        most = Math.max(most, working.add(name).size);
        return [{ stop: async () => void working.delete(name) }];
      },
      25,
    );
  const standbys = [start('standby', 'standby'), start('second standby', 'standby')];
  expect([...working]).toEqual(['standby']);
  const server = start('server', 'server');
  await until(() => working.has('server'));
  await server.stop();
  await until(() => working.size > 0);
  await Promise.all(standbys.map((standby) => standby.stop()));
  expect([most, working.size]).toEqual([1, 0]);
});
