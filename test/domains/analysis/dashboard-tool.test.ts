import { expect, test } from 'bun:test';
import { resultOf } from '../../support/accounts.ts';
import type { Json } from '../../support/calls.ts';
import { demoDataDir } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';

const server = await testServer({ dataDir: await demoDataDir() });
const open = async (args: object): Promise<Json> => resultOf(await server.call('open_news_dashboard', args));

test('the arguments are echoed, and filter nothing', async () => {
  const answer = await open({ query: 'tanker', country: 'iran', refresh: true, request_id: crypto.randomUUID() });
  expect(answer.requestedView).toEqual({ query: 'tanker', country: 'IR' });
  expect(answer.categories).toEqual((await server.request('/api/news/v1/list-feed-digest?lang=en')).body.categories);
  expect(answer.feedStatuses).toEqual({});
});

test('a layer without a source is null and not covered', async () => {
  const { mapLayers, dataStatus } = await open({ map_layers: ['waterways', 'bases'] });
  expect(mapLayers.waterways).toContainEqual({ title: 'Suez Canal', location: { latitude: 30.45, longitude: 32.35 } });
  expect(mapLayers.bases).toBeNull();
  expect(dataStatus.datasets).toContainEqual(expect.objectContaining({ id: 'map-bases', state: 'not_covered' }));
});

test('half a centre is refused, and so is a dashboard without news', async () => {
  expect((await open({ map_latitude: 10 })).code).toBe(-32602);
  const withoutNews = await testServer();
  expect(resultOf(await withoutNews.call('open_news_dashboard', { map_layers: ['fires'] })).code).toBe(-32003);
});
