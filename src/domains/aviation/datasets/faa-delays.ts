import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readXml, soleDocument, unreadable } from '../../../core/document.ts';
import { EpochMs, OneOrMany } from '../../../core/schema.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { cleanText, quote } from '../../../lib/text.ts';
import { MINUTE, parseIso } from '../../../lib/time.ts';
import { faaStatus } from '../../../providers/faa-nas-status.ts';
import { AirportEvent, delaySeverity, eventRecords, withoutEvents } from '../airport-event.ts';
import { closureAt, mentionsClosure } from '../closure-notice.ts';
import { codeOfFaaId } from './airports.ts';

const Text = Type.Optional(Type.String());
const Many = <S extends TSchema>(item: S) => Type.Optional(OneOrMany(item));
const List = <P extends Record<string, TSchema>>(items: P) =>
  Type.Optional(Type.Union([Type.Literal(''), Type.Object(items)]));
const Entry = { ARPT: Type.String({ minLength: 1 }), Reason: Text };
type Entry = { ARPT: string; Reason?: string };

const Block = Type.Object({
  Ground_Stop_List: List({ Program: Many(Type.Object({ ...Entry, End_Time: Text })) }),
  Ground_Delay_List: List({ Ground_Delay: Many(Type.Object({ ...Entry, Avg: Text, Max: Text })) }),
  Arrival_Departure_Delay_List: List({
    Delay: Many(
      Type.Object({ ...Entry, Arrival_Departure: Many(Type.Object({ '@Type': Text, Min: Text, Max: Text })) }),
    ),
  }),
  Airport_Closure_List: List({ Airport: Many(Type.Object(Entry)) }),
});
const Reply = Type.Object({
  AIRPORT_STATUS_INFORMATION: Type.Object({ Update_Time: Type.String(), Delay_type: Many(Block) }),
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

function eventsIn(block: Static<typeof Block>, time: number): AirportEvent[] {
  const stops = all(block.Ground_Stop_List).flatMap(({ Program }) => all(Program));
  const programmes = all(block.Ground_Delay_List).flatMap(({ Ground_Delay }) => all(Ground_Delay));
  const delays = all(block.Arrival_Departure_Delay_List).flatMap(({ Delay }) => all(Delay));
  const closures = all(block.Airport_Closure_List).flatMap(({ Airport }) => all(Airport));
  return [
    ...stops.map(
      (stop): AirportEvent => ({
        ...about(stop, stop.End_Time && `; until ${stop.End_Time}`),
        type: 'GROUND_STOP',
        severity: 'SEVERE',
      }),
    ),
    ...programmes.map((programme): AirportEvent => {
      const [avgDelayMinutes, maxDelayMinutes] = [minutesIn(programme.Avg), minutesIn(programme.Max)];
      return {
        ...about(programme),
        type: 'GROUND_DELAY',
        severity: delaySeverity(avgDelayMinutes),
        avgDelayMinutes,
        maxDelayMinutes,
      };
    }),
    ...delays.flatMap((delay) =>
      (delay.Arrival_Departure ? all(delay.Arrival_Departure) : [{}]).map(
        ({ '@Type': way, Min, Max }): AirportEvent => {
          const [least, most] = [minutesIn(Min), minutesIn(Max)];
          // The FAA gives a range here, and its middle stands for the average.
          const avgDelayMinutes =
            least === undefined || most === undefined ? undefined : Math.round((least + most) / 2);
          const type = way === 'Arrival' ? 'ARRIVAL_DELAY' : way === 'Departure' ? 'DEPARTURE_DELAY' : 'GENERAL';
          return {
            ...about(delay),
            type,
            severity: delaySeverity(avgDelayMinutes ?? least ?? most),
            avgDelayMinutes,
            maxDelayMinutes: most,
          };
        },
      ),
    ),
    ...closures.flatMap((closure) => toClosure(closure, time)),
  ];
}

export const faaDelays = defineSource({
  id: 'faa-nas-status',
  provider: faaStatus,
  domain: 'aviation',
  schema: Type.Object({ updatedAt: EpochMs, events: Type.Array(AirportEvent) }),
  every: 5 * MINUTE,
  maxFetchAge: 30 * MINUTE,
  maxContentAge: 90 * MINUTE,
  health: { minRows: 0, maxShrink: 1 },

  fetch: async ({ download }) => [
    await download({ name: 'status.xml', url: 'https://nasstatus.faa.gov/api/airport-status-information' }),
  ],

  parse(documents) {
    const document = soleDocument(documents);
    const { Update_Time, Delay_type } = readXml(document, Reply).AIRPORT_STATUS_INFORMATION;
    // "Wed Jul 29 14:41:01 2026 GMT"
    const updatedAt = Date.parse(Update_Time);
    if (Number.isNaN(updatedAt)) throw unreadable(document, `${quote(Update_Time)} is not a time.`);
    return {
      data: { updatedAt, events: all(Delay_type).flatMap((block) => eventsIn(block, updatedAt)) },
      observedAt: updatedAt,
    };
  },

  countRows: ({ events }) => events.length,
  records: ({ events, updatedAt }) => distinctBy(eventRecords(events, updatedAt), ({ key }) => key),
  without: (data, retracted) => ({ ...data, events: withoutEvents(data.events, data.updatedAt, retracted) }),
});
