import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { catalogue } from '../../../src/app/catalogue.ts';
import { currentShape, type Stored } from '../../../src/core/dataset/stored.ts';
import { publishedInput } from '../../../src/core/operation/tool-listing.ts';
import { journalsIn } from '../../../src/engine/collect/journals.ts';
import { DeclaredRows } from '../../../src/engine/sources/declared-source.ts';

const FOLDER = join(import.meta.dir, '../../schemas');

/** Descriptions may be reworded freely. A field that is itself named `description` has a schema for its value. */
const withoutProse = (key: string, value: unknown): unknown =>
  key === 'description' && typeof value === 'string' ? undefined : value;

const published = [...catalogue.tools.values(), ...catalogue.routes].map((operation) => {
  const { kind, name, access, input, output } = operation;
  const traits = kind === 'route' ? { method: operation.method, path: operation.path } : { metered: operation.metered };
  return [`${kind}s/${name}`, { access, ...traits, input: publishedInput(input), output }] as const;
});
const textOf = (schema: unknown): string => `${JSON.stringify(schema, withoutProse, 1)}\n`;
const fileOf = (name: string): Bun.BunFile => Bun.file(join(FOLDER, `${name}.json`));

const stored: Stored[] = [
  ...catalogue.sources,
  { id: 'added-source', schema: DeclaredRows },
  ...journalsIn(catalogue).map(({ journal }) => journal),
];
const nameOf = ({ id }: Stored, shape: number): string => `stored/${id.replace('/', '.')}.${shape}`;

test.each(published)('%s has the schema in test/schemas (UPDATE_SCHEMAS=1 rewrites it)', async (name, schema) => {
  if (process.env.UPDATE_SCHEMAS) await fileOf(name).write(textOf(schema));
  expect(textOf(schema)).toBe(await fileOf(name).text());
});

// Users' folders hold data of every shape that was released, so these files are written once and never again.
test.each(stored.map((dataset) => [dataset.id, dataset] as const))(
  '%s stores the shape in test/schemas (to change it, add to its `upgrades`, and run with UPDATE_SCHEMAS=1)',
  async (_, dataset) => {
    const name = nameOf(dataset, currentShape(dataset));
    if (process.env.UPDATE_SCHEMAS && !(await fileOf(name).exists())) await fileOf(name).write(textOf(dataset.schema));
    expect(textOf(dataset.schema)).toBe(await fileOf(name).text());
  },
);

test('nothing that has a schema in test/schemas is gone', async () => {
  const files = await Array.fromAsync(new Bun.Glob('**/*.json').scan(FOLDER));
  const shapes = stored.flatMap((one) => Array.from({ length: currentShape(one) }, (_, at) => nameOf(one, at + 1)));
  const names = [...published.map(([name]) => name), ...shapes];
  expect(files.toSorted()).toEqual(names.map((name) => `${name}.json`).toSorted());
});
