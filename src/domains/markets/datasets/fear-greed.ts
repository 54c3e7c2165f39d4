import { type Static, type TProperties, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import { defineDerived, earlier, type Readings, soleInput } from '../../../core/dataset/dataset.ts';
import { dataOf, newestFetch, type Reading } from '../../../core/dataset/reading.ts';
import { Nullable } from '../../../core/schema.ts';
import { ifAny } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { periodBefore } from '../../../lib/time/periods.ts';
import { DAY, toIso } from '../../../lib/time/time.ts';
import { isOverdue, type SeriesById } from '../../../providers/fred-source.ts';
import { FED_FUNDS, fedFunds, UNEMPLOYMENT, usReleases } from '../../economy/index.ts';
import {
  CATEGORY_NAMES,
  Category,
  financialStress,
  type Indicators,
  Label,
  labelOf,
  scoreFearGreed,
} from '../model/fear-greed-method.ts';
import { movingAverage, rateOfChange, relativeStrength } from '../model/series-measures.ts';
import { SECTORS } from '../model/symbols.ts';
import { CLOSES, CONDITIONS, financialConditions } from './fred-markets.ts';
import { marketCloses } from './market-closes.ts';
import { isOldQuote } from './quotes.ts';
import { cryptoSentiment, stockSentiment } from './sentiment.ts';
import { type Charts, indicatorCharts, sectorCharts } from './yahoo-charts.ts';

const Metric = <P extends TProperties>(more: P) => Nullable(Type.Object({ value: Type.Number(), ...more }));
const label = Type.String();

export const FearGreed = Type.Object({
  timestamp: Type.String(),
  unavailable: Type.Boolean({ description: 'Too little is known for a composite.' }),
  coveragePct: Type.Number({ description: 'The share of the composite that rests on data. The rest is a neutral 50.' }),
  composite: Type.Optional(
    Type.Object({
      score: Type.Number(),
      label: Label,
      previous: Nullable(Type.Number(), { description: 'A day earlier, if on the same coverage.' }),
    }),
  ),
  categories: Type.Object(Object.fromEntries(CATEGORY_NAMES.map((name) => [name, Category]))),
  headerMetrics: Type.Object({
    cnnFearGreed: Metric({ label }),
    cryptoFearGreed: Metric({ label }),
    putCall: Metric({}),
    vix: Metric({}),
    hySpread: Metric({}),
    yield10y: Metric({}),
    fedRate: Nullable(Type.Object({ value: Type.String() })),
    fsi: Metric({ label, hygPrice: Type.Number(), tltPrice: Type.Number() }),
  }),
  sectorPerformance: Type.Array(Type.Object({ symbol: Type.String(), name: Type.String(), change1d: Type.Number() })),
});
export type FearGreed = Static<typeof FearGreed>;

const INPUTS = {
  charts: indicatorCharts,
  sectors: sectorCharts,
  closes: marketCloses,
  conditions: financialConditions,
  funds: fedFunds,
  releases: usReleases,
  cnn: stockSentiment,
  crypto: cryptoSentiment,
};
const CADENCES = { ...CLOSES, ...CONDITIONS, FEDFUNDS: FED_FUNDS, UNRATE: UNEMPLOYMENT };

/** An input that was overdue at the newest fetch counts as missing, so that a frozen one cannot hold the score still. */
function currentInputs(inputs: Readings<typeof INPUTS>) {
  const at = newestFetch(Object.values(inputs)) ?? 0;
  const isCurrent = (time = 0): boolean => !isOldQuote(time, at);
  const fred: SeriesById = {
    ...Object.fromEntries(Object.entries(dataOf(inputs.closes) ?? {}).map(([id, { confirmed }]) => [id, confirmed])),
    ...dataOf(inputs.conditions),
    ...dataOf(inputs.funds),
    ...dataOf(inputs.releases),
  };
  const charts: Charts = { ...dataOf(inputs.charts), ...dataOf(inputs.sectors) };
  return {
    at,
    gauge: <T>(reading: Reading<T>): T | undefined =>
      reading.ok && isCurrent(reading.observedAt) ? reading.data : undefined,
    chart: (symbol: string) =>
      isCurrent(charts[symbol]?.quotedAt) && !charts[symbol]?.unconfirmed ? charts[symbol] : undefined,
    series(id: keyof typeof CADENCES) {
      const date = fred[id]?.at(-1)?.date;
      return date && !isOverdue(CADENCES[id], date, at) ? (fred[id] ?? []) : [];
    },
  };
}

function indicatorsOf(
  { chart, series, gauge }: ReturnType<typeof currentInputs>,
  { cnn, crypto }: Readings<typeof INPUTS>,
): Indicators {
  const values = (id: keyof typeof CADENCES): number[] => series(id).map(({ value }) => value);
  const closes = (symbol: string): number[] => chart(symbol)?.closes.map(({ value }) => value) ?? [];
  const spx = chart('^GSPC') ? closes('^GSPC') : values('SP500');
  const strengths = Object.keys(SECTORS).flatMap((symbol) => relativeStrength(closes(symbol)) ?? []);
  const money = series('M2SL').at(-1);
  const moneyYearAgo =
    money && series('M2SL').find(({ date }) => date.slice(0, 7) === periodBefore(money.date.slice(0, 7), 12));
  const [hySpread, hyEarlier] = [values('BAMLH0A0HYM2').at(-1), values('BAMLH0A0HYM2').at(-21)];
  return {
    cnnFearGreed: gauge(cnn)?.value,
    putCallRatio: gauge(cnn)?.putCallRatio,
    cryptoFg: gauge(crypto)?.value,
    vix: chart('^VIX')?.price ?? values('VIXCLS').at(-1),
    vix3m: chart('^VIX3M')?.price ?? values('VXVCLS').at(-1),
    skew: chart('^SKEW')?.price,
    spxPrice: spx.at(-1),
    sma20: movingAverage(spx, 20),
    sma50: movingAverage(spx, 50),
    sma200: movingAverage(spx, 200),
    spxRoc20d: rateOfChange(spx, 20),
    sectorRsiAvg: strengths.length === Object.keys(SECTORS).length ? ifAny(strengths, mean) : undefined,
    rspReturn30d: rateOfChange(closes('RSP'), 30),
    spyReturn30d: rateOfChange(closes('SPY'), 30),
    goldReturn30d: rateOfChange(closes('GC=F'), 30),
    tltReturn30d: rateOfChange(closes('TLT'), 30),
    dxyChange30d: rateOfChange(closes('DX-Y.NYB'), 30),
    m2Yoy: money && moneyYearAgo && rateOfChange([moneyYearAgo.value, money.value], 1),
    fedBsMom: rateOfChange(values('WALCL'), 4),
    sofr: values('SOFR').at(-1),
    hySpread,
    igSpread: values('BAMLC0A0CM').at(-1),
    hyChange20d: hySpread && hyEarlier && round(hySpread - hyEarlier, 2),
    fedRate: values('FEDFUNDS').at(-1),
    t10y2y: values('T10Y2Y').at(-1),
    unrate: values('UNRATE').at(-1),
  };
}

export const fearGreedScores = defineDerived({
  id: 'fear-greed-scores',
  inputs: INPUTS,
  derive(inputs): FearGreed {
    const current = currentInputs(inputs);
    const indicators = indicatorsOf(current, inputs);
    const { score, ...scored } = scoreFearGreed(indicators);
    const { vix, hySpread, putCallRatio, fedRate } = indicators;
    const [hyg, tlt, cnn] = [current.chart('HYG')?.price, current.chart('TLT')?.price, current.gauge(inputs.cnn)];
    const metric = (value: number | undefined) => (value === undefined ? null : { value });
    return {
      timestamp: toIso(current.at),
      unavailable: score === undefined,
      composite: score === undefined ? undefined : { score, label: labelOf(score), previous: null },
      ...scored,
      headerMetrics: {
        cnnFearGreed: cnn ? { value: cnn.value, label: cnn.label } : null,
        cryptoFearGreed: current.gauge(inputs.crypto) ?? null,
        putCall: metric(putCallRatio),
        vix: metric(vix),
        hySpread: metric(hySpread),
        yield10y: metric(current.series('DGS10').at(-1)?.value),
        fedRate: fedRate === undefined ? null : { value: `${fedRate.toFixed(2)}%` },
        fsi: hyg && tlt && vix && hySpread ? financialStress(hyg, tlt, vix, hySpread) : null,
      },
      sectorPerformance: Object.entries(SECTORS).flatMap(([symbol, name]) => {
        const change1d = current.chart(symbol)?.changePct;
        return change1d === undefined ? [] : [{ symbol, name, change1d }];
      }),
    };
  },
});

export const fearGreed = defineDerived({
  id: 'fear-greed',
  inputs: { today: fearGreedScores, yesterday: earlier(fearGreedScores, DAY) },
  derive({ today, yesterday }): FearGreed {
    const { data } = soleInput(today);
    // On other inputs, the difference would be ours and not the market's.
    const comparable = yesterday.ok && yesterday.data.coveragePct === data.coveragePct ? yesterday.data : undefined;
    return {
      ...data,
      composite: data.composite && { ...data.composite, previous: comparable?.composite?.score ?? null },
    };
  },
});
