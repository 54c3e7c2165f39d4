import { expect, test } from 'bun:test';
import { strToU8, zipSync } from 'fflate';
import { getConflictEvents } from '../../../src/domains/analysis/tools/get-conflict-events.ts';
import { conflictHistory } from '../../../src/domains/conflict/datasets/ucdp/conflict-history.ts';
import { ucdpEvents } from '../../../src/domains/conflict/datasets/ucdp/ucdp-events.ts';
import { filesToFetch, releaseNamed } from '../../../src/domains/conflict/model/ucdp/releases.ts';
import { listUcdpEvents } from '../../../src/domains/conflict/routes/conflict.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { Reader } from '../../../src/store/snapshots/reader.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';
import { ucdpFile, ucdpText } from './support.ts';

const at = '2026-09-17T11:00:00Z';

function historyIn(dataDir: DataDir): Json {
  const choice = { enable: [], disable: [], commercial: false, keys: {} };
  const { reading } = new Reader(dataDir.data, { choice, offline: true }).read(conflictHistory, {
    now: Date.parse(at),
  });
  return reading.ok && reading.data;
}

test('asks for the newest month and for what is lacking, but not for months that a better release covers', () => {
  const page = 'ged251-csv.zip ged261-csv.zip GEDEvent_v26_0_10.csv GEDEvent_v26_01_26_06.csv';
  const held = ['ged261', 'v26_0_7'].flatMap((name) => releaseNamed(name) ?? []);
  const files = filesToFetch(page, held);
  expect(files?.newest.url).toBe('https://ucdp.uu.se/downloads/candidateged/GEDEvent_v26_0_10.csv');
  expect(files?.lacking.map(({ name }) => name)).toEqual([
    'GEDEvent_v26_01_26_06.csv',
    'GEDEvent_v26_0_8.csv',
    'GEDEvent_v26_0_9.csv',
  ]);
});

test('a more reviewed release replaces the events and tallies of its months, and a missing month is named', async () => {
  const dataDir = emptyDataDir();
  const monthly = [
    ucdpFile('GEDEvent_v26_0_3.csv', [
      { id: 1, day: '2026-03-02', deaths: 10 },
      { id: 2, day: '2026-03-09', deaths: 5 },
    ]),
    ucdpFile('GEDEvent_v26_0_5.csv', [{ id: 3, day: '2026-05-20', deaths: 7 }]),
  ];
  await ingest(dataDir, ucdpEvents, monthly, { at: '2026-09-16T00:00:00Z' });
  expect(historyIn(dataDir).tallies).toEqual({ ML: { '2026-03': [2, 15], '2026-05': [1, 7] } });

  await ingest(
    dataDir,
    ucdpEvents,
    [ucdpFile('GEDEvent_v26_01_26_03.csv', [{ id: 1, day: '2026-03-02', deaths: 12 }])],
    { at },
  );
  expect(historyIn(dataDir)).toEqual({
    months: ['2026-01', '2026-02', '2026-03', '2026-04', '2026-05'],
    gaps: ['2026-04'],
    tallies: { ML: { '2026-03': [1, 12], '2026-05': [1, 7] } },
  });
  const answer = await callsOn(dataDir)(getConflictEvents);
  expect(answer.data['ucdp-events']).toMatchObject({
    events: [{ id: '3' }, { id: '1', deathsBest: 12, sideB: 'Unidentified', release: '26.01.26.03' }],
    candidateComplete: false,
  });
  expect(statusOf(answer, 'ucdp')?.hint).toContain('2026-04');
});

test('an event in Gaza is found under Palestine and under Israel', async () => {
  const dataDir = emptyDataDir();
  const rows = [{ id: 1, day: '2026-08-02', deaths: 3, country: 'Israel', at: [31.5, 34.46] as const }];
  await ingest(dataDir, ucdpEvents, [ucdpFile('GEDEvent_v26_0_8.csv', rows)], { at });
  for (const country of ['PS', 'IL'])
    expect((await callsOn(dataDir)(listUcdpEvents, { country })).events).toHaveLength(1);
});

