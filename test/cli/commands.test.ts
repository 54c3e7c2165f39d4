import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { catalogue } from '../../src/app/catalogue.ts';
import { runProgram, startProgram, until } from '../support/commands.ts';
import { tempPath } from '../support/folders.ts';
import { standIn } from '../support/stand-in.ts';

const QUAKES = join(import.meta.dir, '../../seeds/usgs-earthquakes/day-3/4.5_week.geojson');

test('ingest stores a file as of a time, and a wrong file changes nothing', async () => {
  const data = tempPath();
  const ingest = (...args: string[]) => runProgram(data, ['ingest', 'usgs-earthquakes', ...args]);
  expect(await ingest(QUAKES)).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
  expect(await ingest(QUAKES, '--force', '--at', '2026-09-17 12:00')).toMatchObject({
    code: 0,
    stdout: 'usgs-earthquakes: published, 15 rows.',
  });
  expect(await ingest(import.meta.path)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('commands.test.ts: it is not whole, valid JSON'),
  });

  const { stdout } = await runProgram(data, [
    'call',
    'get_natural_disasters',
    '--dataset',
    'earthquakes',
    '--min-magnitude=6',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    cached_at: '2026-09-17T12:00:00.000Z',
    stale: true,
    data: { earthquakes: { earthquakes: [{ magnitude: 6.1 }, { magnitude: 6.8 }] } },
  });
});

test.each([
  [['call', 'get_natural_disaster'], 2, 'Did you mean "get_natural_disasters"?'],
  [['call', 'get_natural_disasters', '--limt', '1'], 2, 'Did you mean "limit"?'],
  [['call', 'get_natural_disasters'], 1, 'No data is available'],
  [['collect', 'gdac'], 2, 'Did you mean "gdacs"?'],
  [['collect', 'gdacs'], 1, 'offline'],
  [['ingest', 'gdacs', 'absent.xml'], 1, 'There is no file absent.xml'],
  [['serve', '--port', '99999'], 2, 'Give a port'],
  [['plans', 'set', 'pro', '--daily', 'lots'], 2, 'whole number'],
  [['keys', 'revoke', 'wm_00000000'], 1, 'keys list'],
])('%j exits %d with one line that names the fix', async (args, code, message) => {
  const finished = await runProgram(tempPath(), args);
  expect(finished).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(finished.stderr).not.toContain('\n');
});

test('a taken port and an unusable folder are named', async () => {
  const { port } = new URL(standIn(() => new Response()).url);
  expect(await runProgram(tempPath(), ['serve', '--port', port])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('the port is in use'),
  });
  expect(await runProgram(join(import.meta.path, 'below-a-file'), ['serve'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Name a writable folder'),
  });
});

test('serve prints a key once, sees what commands change, and stops cleanly', async () => {
  const data = tempPath();
  const server = await startProgram(data, ['serve']);
  const key = await until(() => server.printed().match(/wm_[0-9a-f]{40}/)?.[0]);
  const ping = () =>
    fetch(`${server.url}/mcp`, {
      method: 'POST',
      headers: { 'x-api-key': key },
      body: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
    });
  expect((await ping()).status).toBe(200);
  await runProgram(data, ['keys', 'revoke', key]);
  await until(async () => (await ping()).status === 401);
  expect(await server.stop()).toBe(0);

  const again = await startProgram(data, ['serve']);
  await fetch(`${again.url}/healthz`);
  await again.stop();
  expect(again.printed()).not.toContain('wm_');
});

test('--help groups the commands by job, with the list editors under one heading', async () => {
  const groups = (await runProgram(tempPath(), ['--help'])).stdout.split('\n\n');
  const commandsUnder = (heading: string): string[] =>
    groups.find((group) => group.startsWith(heading))?.match(/(?<=^ {2})[a-z-]+/gm) ?? [];
  expect(commandsUnder('Edit the lists')).toEqual(catalogue.lists.map(({ name }) => name));
  expect(commandsUnder('Serve:')).toContain('demo');
  expect(commandsUnder('Commands:')).toEqual([]);
});

test.each([
  [['collect', 'earthquake-feed', '--mirror', 'http://127.0.0.1:1'], 'usgs-earthquakes'],
  [['sources', 'reply', 'sanctions-of-the-un'], 'sanctions'],
  [['collect', '--enable', 'yahooquotes'], 'yahoo-finance'],
])('%j names the nearest few, and not all', async (args, nearest) => {
  const { stderr } = await runProgram(tempPath(), args);
  expect(stderr).toContain(nearest);
  expect(stderr.length).toBeLessThan(200);
});
