import { describe, expect, test } from 'bun:test';
import { join } from 'node:path';
import { backtest } from '../../../scripts/backtest-conflict.ts';
import { catalogue } from '../../../src/app/catalogue.ts';
import { oddsOfTotal } from '../../../src/domains/analysis/model/forecasts/estimator.ts';
import { closingQuestionOf } from '../../../src/domains/analysis/model/forecasts/same-question.ts';
import { generateForecasts } from '../../../src/domains/analysis/tools/generate-forecasts.ts';
import { getForecastPredictions } from '../../../src/domains/analysis/tools/get-forecast-predictions.ts';
import { getForecastScorecard } from '../../../src/domains/analysis/tools/get-forecast-scorecard.ts';
import { ucdpEvents } from '../../../src/domains/conflict/datasets/ucdp/ucdp-events.ts';
import { monthsBetween } from '../../../src/domains/conflict/model/ucdp/releases.ts';
import { exploitedVulnerabilities } from '../../../src/domains/cyber/datasets/exploited-vulnerabilities.ts';
import { dailyTransits } from '../../../src/domains/maritime/datasets/daily-transits.ts';
import { dailyCloses } from '../../../src/domains/markets/datasets/fred-markets.ts';
import { polymarketMarkets } from '../../../src/domains/markets/datasets/polymarket-markets.ts';
import type { PredictionMarket } from '../../../src/domains/markets/model/prediction-market.ts';
import { DAY, utcDay } from '../../../src/lib/time/time.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { runProgram } from '../../support/commands.ts';
import { documentOf, emptyDataDir, ingest, pruneAsServed, tempPath } from '../../support/folders.ts';
import { ucdpFile } from '../conflict/support.ts';

const daysTo = (last: string, length: number): string[] =>
  Array.from({ length }, (_, at) => utcDay(Date.parse(last) - (length - 1 - at) * DAY));

const openOn = async (dataDir: DataDir, now: string, args = {}): Promise<Json[]> =>
  (await callsOn(dataDir, { now })(getForecastPredictions, args)).data.predictions.predictions;
const scorecardOn = async (dataDir: DataDir, now: string): Promise<Json> =>
  (await callsOn(dataDir, { now })(getForecastScorecard)).data.scorecard;

/** Ten weeks of the Suez Canal, at 40 ships a day unless `on` says otherwise; null leaves a day out. */
async function withTransits(
  dataDir: DataDir,
  at: string,
  on: (date: string) => number | null = () => 40,
  last = at,
): Promise<DataDir> {
  const features = daysTo(last.slice(0, 10), 70).map((date) => ({
    attributes: { date, portid: 'chokepoint1', n_total: on(date), n_tanker: 0 },
  }));
  await ingest(dataDir, dailyTransits, [documentOf('transits.json', { features })], { at });
  return dataDir;
}

