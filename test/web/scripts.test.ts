import { expect, test } from 'bun:test';
import pino from 'pino';
import { bundleScript, type ScriptName } from '../../src/server/http/pages/scripts.ts';

test('a script that cannot be bundled is logged with the cause', async () => {
  const lines: string[] = [];
  const log = pino({}, { write: (line) => lines.push(line) });
  await bundleScript('missing' as ScriptName).catch((err: unknown) => log.error({ err }));
  expect(lines.join()).toMatch(/Could not resolve.*missing\.tsx/);
});
