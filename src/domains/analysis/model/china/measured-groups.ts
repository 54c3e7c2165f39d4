import { median } from 'simple-statistics';
import type { DataOf } from '../../../../core/dataset/dataset.ts';
import type { Reading } from '../../../../core/dataset/reading.ts';
import { distinct, ifAny, sum } from '../../../../lib/collections.ts';
import { percentChange, round } from '../../../../lib/numbers.ts';
import { formatCount } from '../../../../lib/text/text.ts';
import { periodEnd } from '../../../../lib/time/periods.ts';
import { toIso } from '../../../../lib/time/time.ts';
import type { ChinaIndicator } from '../../../economy/index.ts';
import type { NaturalEvent } from '../../../hazards/index.ts';
import type { dailyTransits, PortActivity } from '../../../maritime/index.ts';
import { dropPct } from '../../../maritime/index.ts';
import type { Quote } from '../../../markets/index.ts';
import type { carrierCharts } from '../../../trade/index.ts';
import { type Group, groupOf, type Observation, unreadGap } from './signal.ts';

type Transits = Reading<DataOf<typeof dailyTransits>>;
type Ports = Reading<readonly PortActivity[]>;
type Quotes = Reading<ReadonlyMap<string, Quote>>;

/** In percent. A smaller change is flat. */
const LEAST_MOVE = 3;
const LEAST_CLOSES = 10;
/** Smaller ports move by chance. */
const PORTS_IN_TREND = 10;
const PORTWATCH = { sourceName: 'IMF PortWatch', sourceUrl: 'https://portwatch.imf.org/' };

const fetched = ({ fetchedAt, state }: Extract<Reading<unknown>, { ok: true }>) => ({
  retrievedAt: fetchedAt,
  stale: state === 'stale',
});
const signed = (percent: number): string => `${percent > 0 ? '+' : ''}${percent}%`;

export function macroGroup(reading: Reading<readonly ChinaIndicator[]>): Group {
  if (!reading.ok) return groupOf('macro', undefined, unreadGap('statistics', 'Statistics', reading));
  const observations = reading.data
    .filter(({ value }) => value !== null)
    .map(
      ({
        id,
        label,
        unit,
        value,
        priorValue,
        observationDate = '',
        source = 'Unknown',
        stale = false,
      }): Observation => ({
        key: id,
        label,
        summary: `${value} (${unit}) in ${observationDate}${priorValue === null ? '' : `, after ${priorValue}`}.`,
        sourceName: source,
        publisherType: 'official_government',
        observedAt: periodEnd(observationDate),
        retrievedAt: reading.fetchedAt,
        stale,
        values: { value, priorValue, unit, period: observationDate },
      }),
    );
  const gaps = reading.data.flatMap(({ id, label, unavailableReason }) =>
    unavailableReason ? { family: id, reason: `${label}: ${unavailableReason}` } : [],
  );
  return groupOf('macro', observations, gaps);
}

type Trend = Observation & { readonly values: { readonly changePct: number } };

function transitTrend(transits: Transits, key: string, name: string): Trend | undefined {
  const days = transits.ok ? (transits.data[key] ?? []) : [];
  const [drop, last] = [dropPct(days), days.at(-1)];
  if (!transits.ok || drop === undefined || !last) return undefined;
  return {
    key,
    label: `Ship transits: ${name}`,
    summary: `${signed(-drop || 0)} in the week to ${last.date}, against the 30 days before.`,
    ...PORTWATCH,
    publisherType: 'independent_observation',
    observedAt: Date.parse(last.date),
    ...fetched(transits),
    derivation: 'The daily mean of 7 days over that of the 30 before.',
    values: { changePct: -drop || 0 },
  };
}

function portTrend(ports: Ports): Trend | undefined {
  if (!ports.ok) return undefined;
  const busiest = ports.data.slice(0, PORTS_IN_TREND);
  const change = ifAny(
    busiest.flatMap(({ trendDeltaPct }) => trendDeltaPct ?? []),
    median,
  );
  if (change === undefined || !busiest[0]) return undefined;
  const calls = formatCount(sum(ports.data.map(({ calls30d }) => calls30d)));
  return {
    key: 'ports',
    label: "Tanker calls at China's busiest ports",
    summary: `${signed(round(change, 1))} in 30 days, against the 30 before. All its ports had ${calls} calls of any kind.`,
    ...PORTWATCH,
    publisherType: 'independent_observation',
    observedAt: Date.parse(busiest[0].through),
    ...fetched(ports),
    derivation: `The median change at the ${busiest.length} busiest ports.`,
    values: { changePct: round(change, 1) },
  };
}