describe('a forecast', () => {
  const ASKED = '2026-03-04T12:00:00Z';
  const blocked = (date: string): number => (date >= '2026-03-05' ? 10 : 40);

  test('is recorded before its week, revised, and scored as first recorded', async () => {
    const dataDir = await withTransits(emptyDataDir(), ASKED);
    expect(await openOn(dataDir, ASKED)).toMatchObject([
      {
        id: 'supply_chain:suez:2026-03-09',
        // Never in ten weeks: half a case in eleven.
        probability: 0.045,
        baseRate: 0.045,
        resolution: {
          operator: '<',
          threshold: 250,
          window: '2026-03-09/2026-03-15',
          deadline: Date.parse('2026-03-16'),
        },
      },
    ]);
    await withTransits(dataDir, '2026-03-07T12:00:00Z', blocked);
    const [revised] = await openOn(dataDir, '2026-03-07T12:00:00Z');
    expect(revised).toMatchObject({ trend: 'rising', openingProbability: 0.045, priorProbability: 0.045 });
    expect(revised.probability).toBeGreaterThan(0.6);
    expect(await openOn(dataDir, '2026-03-07T12:00:00Z', { as_of: ASKED })).toMatchObject([{ probability: 0.045 }]);

    await withTransits(dataDir, '2026-03-17T12:00:00Z', blocked);
    expect(await scorecardOn(dataDir, '2026-03-17T12:00:00Z')).toMatchObject({
      sufficient: false,
      note: expect.stringContaining('Too few'),
      totals: { entries: 2, pending: 1, scored: 1, void: 0 },
      overall: { brier: 0.912, logScore: 3.1011 },
      vsBaseRate: { brierDelta: 0 },
      recent: [{ outcome: 'YES', value: 70, probability: 0.045 }],
    });
  });

  test('waits for a missing day, and is void if it never comes', async () => {
    const dataDir = await withTransits(emptyDataDir(), ASKED);
    await withTransits(dataDir, '2026-03-17T12:00:00Z', (date) => (date === '2026-03-12' ? null : 40));
    expect((await scorecardOn(dataDir, '2026-03-18T12:00:00Z')).totals).toMatchObject({ resolved: 0 });
    const lapsed = await scorecardOn(dataDir, '2026-04-20T12:00:00Z');
    expect(lapsed.totals).toMatchObject({ void: 1, scored: 0, voidRate: 1 });
    expect(lapsed.overall).toBeUndefined();
    await withTransits(dataDir, '2026-04-21T12:00:00Z');
    expect((await scorecardOn(dataDir, '2026-04-21T12:00:00Z')).recent).toMatchObject([{ outcome: 'VOID' }]);
  });

  test('is not made from stale data, nor into the past', async () => {
    const frozen = await withTransits(emptyDataDir(), ASKED, () => 40, '2026-02-01');
    const answer = await callsOn(frozen, { now: ASKED })(getForecastPredictions);
    expect(answer).toMatchObject({ stale: true, data: { predictions: { predictions: [] } } });
    expect(statusOf(answer, 'forecasts')?.hint).toContain('no forecast of calm');

    const dataDir = await withTransits(await withTransits(emptyDataDir(), ASKED), '2026-02-04T12:00:00Z');
    expect((await scorecardOn(dataDir, ASKED)).totals.entries).toBe(1);
    expect(await openOn(dataDir, ASKED, { as_of: '2026-02-05' })).toEqual([]);
  });

  test('is worked out afresh by generate_forecasts, which stores nothing', async () => {
    const dataDir = await withTransits(emptyDataDir(), '2026-03-08T23:00:00Z');
    const monday = '2026-03-09T01:00:00Z';
    expect((await callsOn(dataDir, { now: monday })(generateForecasts)).forecasts).toMatchObject([
      { id: 'supply_chain:suez:2026-03-16', recorded: false },
      { id: 'supply_chain:suez:2026-03-09', recorded: true },
    ]);
    expect(await openOn(dataDir, monday)).toHaveLength(1);
  });

  test('outlives retention, and travels in a bundle', async () => {
    const dataDir = await withTransits(emptyDataDir(), ASKED);
    await withTransits(dataDir, '2026-03-04T18:00:00Z', (date) => (date === '2026-03-04' ? 39 : 40));
    const END = '2026-04-10T12:00:00Z';
    for (const at of ['2026-03-17T12:00:00Z', '2026-03-26T12:00:00Z', END]) await withTransits(dataDir, at);
    const before = await scorecardOn(dataDir, END);
    expect(before.totals).toMatchObject({ entries: 4, scored: 3 });
    await pruneAsServed(dataDir, catalogue);
    expect(await openOn(dataDir, END, { as_of: '2026-03-05' })).toMatchObject([
      { updatedAt: Date.parse('2026-03-04T18:00:00Z') },
    ]);
    expect((await pruneAsServed(dataDir, catalogue, 8)).versions).toBeGreaterThan(0);
    expect(await scorecardOn(dataDir, END)).toEqual(before);

    const [file, inside] = [join(tempPath(), 'bundle'), emptyDataDir()];
    await runProgram(dataDir.path, ['export', file, '--include', 'imf-portwatch']);
    await runProgram(inside.path, ['import', file, '--trust', (await runProgram(dataDir.path, ['export-key'])).stdout]);
    expect(await scorecardOn(inside, END)).toEqual(before);
  });

  test('survives damage to the newest copy of its book', async () => {
    const dataDir = await withTransits(await withTransits(emptyDataDir(), ASKED), '2026-03-10T12:00:00Z');
    const { hash = '' } = dataDir.data.snapshots.versionAt('forecasts/supply_chain') ?? {};
    dataDir.data.database.run("UPDATE snapshots SET zstd_json = x'00' WHERE hash = ?", [hash]);
    await withTransits(dataDir, '2026-03-17T12:00:00Z');
    expect((await scorecardOn(dataDir, '2026-03-17T12:00:00Z')).recent).toMatchObject([{ outcome: 'NO', value: 280 }]);
  });
});

