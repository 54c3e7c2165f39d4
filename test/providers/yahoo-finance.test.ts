import { expect, test } from 'bun:test';
import { checkChart } from '../../src/domains/markets/model/chart-checks.ts';
import { readChart } from '../../src/providers/yahoo-finance.ts';
import { documentOf } from '../support/folders.ts';
import { rows } from '../support/rows.ts';

function changeWith(closes: Record<string, number | null>): number | undefined {
  const timestamp = Object.keys(closes).map((day) => Date.parse(`${day}T15:00:00Z`) / 1000);
  const meta = { symbol: 'DEMO', gmtoffset: 0, regularMarketPrice: 110, regularMarketTime: timestamp.at(-1) };
  const result = [{ meta, timestamp, indicators: { quote: [{ close: Object.values(closes) }] } }];
  return checkChart(readChart(documentOf('DEMO.json', { chart: { result } }), rows())).changePct;
}

test("a day's change is unknown where the session before has no close", () => {
  expect(changeWith({ '2026-03-02': 100, '2026-03-03': null, '2026-03-04': 110 })).toBeUndefined();
});

test('a day without a session, or an older null bar, leaves the change known', () => {
  expect(changeWith({ '2026-03-02': 100, '2026-03-04': 110 })).toBe(10);
  expect(changeWith({ '2026-03-02': null, '2026-03-03': 100, '2026-03-04': 110 })).toBe(10);
});

test('a bar from before the clocks went back keeps its day', () => {
  const seconds = (time: string): number => Date.parse(time) / 1000;
  const exchange = { exchangeTimezoneName: 'America/New_York', gmtoffset: -18_000 };
  const meta = { symbol: 'GC=F', ...exchange, regularMarketPrice: 1, regularMarketTime: seconds('2026-11-02T15:00Z') };
  const timestamp = ['2026-10-30T00:00-04:00', '2026-11-02T00:00-05:00'].map(seconds);
  const result = [{ meta, timestamp, indicators: { quote: [{ close: [1, 1] }] } }];
  const { bars } = readChart(documentOf('GC_F.json', { chart: { result } }), rows());
  expect(bars.map(({ date }) => date)).toEqual(['2026-10-30', '2026-11-02']);
});
