// Runs Bun on a machine that has only Node and npm: installs the locked dependencies, Bun among them, if any is missing.
// Usage: node scripts/with-bun.mjs [--dev] BUN_ARGUMENTS...
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runBun } from '../bin/bun.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const modules = join(root, 'node_modules');
const needsDev = process.argv[2] === '--dev';
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function isInstalled([name, wanted]) {
  // An alias is `npm:NAME@VERSION`.
  const version = wanted.split('@').at(-1);
  return existsSync(join(modules, name, 'package.json')) && manifestOf(join(modules, name)).version === version;
}

const { dependencies, devDependencies } = manifestOf(root);
if (!Object.entries({ ...dependencies, ...(needsDev && devDependencies) }).every(isInstalled)) {
  console.error('Installing dependencies...');
  const command = `npm ci --no-audit --no-fund --loglevel=error ${needsDev ? '--include=dev' : '--omit=dev'}`;
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

runBun(process.argv.slice(needsDev ? 3 : 2), root);
