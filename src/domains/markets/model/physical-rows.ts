import { type Static, Type } from '@sinclair/typebox';
import type { DataOf } from '../../../core/dataset/dataset.ts';
import { Choice, Nullable } from '../../../core/schema.ts';
import { sum } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { isBusinessDay, US_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { DAY, HOUR, nextUtcMidnight, toIso } from '../../../lib/time/time.ts';
import type { PremiumHistory, physicalPremiums } from '../datasets/physical-premiums.ts';
import {
  Divergence,
  divergenceOf,
  LEAST_POINTS,
  METAL_NAMES,
  METALS,
  METHODOLOGY_VERSION,
  type Metal,
  NO_DIVERGENCE,
  WINDOW_POINTS,
} from './physical-divergence.ts';

type Histories = DataOf<typeof physicalPremiums>;

const SOURCES = { physical: 'Shanghai Gold Exchange', paper: 'COMEX, through Yahoo Finance', fx: 'Yahoo Finance' };
const FX_PAIR = 'CNY/USD';
const Text = Type.String();
const OptionalText = Type.Optional(Text);

const Leg = Type.Object({ price: Type.Number(), currency: Text, unit: Text, source: Text, asOf: Text });
export const Premiums = Type.Object({
  premiums: Type.Array(
    Type.Object({
      metal: Text,
      physical: Leg,
      paper: Leg,
      premiumUsdPerOz: Type.Number(),
      premiumPct: Type.Number(),
      computedAt: Text,
    }),
  ),
  fx: Type.Optional(
    Type.Object({ pair: Text, rate: Type.Number({ description: 'Dollars for a yuan.' }), source: Text, asOf: Text }),
  ),
});

export function premiumsOf(
  histories: Histories,
  metals: readonly Metal[],
  computedAt: number,
): Static<typeof Premiums> {
  const latest = metals.flatMap((metal) => histories[metal].points.slice(-1).map((point) => ({ metal, ...point })));
  return {
    premiums: latest.map(({ metal, date, yuan, paper, premiumUsdPerOz, premiumPct }) => ({
      metal,
      physical: { price: yuan, currency: 'CNY', unit: METALS[metal].unit, source: SOURCES.physical, asOf: date },
      paper: { ...paper, currency: 'USD', unit: 'troy ounce', source: SOURCES.paper },
      premiumUsdPerOz,
      premiumPct,
      computedAt: toIso(computedAt),
    })),
    fx: latest[0] && { pair: FX_PAIR, ...latest[0].fx, source: SOURCES.fx },
  };
}

export const STATES = ['ok', 'insufficient_history', 'stale_input', 'missing_input'] as const;
const verdictFields = { state: Choice(STATES), reason: Text, methodologyVersion: Text };

export const DivergenceReading = Type.Object({
  metal: Choice(METAL_NAMES),
  ...verdictFields,
  ...Divergence.properties,
  premiumPct: Nullable(Type.Number()),
  premiumUsdPerOz: Nullable(Type.Number()),
  historyPoints: Type.Integer(),
  historyWindowStart: OptionalText,
  historyWindowEnd: OptionalText,
  physicalAsOf: OptionalText,
  paperAsOf: OptionalText,
  provenance: Type.Object({
    physicalSource: Text,
    physicalSymbol: Text,
    physicalAsOf: OptionalText,
    paperSource: Text,
    paperSymbol: Text,
    paperAsOf: OptionalText,
    fxSource: Text,
    fxPair: Text,
    fxAsOf: OptionalText,
    historyWindowPoints: Type.Integer(),
    methodologyVersion: Text,
  }),
});
type DivergenceReading = Static<typeof DivergenceReading>;

export const Composite = Type.Object({
  ...verdictFields,
  index: Nullable(Type.Number()),
  weights: Type.Array(Type.Object({ metal: Text, weight: Type.Number(), methodologyVersion: Text })),
});
export const DivergenceIndex = Type.Object({
  readings: Type.Array(DivergenceReading),
  composite: Composite,
  evaluatedAt: Text,
  methodologyVersion: Text,
});

/** Days on which the exchange is closed do not count. */
function isOlderThan(allowed: number, quotedAt: number, now: number): boolean {
  let deadline = quotedAt + allowed;
  for (let day = nextUtcMidnight(quotedAt); day < deadline; day += DAY) {
    if (!isBusinessDay(day, US_HOLIDAYS)) deadline += DAY;
  }
  return now > deadline;
}

function verdictOn(
  { points, paperQuotedAt, fxQuotedAt }: PremiumHistory,
  now: number,
): Pick<DivergenceReading, 'state' | 'reason'> {
  const latest = points.at(-1);
  if (!paperQuotedAt || !fxQuotedAt)
    return { state: 'missing_input', reason: 'There is no COMEX price or exchange rate.' };
  if (!latest)
    return { state: 'missing_input', reason: 'There is no Shanghai benchmark for a day with a COMEX price.' };
  if (now - Date.parse(latest.date) > 12 * DAY)
    return { state: 'stale_input', reason: 'The Shanghai benchmark is over 12 days old.' };
  if (isOlderThan(36 * HOUR, paperQuotedAt, now))
    return { state: 'stale_input', reason: 'The COMEX price is over 36 trading hours old.' };
  if (isOlderThan(60 * HOUR, fxQuotedAt, now))
    return { state: 'stale_input', reason: 'The exchange rate is over 60 trading hours old.' };
  if (points.length < LEAST_POINTS)
    return { state: 'insufficient_history', reason: `It has ${points.length} of the ${LEAST_POINTS} days needed.` };
  return { state: 'ok', reason: '' };
}

function readingOf(metal: Metal, history: PremiumHistory, now: number): DivergenceReading {
  const { points } = history;
  const [verdict, latest] = [verdictOn(history, now), points.at(-1)];
  const dates = { physicalAsOf: latest?.date, paperAsOf: latest?.paper.asOf, methodologyVersion: METHODOLOGY_VERSION };
  return {
    metal,
    ...verdict,
    ...(verdict.state === 'ok'
      ? divergenceOf(
          metal,
          points.map(({ premiumPct }) => premiumPct),
        )
      : NO_DIVERGENCE),
    premiumPct: latest?.premiumPct ?? null,
    premiumUsdPerOz: latest?.premiumUsdPerOz ?? null,
    historyPoints: points.length,
    historyWindowStart: points[0]?.date,
    historyWindowEnd: latest?.date,
    ...dates,
    provenance: {
      physicalSource: SOURCES.physical,
      physicalSymbol: METALS[metal].benchmark,
      paperSource: SOURCES.paper,
      paperSymbol: METALS[metal].future,
      fxSource: SOURCES.fx,
      fxPair: FX_PAIR,
      fxAsOf: latest?.fx.asOf,
      historyWindowPoints: WINDOW_POINTS,
      ...dates,
    },
  };
}

/** The composite is of both metals, whichever are shown. */
export function divergenceIndexOf(
  histories: Histories,
  metals: readonly Metal[],
  now: number,
): Static<typeof DivergenceIndex> {
  const methodologyVersion = METHODOLOGY_VERSION;
  const readings = METAL_NAMES.map((metal) => readingOf(metal, histories[metal], now));
  const unsound = readings.find(({ state }) => state !== 'ok');
  const weighted = sum(readings.map(({ metal, index }) => METALS[metal].weight * (index ?? Number.NaN)));
  return {
    readings: readings.filter(({ metal }) => metals.includes(metal)),
    composite: {
      state: unsound?.state ?? 'ok',
      reason: unsound ? `${unsound.metal}: ${unsound.reason}` : '',
      index: unsound ? null : round(weighted, 2),
      weights: METAL_NAMES.map((metal) => ({ metal, weight: METALS[metal].weight, methodologyVersion })),
      methodologyVersion,
    },
    evaluatedAt: toIso(now),
    methodologyVersion,
  };
}
