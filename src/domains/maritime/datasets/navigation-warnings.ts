import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../core/dataset/document.ts';
import { inTurn, readParts } from '../../../core/dataset/parts.ts';
import type { RecordDraft } from '../../../core/dataset/record.ts';
import type { OptionalField, RowReader } from '../../../core/dataset/rows.ts';
import { stillFits } from '../../../core/dataset/stored.ts';
import { CountryCode, EpochMs, Location } from '../../../core/schema.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readXml } from '../../../formats/documents.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { coastsNear } from '../../../lib/geo/coasts.ts';
import type { Point } from '../../../lib/geo/geo.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, newest, parseCalendarDate, utcYear } from '../../../lib/time/time.ts';
import { ngaMsi } from '../../../providers/nga-msi.ts';

const API = 'https://msi.nga.mil/api/publications/smaps';
/** The series of warnings, by the API's name for its area. */
const SERIES = { 4: 'NAVAREA IV', 12: 'NAVAREA XII', A: 'HYDROLANT', P: 'HYDROPAC', C: 'HYDROARC' };
const MAX_POSITIONS = 40;
/** In characters. A number further on is that of another warning, which this one cancels. */
const HEADING_WITHIN = 80;
const BULLETIN = 'INFORCE BULLETIN';

const TIME = String.raw`(\d\d)(\d\d)(\d\d)Z ([A-Z]{3}) (?:20)?(\d\d)\b`;
const ISSUED = new RegExp(`^${TIME}`, 'i');
const EXPIRES = new RegExp(`CANCEL THIS (?:MSG|MESSAGE|WARNING) ${TIME}`);
const HEADING = new RegExp(String.raw`(${Object.values(SERIES).join('|')}) (\d+/(?:20)?\d\d)(?: ?\([^)]*\))?\.?`);
/** Degrees and decimal minutes, or now and then degrees, minutes and seconds. */
const ANGLE = String.raw`(\d{1,3}-\d\d(?:-\d\d)?(?:\.\d+)?) ?`;
const POSITION = new RegExp(String.raw`\b${ANGLE}([NS]),? ?${ANGLE}([EW])\b`, 'g');
/** Calls for help after a heart attack go out as warnings too. */
const HOSTILE_ACT =
  /\b((?<!HEART )ATTACK(S|ED)?|HIJACK(ED|ING)|PIRA(CY|TES?)|ARMED ROBBERY|SECURITY INCIDENT|FIRED UPON|STRUCK BY(?! LIGHTNING))\b/;
/** Not the routine mine countermeasures and mine disposal. */
const MINE_SIGHTING = /\b((DRIFTING|FLOATING|PRESENCE OF|POSSIBLY A) MINES?|MINES? (ADRIFT|REPORTED|SIGHTED|IN))\b/;
/** Drills are announced daily, and are no incidents. The verb is no drill: reports of attacks end "exercise caution". */
const DRILL = /\bEXERCISE\b(?! (?:[A-Z]+ ){0,2}(?:CAUTION|VIGILANCE|CARE)\b)|\bEXERCISES\b/;

const Entity = Type.Object({ category: Type.Optional(Type.String()), msgText: Type.String() });
const Reply = Type.Object({
  smaps: Type.Union([Type.Literal(''), Type.Object({ smapsActiveEntity: Type.Unknown() })]),
});

export const NavigationWarning = Type.Object({
  id: Type.String(),
  series: Type.String(),
  category: Type.String(),
  text: Type.String(),
  /** Some that have stood for years have lost their time. */
  issuedAt: Type.Optional(EpochMs),
  expiresAt: Type.Optional(EpochMs),
  positions: Type.Array(Location),
  /** The coasts within 200 nautical miles of a position. */
  countries: Type.Array(CountryCode),
  /** By keywords: it reports an attack, piracy or a mine. */
  isIncident: Type.Boolean(),
});
export type NavigationWarning = Static<typeof NavigationWarning>;

function timeIn(text: string, pattern: RegExp): number | undefined {
  const [, day, hour, minute, month, year] = text.match(pattern) ?? [];
  const midnight = parseCalendarDate(`${day} ${month} 20${year}`);
  return midnight && midnight + Number(hour) * HOUR + Number(minute) * MINUTE;
}

function positionsIn(text: string): Point[] {
  const degreesOf = (angle = '', side = ''): number => {
    const [degrees = 0, minutes = 0, seconds = 0] = angle.split('-').map(Number);
    return round(degrees + minutes / 60 + seconds / 3600, 3) * ('SW'.includes(side) ? -1 : 1);
  };
  return [...text.matchAll(POSITION)]
    .map((match) => ({ latitude: degreesOf(match[1], match[2]), longitude: degreesOf(match[3], match[4]) }))
    .filter(({ latitude, longitude }) => Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)
    .slice(0, MAX_POSITIONS);
}

