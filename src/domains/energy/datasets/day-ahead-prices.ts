import { type Static, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import { defineSource } from '../../../core/dataset/dataset.ts';
import type { Document } from '../../../core/dataset/document.ts';
import { gatherParts, inTurn } from '../../../core/dataset/parts.ts';
import type { RowReader } from '../../../core/dataset/rows.ts';
import { OneOrMany } from '../../../core/schema.ts';
import { readXml } from '../../../formats/documents.ts';
import { ifAny } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { DAY, HOUR, MINUTE, newest, parseIso, toIso, utcDay } from '../../../lib/time/time.ts';
import { entsoe } from '../../../providers/entsoe.ts';

/** The EIC code of each bidding zone. A zone's name starts with its country's code. */
const ZONES: Readonly<Record<string, string>> = {
  AT: '10YAT-APG------L',
  BE: '10YBE----------2',
  CZ: '10YCZ-CEPS-----N',
  DE: '10Y1001A1001A82H',
  DK1: '10YDK-1--------W',
  DK2: '10YDK-2--------M',
  ES: '10YES-REE------0',
  FI: '10YFI-1--------U',
  FR: '10YFR-RTE------C',
  GR: '10YGR-HTSO-----Y',
  HU: '10YHU-MAVIR----U',
  NL: '10YNL----------L',
  PT: '10YPT-REN------W',
};

const Period = Type.Object({
  timeInterval: Type.Object({ start: Type.String(), end: Type.String() }),
  resolution: Type.String({ pattern: '^PT(15|30|60)M$' }),
  Point: OneOrMany(
    Type.Object({
      position: Type.String({ pattern: '^[0-9]+$' }),
      'price.amount': Type.String({ pattern: '^-?[0-9]+([.][0-9]+)?$' }),
    }),
  ),
});
const AUCTION = 'classificationSequence_AttributeInstanceComponent.position';
const Series = Type.Object({
  'in_Domain.mRID': Type.Object({ '#text': Type.String() }),
  'currency_Unit.name': Type.Literal('EUR'),
  curveType: Type.String(),
  [AUCTION]: Type.Optional(Type.String()),
  Period: OneOrMany(Period),
});
const Reply = Type.Object({ Publication_MarketDocument: Type.Object({ TimeSeries: Type.Unknown() }) });

interface MarketDay {
  readonly zone: string;
  readonly start: number;
  readonly date: string;
  /** One for each interval of the day. */
  readonly prices: readonly number[];
}

function marketDay(zone: string, period: Static<typeof Period>, omitsRepeats: boolean): MarketDay[] {
  const [start, end] = [parseIso(period.timeInterval.start), parseIso(period.timeInterval.end)];
  if (start === undefined || end === undefined || end <= start || end - start > DAY + HOUR)
    throw new Error('its period is not within a day');
  // The clocks change twice a year. Anything else is a part of a day, whose mean would mislead.
  if (end - start < DAY - HOUR) return [];
  const intervals = (end - start) / (Number(period.resolution.slice(2, 4)) * MINUTE);
  const given = new Map([period.Point].flat().map((point) => [Number(point.position), Number(point['price.amount'])]));
  const prices: number[] = [];
  for (let position = 1; position <= intervals; position++) {
    const price = given.get(position) ?? (omitsRepeats ? prices.at(-1) : undefined);
    if (price === undefined) throw new Error(`it has no price at position ${position}`);
    prices.push(price);
  }
  // The day starts at midnight in Central Europe, so its middle has its date in UTC too.
  return [{ zone, start, date: utcDay(start + DAY / 2), prices }];
}

/** Germany and Austria have a second auction. */
function daysOfMainAuction(series: Static<typeof Series>): MarketDay[] | undefined {
  const { Period: periods, curveType, 'in_Domain.mRID': domain, [AUCTION]: auction = '1' } = series;
  if (!/^\d+$/.test(auction)) throw new Error('its auction is not a number');
  if (auction !== '1') return undefined;
  const zone = Object.keys(ZONES).find((name) => ZONES[name] === domain['#text']);
  if (!zone) throw new Error(`its zone is none of ${Object.keys(ZONES).join(', ')}`);
  return [periods].flat().flatMap((period) => marketDay(zone, period, curveType === 'A03'));
}

/** The whole days, oldest first. A bad point costs its series, since a gap would read as a repeat of the price before. */
export function readMarketDays(document: Document, rows: RowReader): MarketDay[] {
  const series = [readXml(document, Reply).Publication_MarketDocument.TimeSeries].flat();
  return rows
    .read(document, series, { from: Series, read: daysOfMainAuction })
    .flat()
    .sort((a, b) => a.start - b.start);
}

const stamp = (time: number): string => `${toIso(time).replace(/\D/g, '').slice(0, 10)}00`;

/** By zone, the mean price of the latest market day that has begun. */
export const dayAheadPrices = defineSource({
  id: 'entsoe',
  covers: 'The mean day-ahead power price in 13 bidding zones.',
  provider: entsoe,
  proof: {
    level: 'partial',
    note: "Four days of 2025 for Spain, at both resolutions. The other zones' codes are in no recording.",
  },
  domain: 'energy',
  schema: Type.Record(Type.String(), Type.Object({ date: Type.String(), priceMwhEur: Type.Number() })),
  every: 6 * HOUR,
  maxFetchAge: 2 * DAY,
  maxContentAge: 3 * DAY,
  health: { minRows: 1, maxShrink: 0.5 },
  fetch: ({ tryDownload, keys, now }) =>
    inTurn(Object.entries(ZONES), ([zone, eic]) => {
      const query = new URLSearchParams({
        securityToken: keys.ENTSO_E_TOKEN ?? '',
        documentType: 'A44',
        in_Domain: eic,
        out_Domain: eic,
        periodStart: stamp(now - 2 * DAY),
        periodEnd: stamp(now + DAY),
      });
      return tryDownload({ name: `${zone}.xml`, url: `https://web-api.tp.entsoe.eu/api?${query}` });
    }),
  parse(documents, { previous, byHand, now, rows }) {
    const parts = gatherParts(documents, {
      wanted: Object.keys(ZONES),
      previous,
      byHand,
      read(document) {
        const day = readMarketDays(document, rows).findLast(({ date }) => date <= utcDay(now));
        const price = ifAny(day?.prices ?? [], mean);
        return day && price !== undefined ? [day.zone, { date: day.date, priceMwhEur: round(price, 2) }] : undefined;
      },
    });
    return { ...parts, observedAt: newest(Object.values(parts.data).map(({ date }) => parseIso(date))) };
  },
  countRows: (zones) => Object.keys(zones).length,
});
