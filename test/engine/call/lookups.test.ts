import { expect, test } from 'bun:test';
import { Type } from '@sinclair/typebox';
import { buildCatalogue } from '../../../src/core/catalogue.ts';
import { soleDocument } from '../../../src/core/dataset/document.ts';
import { defineLookup } from '../../../src/core/dataset/lookup.ts';
import { rowsOf } from '../../../src/core/dataset/reading.ts';
import { NotCovered } from '../../../src/core/errors.ts';
import { defineTool } from '../../../src/core/operation/operation.ts';
import { readJson } from '../../../src/formats/documents.ts';
import { MINUTE } from '../../../src/lib/time/time.ts';
import { exampleProvider } from '../../support/example-source.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';
import { standIn } from '../../support/stand-in.ts';

const Numbers = Type.Array(Type.Number());
const numbers = defineLookup({
  id: 'example',
  provider: exampleProvider,
  schema: Numbers,
  keepFor: MINUTE,
  example: 'a',
  inDemo: 'any place',
  async fetch(place: string, { download }) {
    if (place === 'moon') throw new NotCovered('Example does not reach the moon.');
    return [await download({ name: 'numbers.json', url: `https://api.example/${place}` })];
  },
  parse: (documents) => ({ data: readJson(soleDocument(documents), Numbers), observedAt: undefined }),
  countRows: ({ length }) => length,
});

const ask = defineTool({
  name: 'ask',
  toolset: 'meta',
  title: 'Ask',
  description: '',
  access: 'free-account',
  input: { places: Type.Array(Type.String()) },
  output: Type.Object({ numbers: Numbers }),
  reads: [numbers],
  run: async ({ places }, context) => ({
    numbers: (await Promise.all(places.map((place) => context.lookUp(numbers, place)))).flatMap(rowsOf),
  }),
});

async function setUp(offline = false) {
  const provider = standIn(({ url }) =>
    url.endsWith('/down') ? new Response('', { status: 500 }) : Response.json([1]),
  );
  const catalogue = buildCatalogue([{ name: 'research', datasets: [], lookups: [numbers], tools: [ask], routes: [] }]);
  const server = await testServer({
    dataDir: emptyDataDir(),
    app: { catalogue, routing: { offline, mirror: provider.url } },
  });
  const answer = async (...places: string[]) => {
    const { result, error } = (await server.call('ask', { places })).body;
    return error ?? [result.structuredContent.numbers, result.structuredContent.dataStatus.datasets[0].state];
  };
  return { provider, server, answer };
}

test('equal questions share one request until the reply is old', async () => {
  const { provider, server, answer } = await setUp();
  expect(await Promise.all([answer('a'), answer('a')])).toEqual([
    [[1], 'ok'],
    [[1], 'ok'],
  ]);
  await answer('a');
  expect(provider.requests).toHaveLength(1);
  server.advance(MINUTE);
  await answer('a');
  expect(provider.requests).toHaveLength(2);
});

test('when the provider fails, the last reply is served as stale', async () => {
  const { provider, server, answer } = await setUp();
  await answer('a');
  server.advance(MINUTE);
  provider.respond = () => new Response('', { status: 500 });
  expect(await answer('a')).toEqual([[1], 'stale']);
});

test('failure, partial failure and "not covered" are three answers', async () => {
  const { answer } = await setUp();
  expect(await answer('down')).toMatchObject({ code: -32003, data: { failed_inputs: ['example'] } });
  expect(await answer('down', 'a')).toEqual([[1], 'partial']);
  expect(await answer('a', 'down')).toEqual([[1], 'partial']);
  expect(await answer('moon')).toEqual([[], 'not_covered']);
});

test('offline, the caller is told why', async () => {
  const { provider, answer } = await setUp(true);
  expect(await answer('a')).toMatchObject({ code: -32003, message: expect.stringContaining('offline') });
  expect(provider.requests).toEqual([]);
});
