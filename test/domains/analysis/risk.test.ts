import { expect, test } from 'bun:test';
import {
  derivedBaseline,
  type Evidence,
  globalScore,
  workOut,
} from '../../../src/domains/analysis/model/risk/formula.ts';
import { getConflictEvents } from '../../../src/domains/analysis/tools/get-conflict-events.ts';
import { getCountryRisk } from '../../../src/domains/analysis/tools/get-country-risk.ts';
import { gdeltReports } from '../../../src/domains/conflict/datasets/recent/gdelt-reports.ts';
import { ucdpEvents } from '../../../src/domains/conflict/datasets/ucdp/ucdp-events.ts';
import { targetOfProgram } from '../../../src/domains/sanctions/model/programs.ts';
import { countryCodes } from '../../../src/lib/geo/countries.ts';
import { callDemo, callsOn, type Json } from '../../support/calls.ts';
import { demoDataDir, emptyDataDir, ingest } from '../../support/folders.ts';
import { gdeltFile, onTwoSites, ucdpFile } from '../conflict/support.ts';

const NO_EVENTS = {
  protests: 0,
  riots: 0,
  deadlyProtests: 0,
  unrestDeaths: 0,
  battles: 0,
  explosions: 0,
  attacksOnCivilians: 0,
  conflictDeaths: 0,
};

test('a score, worked out by hand', () => {
  const evidence: Evidence = {
    events: {
      ...NO_EVENTS,
      protests: 2,
      riots: 1,
      unrestDeaths: 1,
      battles: 2,
      explosions: 1,
      attacksOnCivilians: 2,
      conflictDeaths: 9,
    },
    outages: { total: 0, major: 0, partial: 1 },
    flights: { own: 2, foreign: 1 },
    vessels: { count: 1 },
    airports: { closed: 0, severe: 0, major: 1, moderate: 1 },
    news: { leading: 4, all: 30 },
    advisory: { level: 'caution' },
    cyber: { critical: 1, high: 1, medium: 0 },
    fires: { intense: 1, all: 4 },
    displacement: { people: 1_000_000 },
    earthquakes: { from75: 0, from65: 1, from55: 1 },
    sanctions: { entries: 101, newEntries: 1 },
    shipping: { high: 0, elevated: 1, low: 1 },
    climate: { extreme: 0, moderate: 1 },
  };
  expect(workOut(evidence, 20, 1.5)).toEqual({
    components: {
      // 8 × 3 × 1.5 + 5 × 1.5 + 10 × 1.5 + 5 = 63.5
      unrest: 64,
      // r = 20 × 1.5; 70 × ln 31 / ln 4001 = 28.98; 5 × 3 × 1.5 = 22.5; 3 × 2
      conflict: 29 + 23 + 6,
      security: 12 + 5 + 15,
      information: 4 + 20,
    },
    boosts: {
      advisory: 5,
      climate: 8,
      cyber: 4.8,
      fires: 2.5,
      displacement: 12,
      earthquakes: 7,
      sanctions: 7,
      shipping: 2,
    },
    floor: 0,
    // 8 + 0.6 × (16 + 17.4 + 6.4 + 6) + 48.3 = 83.78
    score: 84,
  });
});

test('protests count by their logarithm where they are ordinary', () => {
  // 8 × log2(2) × 0.3 × 5
  expect(workOut({ events: { ...NO_EVENTS, protests: 1 } }, 5, 0.3).components.unrest).toBe(12);
});

test.each<[Evidence, number]>([
  [{ history: { events24m: 10, deaths24m: 1000, deaths60m: 0 } }, 4],
  [{ history: { events24m: 11, deaths24m: 0, deaths60m: 0 } }, 50],
  [{ history: { events24m: 101, deaths24m: 0, deaths60m: 0 } }, 70],
  [{ history: { events24m: 1, deaths24m: 1001, deaths60m: 0 } }, 70],
  [{ advisory: { level: 'reconsider' } }, 50],
  [{ advisory: { level: 'do-not-travel' } }, 60],
  [{ advisory: { level: 'normal', partsLevel: 'do-not-travel' } }, 9],
  [{ displacement: { people: 0 } }, 4],
])('floors: %j gives %d', (evidence, score) => {
  expect(workOut(evidence, 10, 1).score).toBe(score);
});

test('a derived baseline is the most severe view, from 5 to 50', () => {
  const governance = { year: 2024, estimate: -1 };
  expect(derivedBaseline({ governance, advisory: { level: 'caution' } })).toBe(27);
  expect(derivedBaseline({ governance, history: { events24m: 0, deaths24m: 0, deaths60m: 9999 } })).toBe(40);
  expect(derivedBaseline({ governance: { year: 2024, estimate: 1.5 } })).toBe(5);
  expect(derivedBaseline({ governance: { year: 2024, estimate: -2.9 } })).toBe(50);
  expect(derivedBaseline({})).toBeUndefined();
});

test('the global score', () => {
  // (100 + 68 + 49 + 33 + 20) / 3.5 × 0.7 + 15
  expect(globalScore([100, 80, 70, 60, 50, 40])).toBe(69);
});

