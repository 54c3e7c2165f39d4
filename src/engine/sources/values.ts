import { SEVERITIES, type Severity } from '../../core/dataset/record.ts';
import { parseFeedDates } from '../../formats/feed-dates.ts';
import { distinct } from '../../lib/collections.ts';
import { countryCode } from '../../lib/geo/countries.ts';
import { parseNumber } from '../../lib/numbers.ts';
import { quote } from '../../lib/text/text.ts';
import { SECOND } from '../../lib/time/time.ts';
import type { Definition } from './definition.ts';

/* The values of a row as providers write them. Each reader throws for a value that it cannot read. */

/** The words of the Common Alerting Protocol and of status pages. A number has no common meaning. */
const OTHER_SEVERITIES = new Map<string, Severity>([
  ['information', 'info'],
  ['informational', 'info'],
  ['minor', 'low'],
  ['moderate', 'medium'],
  ['major', 'high'],
  ['severe', 'high'],
  ['extreme', 'critical'],
]);
/** Such as `38.44 N`, `38°26'24"N` and `38-26.4N`. */
const DEGREES = /^([\d.]+)(?:[°º -] ?([\d.]+)(?:['′’ -] ?([\d.]+))?)?[°º'′’"″”]*$/;
const COMPACT_DATE = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?(Z|[+-]\d{4})?)?$/;
/** A count since 1970, bare or as .NET writes it. With fewer digits it would be a year or a spreadsheet's day. */
const EPOCH = /^(?:\/Date\()?(\d{9,10}(?:\.\d+)?|\d{12,13})(?:[+-]\d{4})?(?:\)\/)?$/;

export function toText(value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value).trim();
  throw new Error('it is not text');
}

export function toSeverity(value: unknown): Severity {
  const word = toText(value).toLowerCase();
  const severity = SEVERITIES.find((known) => known === word) ?? OTHER_SEVERITIES.get(word);
  if (!severity) throw new Error(`${quote(word)} is no severity`);
  return severity;
}

/** `hemispheres` is `NS` or `EW`. */
export function toDegrees(value: unknown, hemispheres: 'NS' | 'EW'): number {
  const text = toText(value).toUpperCase().replace('−', '-').replace(',', '.');
  const [, before, rest = '', after] =
    new RegExp(`^([${hemispheres}-])? ?(.*?) ?([${hemispheres}])?$`).exec(text) ?? [];
  const [whole, minutes = 0, seconds = 0] =
    DEGREES.exec(rest)
      ?.slice(1)
      .map((part) => Number(part ?? 0)) ?? [];
  const size = minutes < 60 && seconds < 60 && !(before && after) ? Number(whole) + minutes / 60 + seconds / 3600 : NaN;
  const degrees = parseNumber(text) ?? (/[SW-]/.test(before ?? after ?? '') ? -size : size);
  if (Math.abs(degrees) <= (hemispheres === 'NS' ? 90 : 180)) return degrees;
  throw new Error(`${quote(text)} is not on the globe`);
}

/** A code, a name, or several of them. A whole is tried first, because a name such as "Korea, Republic of" has a comma. */
export function toCountries(value: unknown): string[] {
  if (Array.isArray(value)) return distinct(value.flatMap(toCountries));
  const text = toText(value);
  const code = countryCode(text);
  if (code) return [code];
  const separator = [/[;|/]/, /,/].find((candidate) => candidate.test(text));
  if (!separator) throw new Error(`${quote(text)} is no country`);
  return toCountries(text.split(separator).filter((part) => part.trim()));
}

/** The dates of all the rows, since one such as 13/04/2026 tells how to read the others. Undefined for what is unreadable. */
export function toTimes(values: readonly unknown[], { timeZone, dateOrder }: Definition): (number | undefined)[] {
  const texts = values.map((value) =>
    (typeof value === 'string' || typeof value === 'number' ? toText(value) : '').replace(
      COMPACT_DATE,
      (_, year, month, day, hour = '00', minute = '00', second = '00', zone = '') =>
        `${year}-${month}-${day}T${hour}:${minute}:${second}${zone}`,
    ),
  );
  const counts = texts.map((text) => EPOCH.exec(text)?.[1]);
  // A zone or an offset that the date itself gives comes before this one.
  const inZone = (text: string): string => (text && timeZone && timeZone !== 'UTC' ? `${text} ${timeZone}` : text);
  const written = parseFeedDates(
    texts.map((text, at) => (counts[at] ? '' : inZone(text))),
    { order: dateOrder },
  );
  return counts.map((count, at) =>
    count ? Math.round(Number(count) * (Number(count) < 1e11 ? SECOND : 1)) : written[at],
  );
}