test('conflict deaths are asked about for next month, and settled when UCDP publishes it', async () => {
  const rows = monthsBetween('2023-01', '2025-12').map((month, id) => ({
    id,
    day: `${month}-28`,
    deaths: id % 2 ? 60 : 20,
  }));
  const dataDir = emptyDataDir();
  await ingest(dataDir, ucdpEvents, [ucdpFile('GEDEvent_v26_1.csv', rows)], { at: '2026-01-25T00:00:00Z' });
  expect(await openOn(dataDir, '2026-01-25T00:00:00Z')).toMatchObject([
    { title: 'At least 40 deaths from armed conflict in Mali in February 2026', baseRate: 0.5 },
  ]);
  const publish = (month: number, at: string): Promise<unknown> =>
    ingest(
      dataDir,
      ucdpEvents,
      [ucdpFile(`GEDEvent_v26_0_${month}.csv`, [{ id: 100 + month, day: `2026-0${month}-20`, deaths: 40 }])],
      { at },
    );
  await publish(1, '2026-03-02T00:00:00Z');
  expect((await scorecardOn(dataDir, '2026-03-02T00:00:00Z')).totals.resolved).toBe(0);
  await publish(2, '2026-03-22T00:00:00Z');
  expect((await scorecardOn(dataDir, '2026-03-22T00:00:00Z')).recent).toMatchObject([{ outcome: 'YES', value: 40 }]);
});

test("exploited flaws are counted by week, without the catalogue's last day", async () => {
  const catalog = (last: string): object => {
    const vulnerabilities = daysTo(last, 140).map((dateAdded, at) => ({
      ...{ cveID: `CVE-2026-${1000 + at}`, vendorProject: 'Example', product: 'Gate', vulnerabilityName: 'Flaw' },
      ...{ dateAdded, dueDate: dateAdded, shortDescription: '', requiredAction: '' },
    }));
    return { dateReleased: `${last}T10:00:00Z`, count: vulnerabilities.length, vulnerabilities };
  };
  const dataDir = emptyDataDir();
  const resolvedAfter = async (last: string, at: string): Promise<Json[]> => {
    await ingest(dataDir, exploitedVulnerabilities, [documentOf('kev.json', catalog(last))], { at });
    return (await scorecardOn(dataDir, at)).recent;
  };
  await resolvedAfter('2026-03-04', '2026-03-04T12:00:00Z');
  expect(await resolvedAfter('2026-03-15', '2026-03-16T01:00:00Z')).toEqual([]);
  expect(await resolvedAfter('2026-03-16', '2026-03-16T12:00:00Z')).toMatchObject([
    { title: 'CISA lists at least 8 exploited vulnerabilities in the week from 9 March', outcome: 'NO', value: 7 },
  ]);
});

