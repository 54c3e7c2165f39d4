import { toIso } from '../../../lib/time/time.ts';
import type { AirportEvent } from './airport-event.ts';

/** "WHEN AD CLSD" gives a condition, and closes nothing. */
const CLOSED =
  /(?<!\b(?:WHEN|WHILE|IF) (?:\S+ )?)\b(?:AD(?: AP)?|AP|AERODROME|AIRPORT) (?:IS |WILL BE )?(?:TEMPO |TEMPORARILY )?(?:CLSD|CLOSED)\b(.*)/;
/** "TO" always names who is barred; "FOR" may also give a reason, as in "FOR SECURITY REASONS". */
const BARRED =
  /^ (?:TO|FOR(?= (?:\S+ ){0,2}(?:VFR|IFR|GA|TRAINING|ACFT|TFC|FLT)\b)) (.*?)(?:\bEXC|\bDUE\b|\.(?: |$)|$)/;
/** Traffic without which an airport's schedule still runs. */
const MINORITY =
  /\b(?:NON|UNSKED|UNSCHEDULED|GA|GENERAL AVIATION|PRIVATE|VFR|TRANSIENT|ITINERANT|TRAINING|TRG|TGL|HEL|HELICOPTERS?|MIL|MILITARY|DIVER\w+|WINGSPAN|WITH|WITHOUT|OVER|[A-Z]{1,2}-?\d{1,3}[A-Z]?)\b/;
const EVERYONE =
  /^(?:(?:ALL|CIV|CIVIL|CIVILIAN|COMMERCIAL|AIR|TYPES OF|ARR AND|DEP AND) )+(?:TFC|TRAFFIC|ACFT|AIRCRAFT|OPS|OPERATIONS|FLTS?|FLIGHTS|ARR|DEP)\b(?! (?:WITH|WINGSPAN|OVER))/;
/** The FAA's API writes a timetable twice: `Daily:0200-0400~DLY 0200-0400`. */
const DAILY_HOURS = /(?:^|~)(?:DLY|DAILY) (\d{4})-(\d{4})$/;
const TIMETABLE = /\b(?:DLY|DAILY|MON|TUE|WED|THU|FRI|SAT|SUN|\d{4}-\d{4})\b.*/;
const VALIDITY = /\s*\d{10}-(?:\d{10}(?:EST)?|PERM)\s*$/;

export const mentionsClosure = (text: string): boolean => CLOSED.test(text);

interface Notice {
  readonly text: string;
  readonly from: number | undefined;
  readonly to: number | undefined;
  /** Where it is not part of the text. */
  readonly timetable?: string;
  /** Set where the notice's code says that the aerodrome is closed, whatever its words. */
  readonly isCodedClosed?: boolean;
}

/**
 * What a notice means at one time. Most "closures" bar only private aircraft, or hold only at night.
 * Undefined if it is not about closing the airport, or is not in force.
 */
export function closureAt(
  { text, from, to, timetable, isCodedClosed }: Notice,
  time: number,
): Pick<AirportEvent, 'type' | 'severity'> | undefined {
  const terms = CLOSED.exec(text.replace(VALIDITY, ''))?.[1] ?? (isCodedClosed ? '' : undefined);
  if (terms === undefined || time < (from ?? time) || time > (to ?? time)) return undefined;
  const barred = BARRED.exec(terms)?.[1];
  if (barred !== undefined && !EVERYONE.test(barred)) {
    return MINORITY.test(barred) ? { severity: 'NORMAL' } : { type: 'CLOSURE', severity: 'UNKNOWN' };
  }
  const hours = timetable || TIMETABLE.exec(terms)?.[0];
  if (!hours) return { type: 'CLOSURE', severity: 'SEVERE' };
  const [, start, end] = DAILY_HOURS.exec(hours.trim()) ?? [];
  if (!start || !end) return { type: 'CLOSURE', severity: 'UNKNOWN' };
  const clock = toIso(time).slice(11, 16).replace(':', '');
  const isWithin = start < end ? clock >= start && clock < end : clock >= start || clock < end;
  return isWithin ? { type: 'CLOSURE', severity: 'MODERATE' } : { severity: 'NORMAL' };
}
