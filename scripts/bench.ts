// Usage: npm run bench [NAME...]. Runs the benchmarks in scripts/bench/, all of them by default, on a fresh build.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';

const folder = join(import.meta.dir, 'bench');
const known = readdirSync(folder).flatMap((file) => file.match(/^(.+)\.ts$/)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : known.toSorted();
const unknown = names.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${known.join(', ')}.`);

await Bun.$`${process.execPath} ${join(import.meta.dir, '../build.ts')}`.quiet();
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Bun ${Bun.version}`);
for (const name of names) {
  console.log(`\n## ${name}`);
  await Bun.$`${process.execPath} ${join(folder, `${name}.ts`)}`;
}