describe('prediction markets', () => {
  test.each([
    ['Will the S&P 500 close above 7,000 on March 13?', { series: 'SP500', operator: '>', threshold: 7000 }],
    [
      'Dow Jones (DJIA) closes below $45,000.50 on Mar 13, 2026?',
      { series: 'DJIA', operator: '<', threshold: 45_000.5 },
    ],
    ['Will the S&P 500 hit 7,000 on March 13?', undefined],
    ['Will the S&P 500 close above 7,000 by March 13?', undefined],
    ['Will the S&P 500 close above 7,000 in March?', undefined],
    ['Will the S&P 500 not close above 7,000 on March 13?', undefined],
    ['Will the S&P 500 close above 7,000 on March 13, 2027?', undefined],
    ['Will the Nasdaq 100 close above 7,000 on March 13?', undefined],
    ['Will Brent crude close above $100 on March 13?', undefined],
  ])('%s', (title, asked) => {
    const market = { title, closesAt: Date.parse('2026-03-13T21:00:00Z') } as PredictionMarket;
    expect<unknown>(closingQuestionOf(market)).toEqual(asked && { ...asked, day: Date.parse('2026-03-13') });
  });

  test('one that asks the same question is blended in, and is scored beside us', async () => {
    const dataDir = emptyDataDir();
    const withCloses = (last: string): Promise<unknown> => {
      const days = daysTo(last, 200).filter((date) => new Date(date).getUTCDay() % 6 !== 0);
      const rows = days.map((date, at) => `${date},${6900 + (at % 3)}`);
      return ingest(dataDir, dailyCloses, [documentOf('SP500.csv', `observation_date,SP500\n${rows.join('\n')}`)], {
        at: `${last}T23:00:00Z`,
      });
    };
    await withCloses('2026-03-03');
    const question = 'Will the S&P 500 close above 7,000 on March 12?';
    const market = {
      id: '1',
      question,
      outcomes: '["Yes","No"]',
      outcomePrices: '["0.5","0.5"]',
      volumeNum: 9e5,
      endDate: '2026-03-12T21:00:00Z',
    };
    const now = '2026-03-04T06:00:00Z';
    await ingest(
      dataDir,
      polymarketMarkets,
      [documentOf('economy-1.json', [{ id: '1', slug: 'example', markets: [market] }])],
      { at: now },
    );
    const [blended, own] = await openOn(dataDir, now);
    expect(own.calibration).toBeUndefined();
    expect(blended).toMatchObject({
      generationOrigin: 'market_blend',
      calibration: { marketTitle: question, marketPrice: 0.5 },
    });
    expect(blended.probability).toBeCloseTo(0.4 * 0.5 + 0.6 * blended.baseRate, 2);

    await withCloses('2026-03-16');
    const { vsMarketSkill } = await scorecardOn(dataDir, '2026-03-17T00:00:00Z');
    expect(vsMarketSkill).toMatchObject({ count: 1, marketBrier: 0.25 });
    expect(vsMarketSkill.brierDelta).toBeCloseTo(0.25 - blended.probability ** 2, 3);
  });
});

test('the demo is filtered by domain, country or place', async () => {
  const regions = async (args: object): Promise<string[]> =>
    (await callDemo(getForecastPredictions, args)).data.predictions.predictions.map(({ region }: Json) => region);
  expect(await regions({ limit: 3 })).toEqual(['Ukraine', 'Strait of Hormuz', 'United States']);
  expect(await regions({ region: 'ua' })).toEqual(['Ukraine', 'Kerch Strait']);
  expect(await regions({ region: 'hormuz', domain: 'SUPPLY_CHAIN' })).toEqual(['Strait of Hormuz']);
  expect(statusOf(await callDemo(getForecastPredictions, { domain: 'military' }), 'forecasts')?.state).toBe(
    'not_covered',
  );
});

test('a base rate that differs from a short record says why', async () => {
  const scenarioOf = async (region: string): Promise<string> =>
    (await callDemo(getForecastPredictions, { region })).data.predictions.predictions[0].scenario;
  expect(await scenarioOf('Suez')).toMatch(/base rate of 8%\. That held for 0%.*only 5 separate periods/);
  expect(await scenarioOf('Sudan')).not.toContain('separate periods');
});

test('there are no odds from under four periods', () => {
  const target = { operator: '>=', threshold: 5, span: 1, lead: 1, halfLife: 3 } as const;
  expect(oddsOfTotal([9, 9, undefined, 9], target)).toBeUndefined();
  expect(oddsOfTotal([9, 9, 9, 9], target)).toEqual({ probability: 0.9, baseRate: 0.9, periods: 4 });
});

test("the back-test's forecasts do not depend on months that were not yet published", () => {
  const months = monthsBetween('2000-01', '2004-12');
  const casesWith = (lateDeaths: number) => {
    const tallies = months.map((month, at) => [month, [1, month >= '2004-01' ? lateDeaths : 20 + ((at * 37) % 50)]]);
    return backtest({ months, gaps: [], tallies: { ML: Object.fromEntries(tallies) } });
  };
  const [calm, war] = [casesWith(11), casesWith(900)];
  const differing = calm.filter(({ probability }, at) => probability !== war[at]?.probability);
  expect(calm.length).toBeGreaterThan(20);
  expect(differing[0]?.month).toBe('2004-04');
});
