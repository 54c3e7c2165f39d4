import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { type Document, readXml, unreadable } from '../../../core/document.ts';
import { gatherParts, inTurn } from '../../../core/parts.ts';
import { OneOrMany } from '../../../core/schema.ts';
import { round } from '../../../lib/numbers.ts';
import { mean } from '../../../lib/statistics.ts';
import { DAY, HOUR, MINUTE, newest, parseIso, toIso, utcDay } from '../../../lib/time.ts';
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
const Series = Type.Object({
  'in_Domain.mRID': Type.Object({ '#text': Type.String() }),
  'currency_Unit.name': Type.Literal('EUR'),
  curveType: Type.String(),
  'classificationSequence_AttributeInstanceComponent.position': Type.Optional(Type.String()),
  Period: OneOrMany(Period),
});
const Reply = Type.Object({ Publication_MarketDocument: Type.Object({ TimeSeries: OneOrMany(Series) }) });

interface MarketDay {
  readonly eic: string;
  readonly start: number;
  readonly date: string;
  /** One for each interval of the day. */
  readonly prices: readonly number[];
}

function marketDay(eic: string, period: Static<typeof Period>, omitsRepeats: boolean): MarketDay[] {
  const [start = 0, end = 0] = [parseIso(period.timeInterval.start), parseIso(period.timeInterval.end)];
  // The clocks change twice a year. Anything else is a part of a day, whose mean would mislead.
  if (Math.abs(end - start - DAY) > HOUR) return [];
  const intervals = (end - start) / (Number(period.resolution.slice(2, 4)) * MINUTE);
  const given = new Map([period.Point].flat().map((point) => [Number(point.position), Number(point['price.amount'])]));
  const prices: number[] = [];
  for (let position = 1; position <= intervals; position++) {
    const price = given.get(position) ?? (omitsRepeats ? prices.at(-1) : undefined);
    if (price === undefined) return [];
    prices.push(price);
  }
  // The day starts at midnight in Central Europe, so its middle has its date in UTC too.
  return [{ eic, start, date: utcDay(start + DAY / 2), prices }];
}

/** The whole days of the main auction, oldest first. Germany and Austria have a second auction. */
export function readMarketDays(document: Document): MarketDay[] {
  return [readXml(document, Reply).Publication_MarketDocument.TimeSeries]
    .flat()
    .filter((series) => (series['classificationSequence_AttributeInstanceComponent.position'] ?? '1') === '1')
    .flatMap(({ Period: periods, curveType, 'in_Domain.mRID': zone }) =>
      [periods].flat().flatMap((period) => marketDay(zone['#text'], period, curveType === 'A03')),
    )
    .sort((a, b) => a.start - b.start);
}

const stamp = (time: number): string => `${toIso(time).replace(/\D/g, '').slice(0, 10)}00`;

/** By zone, the mean price of the latest market day that has begun. */
export const dayAheadPrices = defineSource({
  id: 'entsoe',
  provider: entsoe,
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
  parse(documents, { previous, byHand, now }) {
    const parts = gatherParts(documents, {
      wanted: Object.keys(ZONES),
      previous,
      byHand,
      read(document) {
        const day = readMarketDays(document).findLast(({ date }) => date <= utcDay(now));
        const price = mean(day?.prices ?? []);
        if (!day || price === undefined) return undefined;
        const zone = Object.keys(ZONES).find((name) => ZONES[name] === day.eic);
        if (!zone) throw unreadable(document, `its zone is none of ${Object.keys(ZONES).join(', ')}.`);
        return [zone, { date: day.date, priceMwhEur: round(price, 2) }];
      },
    });
    return { ...parts, observedAt: newest(Object.values(parts.data).map(({ date }) => parseIso(date))) };
  },
  countRows: (zones) => Object.keys(zones).length,
});