function toWarning(
  { category = '', msgText }: Static<typeof Entity>,
  optional: OptionalField,
  now: number,
): NavigationWarning {
  const text = cleanText(msgText, 20_000);
  const heading = HEADING.exec(text);
  if (!heading || heading.index > HEADING_WITHIN) throw new Error('it does not start with its number');
  const [whole, series = '', number] = heading;
  const positions = positionsIn(text);
  return {
    id: `${series} ${number}`,
    series,
    // NGA writes "null" for no category.
    category: /WARNINGS IN FORCE AS OF/.test(text) ? BULLETIN : cleanText(category.replace(/^null$/, ''), 60),
    text: cleanText(text.slice(heading.index + whole.length), 500),
    issuedAt: optional('time of issue', () => pastTime(ISSUED.exec(text)?.[0], now, (time) => timeIn(time, ISSUED))),
    expiresAt: timeIn(text, EXPIRES),
    positions,
    countries: distinct(positions.flatMap(coastsNear)),
    isIncident: (HOSTILE_ACT.test(`${category} ${text}`) || MINE_SIGHTING.test(text)) && !DRILL.test(text),
  };
}

function warningsIn(document: Document, rows: RowReader, now: number): NavigationWarning[] {
  const { smaps } = readXml(document, Reply);
  return rows.read(document, smaps ? [smaps.smapsActiveEntity].flat() : [], {
    from: Entity,
    key: ({ msgText }) => HEADING.exec(msgText)?.slice(1).join(' '),
    read: (entity, optional) => toWarning(entity, optional, now),
  });
}

function toRecord({ id, category, text, issuedAt, positions, countries, isIncident }: NavigationWarning): RecordDraft {
  return {
    key: id.replace(/\W/g, '-'),
    category: isIncident ? 'maritime-incident' : 'navigation-warning',
    title: `${id}: ${category ? `${category}. ` : ''}${cleanText(text, 120)}`,
    summary: text,
    occurredAt: issuedAt,
    countries,
    location: positions[0],
    severity: isIncident ? 'high' : 'info',
  };
}

/** In force at the time of the fetch, newest first. */
export const navigationWarnings = defineSource({
  id: 'nga-msi',
  covers:
    'Navigational warnings in force, in five series. One whose text has lost its time has no `issued_at`, and is in the ledger only if it is numbered in this year.',
  provider: ngaMsi,
  proof: {
    level: 'real',
    note: 'Replies for all five areas from October 2025 to August 2026, asked for with one more parameter (from mejiwef/NavWarnings). NGA at times answers with an error page or HTTP 503.',
  },
  domain: 'maritime',
  schema: Type.Array(NavigationWarning),
  upgrades: [stillFits],
  every: HOUR,
  maxFetchAge: 6 * HOUR,
  // Several are issued every day, and the older endpoint froze behind HTTP 200.
  maxContentAge: 4 * DAY,
  health: { minRows: 5, maxShrink: 0.6, datesMayRegress: true },

  fetch: ({ tryDownload }) =>
    inTurn(Object.keys(SERIES), (area) =>
      tryDownload({ name: `area-${area}.xml`, url: `${API}?navArea=${area}&status=active&output=xml` }),
    ),

  parse(documents, { now, previous = [], rows }) {
    const fresh = readParts(documents, (document) => warningsIn(document, rows, now)).flat();
    if (documents[0] && fresh.length === 0) throw unreadable(documents[0], 'it holds no warning.');
    // Every series always has something in force, if only its weekly bulletin.
    const lacking = Object.values(SERIES).filter((name) => !fresh.some(({ series }) => series === name));
    const inForce = [...fresh, ...previous.filter(({ series }) => lacking.includes(series))].filter(
      ({ category, expiresAt = now }) => category !== BULLETIN && expiresAt >= now,
    );
    return {
      data: distinctBy(inForce, ({ id }) => id).sort((a, b) => (b.issuedAt ?? 0) - (a.issuedAt ?? 0)),
      observedAt: newest(fresh.map(({ issuedAt }) => issuedAt)),
      missing: lacking.length > 0 ? `Nothing arrived for ${lacking.join(', ')}; earlier warnings are kept.` : undefined,
      note: 'Not for navigation.',
    };
  },

  countRows: (warnings) => warnings.length,
  recordLimits: { upTo: 'high' },
  records(warnings) {
    // A record without a time counts as new, which a warning numbered in an earlier year is not.
    const year = utcYear(newest(warnings.map(({ issuedAt }) => issuedAt)) ?? 0) % 100;
    return warnings.filter(({ id, issuedAt }) => issuedAt !== undefined || id.endsWith(`/${year}`)).map(toRecord);
  },
});