test('every country has a score, and the demo shows Iran rising', async () => {
  const regions = await callDemo(getConflictEvents, { limit: 0, jmespath: 'data.scores.ciiScores[].region' });
  expect(regions.toSorted()).toEqual(countryCodes().toSorted());
  const iran = await callDemo(getCountryRisk, { country_code: 'iran' });
  expect(iran).toMatchObject({
    advisoryLevel: 'do-not-travel',
    sanctionsActive: true,
    upstreamUnavailable: false,
    cii: { staticBaseline: 40, baselineOrigin: 'published', trend: 'TREND_DIRECTION_RISING', missingInputs: [] },
  });
  const { cii } = await callDemo(getCountryRisk, { country_code: 'ML' });
  expect(cii).toMatchObject({ staticBaseline: 50, baselineOrigin: 'derived', floor: 50 });
  expect(cii.inputs.find(({ name }: Json) => name === 'climate').state).toBe('not_covered');
});

test('a missing input is named, and its component is absent, not zero', async () => {
  const choice = { disable: ['news-feeds', 'ofac', 'us-state-advisories', 'uk-fcdo'] };
  const answer = await callsOn(await demoDataDir(), { choice })(getCountryRisk, { country_code: 'IR' });
  expect(answer).toMatchObject({
    upstreamUnavailable: true,
    advisoryLevel: '',
    cii: { advisoryProvenance: 'absent' },
  });
  expect(answer.cii.missingInputs).toEqual(expect.arrayContaining(['advisory', 'news']));
  expect(answer.cii.components).not.toHaveProperty('newsActivity');
  expect(answer.caveat).toContain('may be higher');
});

test('there is no score without conflict data and advice', async () => {
  const choice = { disable: ['ucdp', 'acled', 'gdelt-events', 'us-state-advisories', 'uk-fcdo'] };
  const answer = await callsOn(await demoDataDir(), { choice })(getCountryRisk, { country_code: 'SD' });
  expect([answer.cii, answer.upstreamUnavailable, answer.fetchedAt]).toEqual([undefined, true, 0]);
});

test('a source that arrives is no trend', async () => {
  const dataDir = emptyDataDir();
  const war = ucdpFile('GEDEvent_v26_0_8.csv', [{ id: 1, day: '2026-08-30', deaths: 2000, country: 'Kenya' }]);
  for (const at of ['2026-09-16T11:00:00Z', '2026-09-17T11:00:00Z']) await ingest(dataDir, ucdpEvents, [war], { at });
  const kenya = async () => (await callsOn(dataDir)(getCountryRisk, { country_code: 'KE' })).cii;
  expect(await kenya()).toMatchObject({ combinedScore: 70, dynamicScore: 0, trend: 'TREND_DIRECTION_STABLE' });
  await ingest(dataDir, gdeltReports, [gdeltFile('20260917100000', onTwoSites('2'))], { at: '2026-09-17T11:30:00Z' });
  expect(await kenya()).toMatchObject({ combinedScore: 70, trend: 'TREND_DIRECTION_UNSPECIFIED' });
  expect(await kenya()).not.toHaveProperty('dynamicScore');
});

test('evidence on other countries gives no score to this one, and no global figure', async () => {
  const dataDir = emptyDataDir();
  const call = callsOn(dataDir);
  await ingest(dataDir, gdeltReports, [gdeltFile('20260917100000', onTwoSites('2'))], { at: '2026-09-17T11:00:00Z' });
  expect((await call(getConflictEvents)).data.scores).toBeNull();

  const war = ucdpFile('GEDEvent_v26_0_8.csv', [{ id: 1, day: '2026-08-30', deaths: 2000, country: 'Kenya' }]);
  await ingest(dataDir, ucdpEvents, [war], { at: '2026-09-17T11:30:00Z' });
  for (const country_code of ['SD', 'UA']) {
    const answer = await call(getCountryRisk, { country_code });
    expect(answer).toMatchObject({
      advisoryLevel: '',
      upstreamUnavailable: true,
      caveat: expect.stringContaining('no score'),
    });
    expect(answer).not.toHaveProperty('cii');
  }
  expect((await call(getConflictEvents)).data.scores).toMatchObject({
    ciiScores: [{ region: 'KE' }],
    strategicRisks: [],
    degraded: true,
  });
});

test('sanctions are active where a programme is aimed, not where a listed party has an address', async () => {
  expect(await callDemo(getCountryRisk, { country_code: 'AE' })).toMatchObject({
    sanctionsActive: false,
    sanctionsPrograms: [],
    sanctionsCount: expect.any(Number),
  });
  const tags = [
    'IRAN-EO13902',
    'HRIT-IR',
    'CAATSA - RUSSIA',
    'UKRAINE-EO13662',
    'DPRK4',
    'SOUTH SUDAN',
    'LIBYA3',
    'BURMA-EO14014',
    'CAR',
    'CMIC-EO13959',
  ];
  expect(tags.map(targetOfProgram)).toEqual(['IR', 'IR', 'RU', 'RU', 'KP', 'SS', 'LY', 'MM', 'CF', 'CN']);
  expect(['SDGT', 'TCO', 'GLOMAG', 'BALKANS', 'CYBER2', 'ILLICIT-DRUGS-EO14059'].filter(targetOfProgram)).toEqual([]);
});

test('a country without advice or governance figures says so, though no source is down', async () => {
  const { cii, caveat, upstreamUnavailable } = await callDemo(getCountryRisk, { country_code: 'TV' });
  // Ten inputs, and half of the events, out of thirteen.
  expect(cii).toMatchObject({ coverage: 0.81, missingInputs: ['advisory', 'governance'] });
  expect(caveat).toContain('Missing: advisory, governance.');
  expect(upstreamUnavailable).toBe(false);
});
