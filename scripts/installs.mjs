// Installs the package globally, outside the checkout, from `npm pack` and from a git URL (so from the last commit),
// and gives each command to the smoke test. Usage: node scripts/installs.mjs
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'worldmonitor-installs-'));
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

try {
  const tarball = join(folder, run('npm', 'pack', root, '--loglevel=error'));
  const repository = `git+${pathToFileURL(root.slice(0, -1))}#${run('git', '-C', root, 'rev-parse', 'HEAD')}`;
  // One of the two skips install scripts, as some users' npm does.
  for (const [name, source] of Object.entries({ pack: [tarball, '--ignore-scripts'], git: [repository] })) {
    const prefix = join(folder, name);
    run('npm', 'install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', '--loglevel=error', ...source);
    const smoke = join(root, 'scripts/smoke.mjs');
    console.log(`${name}: ${run(process.execPath, smoke, join(prefix, 'bin/worldmonitor'), '--installed')}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
