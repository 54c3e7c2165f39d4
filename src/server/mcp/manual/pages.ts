import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const ROOT = Bun.isStandaloneExecutable ? import.meta.dir : join(import.meta.dir, '../../../..');

export interface Page {
  /** As in the repository: `README.md`, `docs/data/news.md`. */
  readonly path: string;
  readonly title: string;
  readonly text: string;
}

export interface Section {
  readonly path: string;
  /** The page's title, then the section's. */
  readonly heading: string;
  readonly text: string;
}

/** The manual that was built into this program. */
export function manualPages(): Page[] {
  const names = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).toSorted();
  const paths = names.filter((name) => name.endsWith('.md')).map((name) => `docs/${name.replaceAll(sep, '/')}`);
  return ['README.md', ...paths].map((path) => {
    const text = readFileSync(join(ROOT, path), 'utf8');
    return { path, title: text.match(/^# (.+)$/m)?.[1] ?? path, text };
  });
}

/** Cut at headings of the second level and below. The first level is left alone, as a shell comment looks the same. */
export function sectionsOf({ path, title, text }: Page): Section[] {
  return text.split(/^(?=#{2,} )/m).map((part) => {
    const own = part.match(/^#{2,} (.+)/)?.[1];
    return { path, heading: own ? `${title}: ${own}` : title, text: part.trim() };
  });
}
