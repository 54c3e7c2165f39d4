import { expect, test } from 'bun:test';
import { climateNews } from '../../../src/domains/climate/datasets/events/climate-news.ts';
import { seaIce } from '../../../src/domains/climate/datasets/indicators/sea-ice.ts';
import { getOceanIceData } from '../../../src/domains/climate/routes/climate.ts';
import { getClimateData } from '../../../src/domains/climate/tools/get-climate-data.ts';
import { seedDocuments } from '../../../src/outbound/downloads/seeds.ts';
import { callDemo, callsOn, type Json } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const at = { at: '2026-09-17T12:00Z' };

test('disasters are those of the weather, by any country that they touch', async () => {
  const typesIn = async (country: string): Promise<string[]> =>
    (await callDemo(getClimateData, { dataset: 'disasters', country })).data.disasters.disasters.map(
      ({ type }: Json) => type,
    );
  expect(await Promise.all(['Kenya', 'TD', 'GP', 'CL', 'SD'].map(typesIn))).toEqual([
    ['drought'],
    ['flood'],
    ['cyclone'],
    [],
    [],
  ]);
});

test('alerts have a country and a centre, and an update revises its record', async () => {
  expect((await callDemo(getClimateData, { dataset: 'alerts' })).data.alerts.alerts).toMatchObject([
    { event: 'Hurricane Warning', countryCode: 'VI' },
    { countryCode: 'US', centroid: [-95.4, 29.8] },
  ]);
  const changes = (await demoDataDir()).data.ledger.after(0, 100_000);
  expect(changes.filter(({ record }) => record.id === 'nws-alerts:urn:demo:1').map(({ op }) => op)).toEqual([
    'added',
    'revised',
  ]);
});

test('the route spells the figures in camelCase, and lacks those of a source that is off', async () => {
  const { data } = await callsOn(await demoDataDir(), { choice: { disable: ['noaa-ncei'] } })(getOceanIceData);
  // The sea stood at -16 and -14 in 1993, and is at 97.
  expect(data).toMatchObject({ seaLevelMmAbove1993: 112, arcticExtentMkm2: 4.7, arcticExtentAnomalyMkm2: -1.7 });
  expect(data.iceTrend12m.at(-1)).toEqual({ month: '2026-09', extentMkm2: 4.7, anomalyMkm2: -1.7 });
  expect(data).not.toHaveProperty('ohc0700mZj');
});

test('sea-ice files that a spreadsheet saved again read the same', async () => {
  const files = seedDocuments(seaIce, 3);
  const resaved = files.map(({ bytes }, index) =>
    documentOf(`${index}.csv`, Buffer.from(bytes).toString().replaceAll(',', ';').replaceAll('.', ',')),
  );
  expect(await ingest(emptyDataDir(), seaIce, resaved, at)).toEqual(await ingest(emptyDataDir(), seaIce, files, at));
});

test('a feed that fails keeps its earlier items', async () => {
  const feed = (site: string) =>
    documentOf(
      'feed.xml',
      `<rss version="2.0"><channel><title>Test</title><item><title>Invented</title><link>https://${site}/test</link>
      <description>&lt;p&gt;One.&lt;/p&gt;&lt;p&gt;Two.&lt;/p&gt;</description><pubDate>Wed, 16 Sep 2026 08:00:00 GMT</pubDate></item></channel></rss>`,
    );
  const dataDir = emptyDataDir();
  await ingest(dataDir, climateNews, [feed('www.carbonbrief.org')], at);
  expect(
    await ingest(dataDir, climateNews, [feed('insideclimatenews.org')], { at: '2026-09-17T13:00Z' }),
  ).toMatchObject([{ sourceName: 'Inside Climate News', summary: 'One. Two.' }, { sourceName: 'Carbon Brief' }]);
});
