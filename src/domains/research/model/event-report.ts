import { type Static, Type } from '@sinclair/typebox';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { fold, quote } from '../../../lib/text/text.ts';
import { DAY, toIso, utcDay } from '../../../lib/time/time.ts';
import { conferences, TechEvent } from '../datasets/conferences.ts';

export const EVENT_TYPES = ['conference', 'earnings', 'ipo', 'other'] as const;

export const EventReport = Type.Object({
  success: Type.Boolean(),
  events: Type.Array(TechEvent),
  count: Type.Integer({ description: 'Of the events listed.' }),
  conferenceCount: Type.Integer(),
  mappableCount: Type.Integer({ description: 'Events with coordinates, which the source does not give.' }),
  lastUpdated: Type.String(),
});

interface EventQuery {
  readonly type?: (typeof EVENT_TYPES)[number] | 'all';
  readonly source?: string;
  readonly mappable?: boolean;
  readonly days?: number;
  readonly limit: number;
}

/** Why no event could match, if none could. */
function gapOf({ type = 'all', source, mappable }: EventQuery): string | undefined {
  const { name } = conferences.provider;
  if (type !== 'all' && type !== 'conference') return `Only conferences are collected, not events of type ${type}.`;
  if (source && fold(source) !== name) return `${quote(source)} is not read. The only source is ${name}.`;
  return mappable ? `${name} gives no coordinates.` : undefined;
}

/** The events that had not ended when the list was fetched. */
export function eventReport(
  query: EventQuery,
  context: OperationContext<typeof conferences>,
): Static<typeof EventReport> | null {
  const reading = context.read(conferences);
  if (!reading.ok) return null;
  const gap = gapOf(query);
  if (gap) context.notCovered(conferences, gap);
  const { data, fetchedAt } = reading;
  const isInPeriod = ({ startDate, endDate = startDate }: TechEvent): boolean =>
    endDate >= utcDay(fetchedAt) && (!query.days || startDate <= utcDay(fetchedAt + query.days * DAY));
  const events = context.take(conferences, gap ? [] : data.filter(isInPeriod), query.limit);
  const count = events.length;
  return { success: true, events, count, conferenceCount: count, mappableCount: 0, lastUpdated: toIso(fetchedAt) };
}
