import { expect, test } from 'bun:test';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { manualPages } from '../../../src/server/mcp/manual/pages.ts';

const pages = manualPages();

test('each link within the manual leads to a file, and to a heading in it', () => {
  const anchorsIn = (path: string): string[] =>
    (pages.find((page) => page.path === path)?.text.match(/^#+ .+/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      const isSound =
        existsSync(join(import.meta.dir, '../../..', target)) && (!anchor || anchorsIn(target).includes(anchor));
      return isSound ? [] : [`${path}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
