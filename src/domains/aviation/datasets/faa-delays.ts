import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, soleDocument, unreadable } from '../../../core/dataset/document.ts';
import type { RowReader } from '../../../core/dataset/rows.ts';
import { EpochMs, OneOrMany } from '../../../core/schema.ts';
import { readXml } from '../../../formats/documents.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { cleanText, quote } from '../../../lib/text/text.ts';
import { MINUTE, parseIso } from '../../../lib/time/time.ts';
import { faaStatus } from '../../../providers/faa-nas-status.ts';
import { AirportEvent, delaySeverity, eventRecords, withoutEvents } from '../model/airport-event.ts';
import { closureAt, mentionsClosure } from '../model/closure-notice.ts';
import { codeOfFaaId } from './airports.ts';

const Text = Type.Optional(Type.String());
/** One element, or several. */
const Many = Type.Optional(Type.Unknown());
const List = <P extends Record<string, TSchema>>(items: P) =>
  Type.Optional(Type.Union([Type.Literal(''), Type.Object(items)]));

const Entry = Type.Object({ ARPT: Type.String({ pattern: '^ *[A-Z0-9]{3,4} *$' }), Reason: Text });
type Entry = Static<typeof Entry>;
const Stop = Type.Object({ ...Entry.properties, End_Time: Text });
const Programme = Type.Object({ ...Entry.properties, Avg: Text, Max: Text });
const Delay = Type.Object({
  ...Entry.properties,
  Arrival_Departure: Type.Optional(OneOrMany(Type.Object({ '@Type': Text, Min: Text, Max: Text }))),
});

const Block = Type.Object({
  Ground_Stop_List: List({ Program: Many }),
  Ground_Delay_List: List({ Ground_Delay: Many }),
  Arrival_Departure_Delay_List: List({ Delay: Many }),
  Airport_Closure_List: List({ Airport: Many }),
});
const Reply = Type.Object({
  AIRPORT_STATUS_INFORMATION: Type.Object({ Update_Time: Type.String(), Delay_type: Type.Optional(OneOrMany(Block)) }),
});

const all = <T>(items: T | T[] | undefined | ''): T[] => (items ? ([items].flat() as T[]) : []);

/** "1 hour and 40 minutes" is 100. */
function minutesIn(text = ''): number | undefined {
  const [hours, minutes] = [/(\d+) hour/, /(\d+) minute/].map((unit) => unit.exec(text)?.[1]);
  return hours || minutes ? Number(hours ?? 0) * 60 + Number(minutes ?? 0) : undefined;
}

function about({ ARPT, Reason = '' }: Entry, more = ''): Pick<AirportEvent, 'airport' | 'reason'> {
  return { airport: codeOfFaaId(cleanText(ARPT, 4)), reason: cleanText(`${Reason}${more}`, 300) };
}

/** `Start` and `Reopen` have no year, but the notice ends with YYMMDDHHMM-YYMMDDHHMM. */
function toClosure(entry: Entry, time: number): AirportEvent[] {
  const text = cleanText(entry.Reason ?? '', 2000);
  const [from, to] = (/(\d{10})-(\d{10})?/.exec(text)?.slice(1) ?? []).map((stamp) =>
    parseIso(stamp?.replace(/(..)(..)(..)(..)(..)/, '20$1-$2-$3T$4:$5') ?? ''),
  );
  // The FAA lists it as a closure, so words that we cannot read are not taken for an open airport.
  if (!mentionsClosure(text)) return [{ ...about(entry), type: 'CLOSURE', severity: 'UNKNOWN', startedAt: from }];
  const closure = closureAt({ text, from, to }, time);
  return closure ? [{ ...about(entry), ...closure, startedAt: from }] : [];
}

function toStop(stop: Static<typeof Stop>): AirportEvent {
  return { ...about(stop, stop.End_Time && `; until ${stop.End_Time}`), type: 'GROUND_STOP', severity: 'SEVERE' };
}

