import { describe, expect, test } from 'bun:test';
import { type Chokepoint, chokepoints } from '../../../src/domains/maritime/datasets/chokepoints.ts';
import type { TransitDay } from '../../../src/domains/maritime/datasets/daily-transits.ts';
import { assessChokepoint, type Evidence } from '../../../src/domains/maritime/model/chokepoint-assessment.ts';
import { dropPct, estimateFlow, weekOverWeekPct } from '../../../src/domains/maritime/model/transit-trends.ts';
import { getChokepointScores } from '../../../src/domains/maritime/routes/maritime.ts';
import { getChokepointStatus } from '../../../src/domains/maritime/tools/get-chokepoint-status.ts';
import { DAY, utcDay } from '../../../src/lib/time/time.ts';
import { callDemo, callsOn, type Json } from '../../support/calls.ts';
import { demoDataDir } from '../../support/folders.ts';

/** `usual` ships a day, then a last week of `lately`. Half are tankers of 1,000 tons. */
function history(length: number, usual: number, lately: number): TransitDay[] {
  return Array.from({ length }, (_, day) => {
    const total = day < length - 7 ? usual : lately;
    return { date: utcDay(day * DAY), total, tanker: total / 2, cargo: total / 2, capTanker: total * 500 };
  });
}

describe('trends', () => {
  test('100 ships a day falling to 40', () => {
    const days = history(40, 100, 40);
    expect([weekOverWeekPct(days), dropPct(days)]).toEqual([-60, 60]);
    expect(estimateFlow(days, 21)).toEqual({
      currentMbd: 8.4,
      baselineMbd: 21,
      flowRatio: 0.4,
      disrupted: true,
      source: 'portwatch-dwt',
    });
  });

  test('counts stand in for missing tonnage, and the ratio stops at 1.5', () => {
    const days = history(40, 10, 30).map((day) => ({ ...day, capTanker: 0 }));
    expect(estimateFlow(days, 2)).toMatchObject({
      currentMbd: 3,
      flowRatio: 1.5,
      disrupted: false,
      source: 'portwatch-counts',
    });
  });

  test('too little history, or a missing day, gives no figure', () => {
    expect([
      weekOverWeekPct(history(13, 100, 40)),
      dropPct(history(36, 100, 40)),
      estimateFlow(history(39, 100, 40), 21),
    ]).toEqual([undefined, undefined, undefined]);
    const holed = history(60, 100, 100).toSpliced(-3, 1);
    expect([weekOverWeekPct(holed), dropPct(holed), estimateFlow(holed, 21)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe('scores', () => {
  const quiet: Evidence = {
    history: history(40, 100, 100),
    picture: undefined,
    warnings: [],
    incidents: [],
    armedEvents: [],
  };
  const named = (id: string): Chokepoint => chokepoints.data.find((one) => one.id === id) as Chokepoint;

  test('tier 40, four warnings 15 and a signal 10 make 65', () => {
    const strait = named('bab_el_mandeb');
    const warnings = [...Array(4).fill([strait.location]), [{ latitude: 0, longitude: 0 }]];
    expect(assessChokepoint(strait, { ...quiet, history: history(40, 100, 50), warnings })).toMatchObject({
      disruptionScore: 65,
      activeWarnings: 4,
      summary: { anomaly: { dropPct: 50, signal: true }, riskLevel: 'high' },
    });
  });

  test('armed events count within 50 km, and alone reach no more than elevated', () => {
    const canal = named('panama');
    const inland = { ...canal.location, latitude: canal.location.latitude + 0.5 };
    const summaryWith = (near: number) =>
      assessChokepoint(canal, { ...quiet, armedEvents: [inland, ...Array(near).fill(canal.location)] }).summary;
    expect(summaryWith(2)).toMatchObject({ incidentCount7d: 2, armedEventCount7d: 2, riskLevel: 'normal' });
    expect(summaryWith(9).riskLevel).toBe('elevated');
  });

  test('a peaceful canal is normal only while that is known', () => {
    const canal = named('panama');
    const levelOf = (evidence: Partial<Evidence>): string =>
      assessChokepoint(canal, { ...quiet, ...evidence }).summary.riskLevel;
    expect(levelOf({})).toBe('normal');
    expect(levelOf({ history: history(40, 100, 10) })).toBe('critical');
    expect(levelOf({ incidents: [canal.location] })).toBe('elevated');
    expect([levelOf({ history: undefined }), levelOf({ warnings: undefined })]).toEqual(['', '']);
  });
});

describe('in the demo', () => {
  test.each(['hormuz', 'Strait of Hormuz', 'strait-of-hormuz', 'HORMUZ_STRAIT'])(
    '%s selects Hormuz',
    async (chokepoint) => {
      const { data } = await callDemo(getChokepointStatus, { chokepoint });
      expect(data['transit-summaries'].summaries).toEqual({
        hormuz_strait: expect.objectContaining({
          todayTotal: 2,
          todayTanker: 1,
          incidentCount7d: 2,
          armedEventCount7d: 0,
          riskLevel: 'critical',
        }),
      });
      expect(Object.keys(data.chokepoint_transits.transits)).toEqual(['Strait of Hormuz']);
      expect(data['chokepoint-flows'].hormuz_strait).toMatchObject({ baselineMbd: 20.9, disrupted: true });
    },
  );

  test('an unknown chokepoint is refused, and dataset selects labels', async () => {
    await expect(callDemo(getChokepointStatus, { chokepoint: 'atlantis' })).rejects.toThrow('hormuz_strait');
    const { data } = await callDemo(getChokepointStatus, { dataset: '_countries', limit: 2 });
    expect(data).toEqual({ _countries: ['AE', 'IR'] });
  });

  test('a place where no ship is heard has no count, and PortWatch alone still answers', async () => {
    const { data } = await callDemo(getChokepointStatus);
    expect(data['transit-summaries'].summaries.suez).toMatchObject({ todayTotal: null, dataAvailable: true });
    const alone = await callsOn(await demoDataDir(), { choice: { disable: ['aisstream', 'nga-msi'] } })(
      getChokepointStatus,
    );
    expect(alone.data.chokepoint_transits).toBeNull();
    expect(alone.data['transit-summaries'].summaries.hormuz_strait).toMatchObject({
      todayTotal: null,
      incidentCount7d: null,
      armedEventCount7d: 2,
      latestDay: { total: 52 },
    });
  });

  test('the route scores Hormuz 70 + 15 + 5, and has no green without evidence', async () => {
    const { chokepoints: rows } = await callDemo(getChokepointScores);
    expect(rows[0]).toMatchObject({ id: 'hormuz_strait', disruptionScore: 90, status: 'red', congestionLevel: 'low' });
    const blind = await callsOn(await demoDataDir(), { choice: { disable: ['imf-portwatch'] } })(getChokepointScores);
    expect(blind.upstreamUnavailable).toBe(true);
    expect(blind.chokepoints.map(({ status }: Json) => status)).not.toContain('green');
  });
});

test("the oil baselines are the EIA's figures for 2023", async () => {
  const { data } = await callDemo(getChokepointStatus, { dataset: 'chokepoint-baselines' });
  expect(Object.fromEntries(data['chokepoint-baselines'].chokepoints.map(({ id, mbd }: Json) => [id, mbd]))).toEqual({
    hormuz_strait: 20.9,
    malacca_strait: 23.7,
    suez: 8.8,
    bab_el_mandeb: 8.6,
    bosphorus: 3.4,
    panama: 2.1,
  });
});
