import { expect, test } from 'bun:test';
import { join } from 'node:path';

// A fresh clone installs with --omit=dev, and the tests do not.
test('the lock file marks no dependency of the program as one for development', async () => {
  const { packages } = await Bun.file(join(import.meta.dir, '../package-lock.json')).json();
  const names = Object.keys(packages[''].dependencies);
  expect(names).toContain('bun');
  expect(names.filter((name) => packages[`node_modules/${name}`].dev)).toEqual([]);
});