function toGroundDelay(programme: Static<typeof Programme>): AirportEvent {
  const [avgDelayMinutes, maxDelayMinutes] = [minutesIn(programme.Avg), minutesIn(programme.Max)];
  const severity = delaySeverity(avgDelayMinutes);
  return { ...about(programme), type: 'GROUND_DELAY', severity, avgDelayMinutes, maxDelayMinutes };
}

function toDelays(delay: Static<typeof Delay>): AirportEvent[] {
  return (delay.Arrival_Departure ? all(delay.Arrival_Departure) : [{}]).map(({ '@Type': way, Min, Max }) => {
    const [least, most] = [minutesIn(Min), minutesIn(Max)];
    // The FAA gives a range here, and its middle stands for the average.
    const avgDelayMinutes = least === undefined || most === undefined ? undefined : Math.round((least + most) / 2);
    const type = way === 'Arrival' ? 'ARRIVAL_DELAY' : way === 'Departure' ? 'DEPARTURE_DELAY' : 'GENERAL';
    const severity = delaySeverity(avgDelayMinutes ?? least ?? most);
    return { ...about(delay), type, severity, avgDelayMinutes, maxDelayMinutes: most };
  });
}

function eventsIn(document: Document, block: Static<typeof Block>, time: number, rows: RowReader): AirportEvent[] {
  const stops = all(block.Ground_Stop_List).flatMap(({ Program }) => all(Program));
  const programmes = all(block.Ground_Delay_List).flatMap(({ Ground_Delay }) => all(Ground_Delay));
  const delays = all(block.Arrival_Departure_Delay_List).flatMap(({ Delay }) => all(Delay));
  const closures = all(block.Airport_Closure_List).flatMap(({ Airport }) => all(Airport));
  const key = ({ ARPT }: Entry): string => ARPT;
  return [
    ...rows.read(document, stops, { from: Stop, key, read: toStop }),
    ...rows.read(document, programmes, { from: Programme, key, read: toGroundDelay }),
    ...rows.read(document, delays, { from: Delay, key, read: toDelays }).flat(),
    ...rows.read(document, closures, { from: Entry, key, read: (closure) => toClosure(closure, time) }).flat(),
  ];
}

export const faaDelays = defineSource({
  id: 'faa-nas-status',
  covers:
    "US delays and closures. A small airport has the FAA's id as its `iata`, with a K before it where a foreign airport has that code (`KHND`).",
  provider: faaStatus,
  proof: { level: 'real', note: 'The whole reply of 29 July 2026, which had no ground stop.' },
  domain: 'aviation',
  schema: Type.Object({ updatedAt: EpochMs, events: Type.Array(AirportEvent) }),
  every: 5 * MINUTE,
  maxFetchAge: 30 * MINUTE,
  maxContentAge: 90 * MINUTE,
  health: { minRows: 0, maxShrink: 1 },

  fetch: async ({ download }) => [
    await download({ name: 'status.xml', url: 'https://nasstatus.faa.gov/api/airport-status-information' }),
  ],

  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const { Update_Time, Delay_type } = readXml(document, Reply).AIRPORT_STATUS_INFORMATION;
    // "Wed Jul 29 14:41:01 2026 GMT"
    const updatedAt = Date.parse(Update_Time);
    if (Number.isNaN(updatedAt)) throw unreadable(document, `${quote(Update_Time)} is not a time.`);
    return {
      data: { updatedAt, events: all(Delay_type).flatMap((block) => eventsIn(document, block, updatedAt, rows)) },
      observedAt: updatedAt,
    };
  },

  countRows: ({ events }) => events.length,
  recordLimits: { upTo: 'high' },
  records: ({ events, updatedAt }) => distinctBy(eventRecords(events, updatedAt), ({ key }) => key),
  without: (data, retracted) => ({ ...data, events: withoutEvents(data.events, data.updatedAt, retracted) }),
});