test('a file saved by a spreadsheet gives the same events, and an unclear one a reason', async () => {
  const rows = [{ id: 1, day: '2026-08-22', deaths: 3 }];
  const clean = await ingest(emptyDataDir(), ucdpEvents, [ucdpFile('events.csv', rows)], { at });
  const saved = ucdpText(rows, ';')
    .replaceAll('2026-08-22', '22.08.2026')
    .replace('14.5', '14,5')
    .replaceAll('\n', '\r\n');
  expect(await ingest(emptyDataDir(), ucdpEvents, [documentOf('events.csv', saved)], { at })).toEqual(clean);
  for (const [row, reason] of [
    [{ day: '03/04/2026', deaths: 1 }, 'not a clear date'],
    [{ day: '2026-03-04', deaths: '' }, 'not a whole number'],
  ] as const) {
    const outcome = await tryIngest(emptyDataDir(), ucdpEvents, [ucdpFile('events.csv', [{ id: 1, ...row }])], { at });
    expect(outcome).toMatchObject({ error: expect.stringContaining(reason) });
  }
});

test('a bad event costs only itself, and is remembered with its release', async () => {
  const rows = [
    { id: 1, day: '2026-08-22', deaths: 3 },
    { id: 2, day: '2099-08-22', deaths: 5 },
  ];
  const { releases } = await ingest(emptyDataDir(), ucdpEvents, [ucdpFile('events.csv', rows)], { at });
  expect(releases).toMatchObject([{ to: '2026-08', rows: 1, badRows: 1, tallies: { ML: { '2026-08': [1, 3] } } }]);
});

test('a large archive is counted whole, a cut one is refused, and a long list is trimmed to fit', async () => {
  const rows = Array.from({ length: 3000 }, (_, index) => ({ id: index + 1, day: '2025-12-01', deaths: 2 }));
  const bytes = zipSync({ 'GEDEvent_v26_1.csv': strToU8(ucdpText(rows)) }, { level: 0 });
  const dataDir = emptyDataDir();
  const cut = await tryIngest(dataDir, ucdpEvents, [{ name: 'ged261-csv.zip', bytes: bytes.subarray(0, 200_000) }], {
    at,
  });
  expect(cut).toMatchObject({ error: expect.stringContaining('not a whole ZIP file') });
  await ingest(dataDir, ucdpEvents, [{ name: 'ged261-csv.zip', bytes }], { at });
  expect(historyIn(dataDir).tallies).toEqual({ ML: { '2025-12': [3000, 6000] } });

  const { data } = await callsOn(dataDir)(getConflictEvents, { limit: 0 });
  const returned = data['ucdp-events'].events.length;
  expect(returned).toBeGreaterThan(50);
  expect(data.truncation).toEqual({
    reason: 'output_budget',
    original_event_count: 3000,
    returned_event_count: returned,
  });
  expect(await callsOn(dataDir)(getConflictEvents, { limit: 0, jmespath: 'length(data."ucdp-events".events)' })).toBe(
    3000,
  );
});

test('the demo filters by country and deaths', async () => {
  const { data } = await callDemo(getConflictEvents, { country: 'sudan', min_fatalities: 100, limit: 1 });
  expect(data['ucdp-events']).toMatchObject({
    events: [{ deathsBest: 112, dateStart: Date.parse('2026-08-28') }],
    version: '26.1',
    candidateVersion: '26.0.8',
    candidateComplete: true,
  });
  expect(data.scores.ciiScores.map(({ region }: Json) => region)).toEqual(['SD']);
});

test("an event that UCDP can place only in a country is recorded without that country's centre", async () => {
  const dataDir = emptyDataDir();
  const rows = [
    { id: 1, day: '2026-08-02', deaths: 3 },
    { id: 2, day: '2026-08-01', deaths: 3, place: 'Mali', at: [17, -4] as const },
  ];
  await ingest(dataDir, ucdpEvents, [ucdpFile('GEDEvent_v26_0_8.csv', rows)], { at });
  expect(dataDir.data.ledger.after(0, 10).map(({ record }) => record)).toMatchObject([
    { countries: ['ML'], location: { latitude: 14.5, longitude: -4.2 } },
    { countries: ['ML'], location: null },
  ]);
});
