import { expect, test } from 'bun:test';
import { iso1A2Code } from '@rapideditor/country-coder';
import { icmmMines } from '../../../src/domains/trade/datasets/minerals/icmm-mines.ts';
import { majorMines } from '../../../src/domains/trade/datasets/minerals/major-mines.ts';
import { usgsOutput } from '../../../src/domains/trade/datasets/minerals/usgs-output.ts';
import { concentrationOf, getCriticalMinerals } from '../../../src/domains/trade/routes/minerals.ts';
import { getCommodityGeo } from '../../../src/domains/trade/tools/get-commodity-geo.ts';
import { getMineralProduction } from '../../../src/domains/trade/tools/get-mineral-production.ts';
import { readText } from '../../../src/formats/documents.ts';
import { seedDocuments } from '../../../src/outbound/downloads/seeds.ts';
import { callDemo, type Json, statusOf } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';

const at = '2026-09-17T12:00Z';
const HEADER = 'Section,Commodity,Country,Statistics,Statistics_detail,Unit,Year,Value,Notes';
const usgsFile = (...rows: string[]) => documentOf('mcs.csv', [HEADER, ...rows].join('\n'));
const nickel = (country: string, value: string, year = 2025) =>
  `World,Nickel,${country},Production,Mine production,t,${year},${value},`;

test('HHI squares the shares of named countries, out of all reported output', async () => {
  const [{ mine, refinery, sources }] = (await callDemo(getMineralProduction, { commodity: 'COBALT' })).commodities;
  // 210, 45, 15 and 30 (others) of 300 thousand tonnes: 70² + 15² + 5² = 5,150.
  expect(mine).toMatchObject({ hhi: 5150, hhiCoveragePct: 90, worldTotal: 300_000, year: 2025 });
  expect(mine.countries.map(({ iso2, share }: Json) => [iso2, share])).toEqual([
    ['CD', 70],
    ['ID', 15],
    [undefined, 10],
    ['RU', 5],
  ]);
  // 80² + 10² + 10², from the other publisher and of another year.
  expect([refinery.hhi, refinery.year, sources]).toEqual([6600, 2024, ['usgs-mcs', 'bgs-minerals']]);
});

test('a withheld figure is not zero, and a producer filter leaves HHI global', async () => {
  const { commodities, countries } = await callDemo(getMineralProduction, { iso2: 'USA', commodity: 'lithium' });
  // 50² + 30² + 20².
  expect(commodities[0].mine).toMatchObject({ hhi: 3800, withheldCount: 1 });
  expect(countries[0].holdings).toEqual([
    { commodityId: 'lithium', commodity: 'Lithium', stage: 'mine', year: 2025, unit: 'metric tons', withheld: true },
  ]);
});

test('nil output is no holding, and a stage without a table is not covered', async () => {
  const german = await callDemo(getMineralProduction, { iso2: 'Germany' });
  expect(german.countries[0].holdings).toMatchObject([{ commodityId: 'copper', stage: 'refinery', share: 2 }]);
  const refined = await callDemo(getMineralProduction, { commodity: 'lithium', stage: 'refinery' });
  expect([refined.commodities, refined.upstreamUnavailable, statusOf(refined, 'commodity')?.state]).toEqual([
    [],
    false,
    'not_covered',
  ]);
});

test('a year without figures gives way to the one before, and two tables of a stage are never added up', async () => {
  const [table] = await ingest(
    emptyDataDir(),
    usgsOutput,
    [usgsFile(nickel('Cuba', 'NA'), nickel('Cuba', '5', 2024))],
    {
      at,
    },
  );
  expect(table?.year).toBe(2024);
  expect(
    await ingest(emptyDataDir(), usgsOutput, [usgsFile(nickel('Cuba', '5'), nickel('Cuba', '9'))], { at }),
  ).toEqual([]);
});

test('a table that has lost a row is left out, even beside a withheld figure', async () => {
  const take = (...rows: string[]) => ingest(emptyDataDir(), usgsOutput, [usgsFile(...rows)], { at });
  expect(await take(nickel('Cuba', '50'), nickel('World total', '100'))).toEqual([]);
  expect(await take(nickel('Cuba', '96'), nickel('World total', '100'))).toHaveLength(1);
  const others = [nickel('Canada', '200'), nickel('United States', 'W'), nickel('World total', '"5,000"')];
  expect(await take(nickel('Cuba', '"4,780"'), ...others)).toHaveLength(1);
  expect(await take(nickel('Cuba', '4.780'), ...others)).toEqual([]);
});

test("USGS's file is read as Windows-1252, and a copy in UTF-8 is named as that", async () => {
  const text = [HEADER, nickel('Cuba', '5'), nickel('Côte d’Ivoire', '—')].join('\n');
  const bytes = Buffer.from(text.replace('’', '\x92').replace('—', '\x97'), 'latin1');
  const [table] = await ingest(emptyDataDir(), usgsOutput, [{ name: 'mcs.csv', bytes }], { at });
  expect(table?.producers[1]).toMatchObject({ iso2: 'CI', output: 0 });
  expect(await tryIngest(emptyDataDir(), usgsOutput, [documentOf('mcs.csv', text)], { at })).toMatchObject({
    skipped: { rows: [expect.stringContaining('--encoding utf-8')] },
  });
});

test('a place that is no number costs its mine, which is named', async () => {
  const [seed] = seedDocuments(icmmMines, 1).map(readText);
  const file = (latitude: string) => [documentOf('a.csv', seed?.replace('-30.7', latitude) ?? '')];
  expect((await ingest(emptyDataDir(), icmmMines, file('"−30,7"'), { at }))[0]?.lat).toBe(-30.7);
  expect(await tryIngest(emptyDataDir(), icmmMines, file('(30.7)'), { at })).toMatchObject({
    rows: 1,
    skipped: { rows: [expect.stringContaining('"(30.7)" is not a plain number')] },
  });
});

test('critical minerals are ranked by concentration', async () => {
  const { minerals } = await callDemo(getCriticalMinerals);
  // 98² + 1.25² + 0.75² = 9,606.1.
  expect(minerals[0]).toMatchObject({ mineral: 'Gallium', hhi: 9606, concentration: 'extreme' });
  expect([1499, 1500, 2500, 2501, 5001].map(concentrationOf)).toEqual([
    'low',
    'moderate',
    'moderate',
    'high',
    'extreme',
  ]);
});

test('mines are found by main product, then by-product, and by whole country', async () => {
  const namesOf = async (args: object) => (await callDemo(getCommodityGeo, args)).sites.map(({ name }: Json) => name);
  expect(await namesOf({ mineral: 'coal', country: 'CO' })).toEqual(['Cerrejón']);
  expect(await namesOf({ mineral: 'Uranium', country: 'Australia' })).toEqual(['Four Mile', 'Olympic Dam']);
  expect(await namesOf({ country: 'Guinea' })).toEqual(['Simandou']);
  expect(await namesOf({ list: 'icmm' })).toEqual(['Cerro Ejemplo', 'Example Creek']);
  expect(statusOf(await callDemo(getCommodityGeo, { country: 'Iceland' }), 'major-mines')?.state).toBe('not_covered');
});

test('every major mine lies in its country', () => {
  expect(majorMines.data.length).toBeGreaterThan(100);
  const misplaced = majorMines.data.filter(
    ({ lat, lon, countryCode }) => iso1A2Code([lon, lat], { level: 'territory' }) !== countryCode,
  );
  expect(misplaced).toEqual([]);
});