function priceTrend(quotes: Quotes, key: string, label: string): Trend | undefined {
  const quote = quotes.ok ? quotes.data.get(key) : undefined;
  const closes = quote?.sparkline ?? [];
  const changePct = quote && closes.length >= LEAST_CLOSES ? percentChange(closes[0], quote.price) : undefined;
  if (!quotes.ok || !quote || changePct === undefined) return undefined;
  return {
    key,
    label,
    summary: `${signed(changePct)} over ${closes.length} closes.`,
    sourceName: quote.source,
    publisherType: 'derived_output',
    observedAt: Date.parse(quote.asOf),
    ...fetched(quotes),
    derivation: 'The last price over the first close.',
    values: { changePct },
  };
}

type Carriers = Reading<DataOf<typeof carrierCharts>>;

function freightTrend(carriers: Carriers): Trend | undefined {
  const fund = carriers.ok ? carriers.data.BDRY : undefined;
  if (!carriers.ok || !fund) return undefined;
  const sparkline = fund.closes.map(({ value }) => value);
  const quote = { price: fund.price, sparkline, asOf: toIso(fund.quotedAt), source: 'yahoo-finance' };
  return priceTrend({ ...carriers, data: new Map([['BDRY', quote]]) }, 'BDRY', 'A fund of dry-bulk freight futures');
}

function hazardsInChina(alerts: Reading<readonly NaturalEvent[]>): Observation[] {
  if (!alerts.ok) return [];
  return alerts.data
    .filter(({ closed, alertLevel, countryCodes }) => !closed && alertLevel !== 'green' && countryCodes.includes('CN'))
    .map(({ id, title, alertLevel = 'ungraded', sourceName, sourceUrl, date }) => ({
      key: id,
      label: title,
      summary: `An open ${alertLevel} alert that concerns China. Its effect on transport is not known.`,
      sourceName,
      sourceUrl,
      publisherType: 'independent_observation',
      observedAt: date,
      ...fetched(alerts),
    }));
}

export function corridorGroup(transits: Transits, ports: Ports, alerts: Reading<readonly NaturalEvent[]>): Group {
  const observations = distinct([
    transitTrend(transits, 'taiwan_strait', 'Taiwan Strait'),
    portTrend(ports),
    ...hazardsInChina(alerts),
    transitTrend(transits, 'malacca_strait', 'Malacca Strait'),
    transitTrend(transits, 'hormuz_strait', 'Strait of Hormuz'),
  ]);
  return groupOf('corridor-conditions', transits.ok || ports.ok || alerts.ok ? observations : undefined, [
    { family: 'freight', reason: 'Freight rates, air cargo and rail have no open source.' },
    ...unreadGap('transits', 'Ship transits', transits),
    ...unreadGap('ports', 'Port calls', ports),
    ...unreadGap('hazards', 'Disaster alerts', alerts),
  ]);
}

export function nowcastGroup(inputs: {
  transits: Transits;
  ports: Ports;
  carriers: Carriers;
  commodities: Quotes;
  equities: Quotes;
}): Group {
  const proxies = Object.entries({
    'port calls': portTrend(inputs.ports),
    'strait transits': transitTrend(inputs.transits, 'taiwan_strait', 'Taiwan Strait'),
    freight: freightTrend(inputs.carriers),
    copper: priceTrend(inputs.commodities, 'HG=F', 'Copper'),
    'Shanghai shares': priceTrend(inputs.equities, '000001.SS', 'Shanghai Composite'),
  });
  const observations = distinct(proxies.map(([, trend]) => trend)).map((trend): Observation => {
    const { changePct } = trend.values;
    const direction = Math.abs(changePct) < LEAST_MOVE ? 'flat' : changePct > 0 ? 'rising' : 'falling';
    const summary = `A proxy for activity, and ${direction}: ${trend.summary}`;
    return { ...trend, summary, publisherType: 'derived_output', values: { changePct, direction } };
  });
  return groupOf('activity-nowcast', Object.values(inputs).some(({ ok }) => ok) ? observations : undefined, [
    {
      family: 'official-activity',
      reason: 'No official series of activity is read, so the proxies are compared with none.',
    },
    ...proxies.flatMap(([family, trend]) => (trend ? [] : { family, reason: `No trend is known for ${family}.` })),
  ]);
}
