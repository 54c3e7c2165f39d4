import { expect, test } from 'bun:test';
import { chmodSync, closeSync, fstatSync, mkdirSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onCleanUp } from '../support/clean-up.ts';
import { MAIN, startProgram, until } from '../support/commands.ts';
import { emptyDataDir, tempPath } from '../support/folders.ts';

const caddy = process.env.CADDY ?? Bun.which('caddy');
if (!caddy) console.warn('The test of the Caddyfile is skipped: put caddy on PATH, or name it in CADDY.');

test('the databases are closed to other users, in a folder that is not and after an older release', () => {
  const path = join(tempPath(), 'data');
  mkdirSync(path, { recursive: true, mode: 0o755 });
  const databases = (): string[] => readdirSync(path).filter((name) => name.includes('.db'));
  const open = (): string[] => databases().filter((name) => statSync(join(path, name)).mode & 0o007);
  emptyDataDir(path);
  expect([databases().includes('state.db-wal'), open()]).toEqual([true, []]);
  for (const name of databases()) chmodSync(join(path, name), 0o644);
  emptyDataDir(path);
  expect(open()).toEqual([]);
});

test("the first start writes no key or link to systemd's journal, but does to any other output", async () => {
  const [data, journal] = [tempPath(), join(tempPath(), 'journal')];
  const stdout = openSync(journal, 'w');
  const { dev, ino } = fstatSync(stdout, { bigint: true });
  const env = { HOME: tempPath(), JOURNAL_STREAM: `${dev}:${ino}` };
  const command = [process.execPath, MAIN, 'serve', '--offline', '--port', '0', '--data', data];
  const service = Bun.spawn(command, { env, stdout, stderr: 'ignore' });
  onCleanUp(() => service.kill());
  const printed = await until(() => Bun.file(journal).text());
  expect(printed).toContain('users add EMAIL --admin');
  expect(printed).not.toMatch(/wm_|link=/);
  service.kill();
  await service.exited;
  closeSync(stdout);

  const inTerminal = await startProgram(data, ['serve'], { env });
  expect(inTerminal.printed()).toMatch(/wm_\w{40}.*link=/s);
  await inTerminal.stop();
});

test.skipIf(!caddy)('while the server is down, Caddy logs no key, link or question', async () => {
  const home = tempPath();
  const [unix, config, log] = ['caddy.sock', 'Caddyfile', 'log'].map((name) => join(home, name));
  const shipped = await Bun.file(join(import.meta.dir, '../../deploy/Caddyfile')).text();
  await Bun.write(
    config,
    shipped
      .replace(/^\{$/m, '{\nadmin off\nauto_https off')
      .replace('monitor.example.org {', `http:// {\nbind unix/${unix}`)
      .replace('127.0.0.1:8940', `unix/${home}/absent.sock`),
  );
  const proxy = Bun.spawn([caddy ?? '', 'run', '--config', config], { env: { HOME: home }, stderr: Bun.file(log) });
  onCleanUp(() => proxy.kill());
  const headers = { 'x-api-key': 'hidden', 'x-worldmonitor-key': 'hidden', referer: 'http://localhost/?link=hidden' };
  const reply = await until(() => fetch('http://localhost/password?link=hidden', { unix, headers }).catch(() => null));
  expect(reply.status).toBe(502);
  await until(async () => (await Bun.file(log).text()).includes('"status":502'));
  expect(await Bun.file(log).text()).not.toContain('hidden');
});
