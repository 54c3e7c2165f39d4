import { expect, test } from 'bun:test';
import { existsSync, readFileSync } from 'node:fs';

const GROUP = '/proc/self/autogroup';
const hasGroups = existsSync(GROUP) && readFileSync(GROUP, 'utf8').includes('nice');

const WORKER = `import { readFileSync } from 'node:fs';
  import { getPriority } from 'node:os';
  import { lowerPriority } from ${JSON.stringify(Bun.resolveSync('../../src/app/jobs/priority.ts', import.meta.dir))};
  await lowerPriority(19);
  console.log(getPriority(), readFileSync('${GROUP}', 'utf8').trim());`;

const reportOf = async (detached: boolean): Promise<string> =>
  (await Bun.spawn([process.execPath, '-e', WORKER], { detached, stdout: 'pipe' }).stdout.text()).trim();

test.if(hasGroups)("a worker with its own session lowers that session's share too", async () => {
  expect(await reportOf(true)).toMatch(/^19 .* nice 19$/);
});

test.if(hasGroups)("a worker in the server's session leaves its share alone", async () => {
  const before = readFileSync(GROUP, 'utf8').trim();
  expect(await reportOf(false)).toBe(`19 ${before}`);
});
