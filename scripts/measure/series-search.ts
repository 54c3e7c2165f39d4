// Usage: bun scripts/measure/series-search.ts [--held-out]. How often find_series puts the right series first.
// The series are the demo's, with each family repeated for every country, and the default symbols and the ECB's currencies.
import { Database } from 'bun:sqlite';
import { buildCallPath, localAccess } from '../../src/app/calls.ts';
import { catalogue } from '../../src/app/catalogue.ts';
import { describePair, type SeriesDraft } from '../../src/core/dataset/series.ts';
import { LOCAL_OPERATOR } from '../../src/core/operation/caller.ts';
import { listedCharts } from '../../src/domains/markets/datasets/yahoo-charts.ts';
import { symbols } from '../../src/domains/markets/model/symbols.ts';
import { findSeries } from '../../src/domains/series/tools/find-series.ts';
import { prepareDemo } from '../../src/engine/collect/demo.ts';
import { distinctBy } from '../../src/lib/collections.ts';
import { countryCodes, countryName } from '../../src/lib/geo/countries.ts';
import { DEMO_NOW } from '../../src/outbound/downloads/seeds.ts';
import { DataDir } from '../../src/store/data-dir.ts';
import { learnSeries, seriesOf } from '../../src/store/series/learning.ts';
import { spelled } from '../../src/store/series/points.ts';
import { scratchFolder } from '../bench/support/executable.ts';
import { SERIES_QUESTIONS } from './series-questions.ts';

const CURRENCIES = 'JPY CZK DKK GBP HUF PLN RON SEK CHF ISK NOK TRY AUD BRL CAD CNY HKD IDR ILS INR KRW MXN'.split(' ');

using dataDir = new DataDir(scratchFolder());
await prepareDemo(dataDir, catalogue);
const store = dataDir.data;
const storedIds = (): string[] => store.database.query('SELECT id FROM series').values().flat() as string[];

function add(dataset: string, drafts: Iterable<SeriesDraft>): void {
  const lacking = [...drafts].filter(({ id }) => !store.series.head(id));
  store.write(() => learnSeries(store, lacking, { dataset, learnedAt: DEMO_NOW, isBackfill: true }));
}

const heads = storedIds().flatMap((id) => store.series.head(id) ?? []);
const ofFamilies = heads.filter(({ description: { id, country } }) => id.endsWith(`:${country}`));
for (const { dataset, description, points } of distinctBy(ofFamilies, (head) => head.description.id.slice(0, -2))) {
  const { id, name, country: own = '', frequency } = description;
  const copies = countryCodes().map((country) => ({
    ...description,
    id: id.slice(0, -2) + country,
    name: name.replace(countryName(own), countryName(country)),
    country,
    points: spelled(points, frequency),
  }));
  add(dataset, copies);
}
const closes = ['2026-09-14', '2026-09-15', '2026-09-16'].map((date) => ({ date, value: 1 }));
const quoted = symbols.defaults.filter((listing) => listing.class !== 'crypto');
const charts = Object.fromEntries(quoted.map(({ symbol }) => [symbol, { currency: 'USD', closes }]));
add(listedCharts.id, seriesOf(listedCharts, charts));
const points = closes.map(({ date, value }) => [date, value] as const);
add(
  'ecb/exchange-rates',
  CURRENCIES.map((code) => ({ id: `ecb:EUR${code}`, ...describePair('EUR', code), frequency: 'daily', points })),
);

using baseline = new Database(':memory:');
baseline.run("CREATE VIRTUAL TABLE names USING fts5 (id, name, tokenize = 'porter unicode61')");
for (const id of storedIds())
  baseline.run('INSERT INTO names VALUES (?, ?)', [id, store.series.head(id)?.description.name ?? '']);

function byBm25(question: string): string[] {
  const match = question
    .match(/\w+/g)
    ?.map((word) => `"${word}"`)
    .join(' OR ');
  return baseline
    .query('SELECT id FROM names(?) ORDER BY rank LIMIT 3')
    .values(match ?? '')
    .flat() as string[];
}

const choice = { enable: [], disable: [], commercial: false, keys: {} };
const app = { catalogue, dataDir, choice, routing: { offline: true }, clock: Date.now };
const callPath = buildCallPath(app, localAccess(app));
async function byTool(query: string): Promise<string[]> {
  const answer = (await callPath.read(findSeries, { query, limit: 3 }, LOCAL_OPERATOR)) as { series: { id: string }[] };
  return answer.series.map(({ id }) => id);
}

const isHeldOut = process.argv.includes('--held-out');
const questions = SERIES_QUESTIONS.filter((_, at) => at % 2 === Number(isHeldOut));
console.log(`${storedIds().length} series, ${questions.length} questions`);
for (const [name, search] of Object.entries({ find_series: byTool, 'BM25 on ids and names': byBm25 })) {
  const places: number[] = [];
  for (const [question, answer] of questions) {
    const ids = await search(question);
    places.push(ids.findIndex((id) => answer.test(id)));
    if (search === byTool && places.at(-1) !== 0) console.log(`  ${question}: ${ids.join(', ')}`);
  }
  console.log(
    `${name}: ${places.filter((at) => at === 0).length} first, ${places.filter((at) => at >= 0).length} in the top three`,
  );
}
