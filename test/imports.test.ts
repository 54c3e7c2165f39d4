import { expect, test } from 'bun:test';
import { dirname, join, relative } from 'node:path';

const SOURCE = join(import.meta.dir, '../src');

const BASE = ['core', 'lib'];
const SERVICES = ['access', 'store', 'outbound', ...BASE];
const EDGE = ['http', 'call', 'collect', ...SERVICES];

/** What each folder of `src` may import besides itself. The files at the top, and `cli`, do the wiring. */
const MAY_IMPORT: Record<string, string[]> = {
  lib: [],
  core: ['lib'],
  browser: BASE,
  providers: BASE,
  domains: ['providers', ...BASE],
  store: BASE,
  outbound: ['store', ...BASE],
  access: ['store', 'outbound', ...BASE],
  call: SERVICES,
  collect: SERVICES,
  repair: ['collect', 'providers', ...SERVICES],
  search: ['collect', ...SERVICES],
  manual: ['store', ...BASE],
  http: SERVICES,
  mcp: EDGE,
  rest: EDGE,
  oauth: EDGE,
  console: ['repair', ...EDGE],
  diagnosis: ['search', 'repair', ...EDGE],
};

test('imports run one way', async () => {
  const paths = await Array.fromAsync(new Bun.Glob('*/**/*.{ts,tsx}').scan(SOURCE));
  expect(paths.length).toBeGreaterThan(100);
  const wrong: string[] = [];
  for (const path of paths.filter((candidate) => !candidate.startsWith('cli/'))) {
    const [folder = ''] = path.split('/');
    const text = await Bun.file(join(SOURCE, path)).text();
    for (const [, specifier = ''] of text.matchAll(/(?:from |import\()'(\.[^']*\.tsx?)'/g)) {
      const [target = ''] = relative(SOURCE, join(SOURCE, dirname(path), specifier)).split('/');
      if (target !== folder && !MAY_IMPORT[folder]?.includes(target)) wrong.push(`${path} imports ${specifier}`);
    }
  }
  expect(wrong).toEqual([]);
});

// A fresh clone installs with --omit=dev, and the tests do not.
test('the lock file marks no dependency of the program as one for development', async () => {
  const { packages } = await Bun.file(join(SOURCE, '../package-lock.json')).json();
  const names = Object.keys(packages[''].dependencies);
  expect(names).toContain('bun');
  expect(names.filter((name) => packages[`node_modules/${name}`].dev)).toEqual([]);
});
