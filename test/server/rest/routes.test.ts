import { expect, test } from 'bun:test';
import Ajv from 'ajv';
import { catalogue } from '../../../src/app/catalogue.ts';
import { readArguments } from '../../../src/engine/call/arguments.ts';
import { DAY } from '../../../src/lib/time/time.ts';
import type { Json } from '../../support/calls.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';

const server = await testServer();
const QUAKES = '/api/seismology/v1/list-earthquakes';
const FIRES = '/api/wildfire/v1/list-fire-detections';

test('a public route needs no key, and the others do', async () => {
  expect((await server.request(`${QUAKES}?min_magnitude=6`, { as: null })).body.earthquakes).toHaveLength(2);
  expect((await server.request(FIRES, { as: null })).status).toBe(401);
});

test('paging gives every row once', async () => {
  const ids: string[] = [];
  let cursor = '';
  do {
    const { body } = await server.request(`${QUAKES}?page_size=4&cursor=${cursor}`);
    ids.push(...body.earthquakes.map(({ id }: { id: string }) => id));
    cursor = body.pagination.nextCursor;
  } while (cursor);
  expect([ids.length, new Set(ids).size]).toEqual([15, 15]);
});

test('bad requests name their fault', async () => {
  expect(await server.request(`${QUAKES}?page_size=many`)).toMatchObject({
    status: 400,
    body: { violations: [{ field: 'page_size' }] },
  });
  expect(await server.request(`${QUAKES}?jmespath=[`)).toMatchObject({
    status: 400,
    body: { _jmespath_error: expect.any(String) },
  });
  expect((await server.request(`${FIRES}?sw_lat=50&ne_lat=10`)).status).toBe(400);
  expect((await server.post('[', { path: QUAKES })).body.error).toBe('invalid_body');
  expect((await server.post(' '.repeat(300_000), { path: QUAKES })).status).toBe(413);
  expect((await server.request(QUAKES, { method: 'PUT' })).status).toBe(405);
  expect((await server.request('/api/nothing')).status).toBe(404);
});

test('a projection keeps the warning, in a header', async () => {
  const { text, headers } = await server.request(`${QUAKES}?jmespath=length(earthquakes)`);
  expect([text, headers.get('x-worldmonitor-status')]).toEqual(['15', expect.stringContaining('demo data')]);
});

test('an unchanged answer is a 304, and only for the same question', async () => {
  const headers = { 'if-none-match': (await server.request(QUAKES)).headers.get('etag') ?? '' };
  expect((await server.request(QUAKES, { headers })).status).toBe(304);
  expect((await server.request(`${QUAKES}?page_size=1`, { headers })).status).toBe(200);
});

test('an idempotency key replays the reply for a day, for the same caller and request alone', async () => {
  const send = async (body: object, as?: null) => {
    const { status, headers } = await server.post(body, { path: QUAKES, as, headers: { 'idempotency-key': 'one' } });
    return [status, headers.get('idempotent-replayed')];
  };
  expect(await send({ page_size: 1 })).toEqual([200, 'false']);
  expect(await send({ page_size: 1 })).toEqual([200, 'true']);
  expect(await send({ page_size: 2 })).toEqual([422, null]);
  expect(await send({ page_size: 2 }, null)).toEqual([200, 'false']);
  server.advance(DAY);
  expect(await send({ page_size: 2 })).toEqual([200, 'false']);
});

test('no data is a 503, or the flag that the contract has for it', async () => {
  const empty = await testServer({ dataDir: emptyDataDir() });
  expect(await empty.request(QUAKES)).toMatchObject({
    status: 503,
    body: { error: expect.stringContaining('ingest') },
  });
  expect((await empty.request(FIRES)).body).toMatchObject({
    dataAvailable: false,
    dataStatus: { datasets: [{ state: 'pending' }] },
  });
});

test('the OpenAPI document has every route, on the public URL', async () => {
  const proxied = await testServer({ dataDir: emptyDataDir(), publicUrl: 'https://intel.example' });
  const { paths, servers } = (await proxied.request('/openapi.json', { as: null })).body;
  expect(Object.keys(paths)).toEqual(catalogue.routes.map(({ path }) => path));
  expect(servers).toEqual([{ url: 'https://intel.example' }]);
});

test('a URL over 16 KiB is refused with a status that the OpenAPI document lists', async () => {
  const withQueryOf = async (length: number): Promise<number> =>
    (await server.request(`${QUAKES}?x=${'a'.repeat(length)}`)).status;
  expect(await withQueryOf(16_000)).toBe(400);
  expect(await withQueryOf(16_384)).toBe(431);
  const { paths } = (await server.request('/openapi.json', { as: null })).body;
  expect(paths[QUAKES].get.responses).toHaveProperty('431');
});

test("the OpenAPI document's examples fit their schemas, and are taken by their routes", async () => {
  const { paths } = (await server.request('/openapi.json', { as: null })).body;
  const ajv = new Ajv({ strict: false });
  const named = new Set<string>();
  for (const { path, input, example } of catalogue.routes.filter(({ method }) => method === 'GET')) {
    for (const { name, schema } of paths[path].get.parameters.filter((one: Json) => one.schema.examples)) {
      const [value] = schema.examples;
      const alone = { ...input, properties: { [name]: input.properties[name] } };
      expect([path, name, ajv.validate(schema, value)]).toEqual([path, name, true]);
      expect(readArguments(alone, { [name]: value })).toHaveProperty(name);
      if (!(name in (example ?? {}))) named.add(name);
    }
  }
  expect([...named]).toEqual(expect.arrayContaining(['as_of', 'country', 'since']));
});

test('the OpenAPI document refuses a blank where text is required, and an unknown name, as the route does', async () => {
  const path = '/api/intelligence/v1/search-intel-history';
  const { paths } = (await server.request('/openapi.json', { as: null })).body;
  const fits = new Ajv({ strict: false }).compile(paths[path].post.requestBody.content['application/json'].schema);
  for (const [body, isTaken] of [
    [{ query: 'earthquake' }, true],
    [{ query: '   ' }, false],
    [{ query: 'earthquake', colour: 'red' }, false],
  ] as const) {
    expect([fits(body), (await server.post(body, { path })).status]).toEqual([isTaken, isTaken ? 200 : 400]);
  }
});
