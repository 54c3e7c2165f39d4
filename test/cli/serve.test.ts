import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { catalogue } from '../../src/app/catalogue.ts';
import type { Json } from '../support/calls.ts';
import { startProgram, until } from '../support/commands.ts';
import { emptyDataDir, tempPath } from '../support/folders.ts';
import { playRecordings, RECORDED_PROVIDERS, SDN_COPIES } from '../support/recorded-providers.ts';
import { describeRecordings } from '../support/recordings.ts';
import { standIn } from '../support/stand-in.ts';

const INSPECTOR = join(import.meta.dir, '../../node_modules/.bin/mcp-inspector');

describeRecordings('serve --mirror', () => {
  test('fills an empty folder on its own schedule, and official clients get the recorded values', async () => {
    const dataDir = emptyDataDir();
    const others = catalogue.providers.map(({ id }) => id).filter((id) => !RECORDED_PROVIDERS.includes(id));
    const mirror = standIn(playRecordings).url;
    const server = await startProgram(dataDir.path, [
      'serve',
      '--mirror',
      mirror,
      '--enable',
      'kalshi',
      '--disable',
      others.join(),
    ]);
    const key = await until(() => server.printed().match(/wm_[0-9a-f]{40}/)?.[0]);
    const sources = catalogue.sources.filter(({ provider }) => RECORDED_PROVIDERS.includes(provider.id));
    await until(() =>
      sources.every(({ id }) => dataDir.data.snapshots.versionAt(id) ?? dataDir.data.sourceFailures.of(id)?.error),
    );

    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), {
        requestInit: { headers: { 'x-api-key': key } },
      }),
    );
    const call = async (name: string, args: Record<string, unknown>): Promise<Json> =>
      (await client.callTool({ name, arguments: args })).structuredContent;
    const disasters = await call('get_natural_disasters', { min_magnitude: 6.3 });
    expect(disasters).toMatchObject({ stale: true, dataStatus: { origin: 'live' } });
    expect(disasters.data.earthquakes.earthquakes[0]).toMatchObject({ magnitude: 6.3 });
    expect(disasters.data.fires.fireDetections[0].frp).toBe(74.45);
    expect(disasters.data.events.events.map(({ title }: Json) => title)).toContain('Tropical Storm Genevieve');
    expect((await call('get_sanctions_data', { country: 'Iran' })).data.pressure.sdnCount).toBe(599 * SDN_COPIES);
    await client.close();

    const inspector = Bun.spawn(
      [
        process.execPath,
        '--bun',
        INSPECTOR,
        '--cli',
        `${server.url}/mcp`,
        '--transport',
        'http',
        '--header',
        `X-API-Key: ${key}`,
        '--method',
        'tools/call',
        '--tool-name',
        'get_prediction_markets',
        '--tool-arg',
        'query=Kraken',
      ],
      { env: { HOME: tempPath(), PATH: process.env.PATH } },
    );
    expect(await inspector.stdout.text()).toContain('"yesPrice": 26.5');
    expect(await server.stop()).toBe(0);
  });
});
