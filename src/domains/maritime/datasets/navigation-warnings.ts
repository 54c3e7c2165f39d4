import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { type Document, readXml, unreadable } from '../../../core/document.ts';
import { inTurn, readParts } from '../../../core/parts.ts';
import type { RecordDraft } from '../../../core/record.ts';
import { CountryCode, EpochMs, Location, OneOrMany } from '../../../core/schema.ts';
import { coastsNear } from '../../../lib/coasts.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import type { Point } from '../../../lib/geo.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text.ts';
import { DAY, HOUR, MINUTE, newest, parseCalendarDate } from '../../../lib/time.ts';
import { ngaMsi } from '../../../providers/nga-msi.ts';

const API = 'https://msi.nga.mil/api/publications/smaps';
/** The series of warnings, by the API's name for its area. */
const SERIES = { 4: 'NAVAREA IV', 12: 'NAVAREA XII', A: 'HYDROLANT', P: 'HYDROPAC', C: 'HYDROARC' };
const MAX_POSITIONS = 40;

const TIME = String.raw`(\d\d)(\d\d)(\d\d)Z ([A-Z]{3}) (?:20)?(\d\d)\b`;
const ISSUED = new RegExp(`^${TIME}`);
const EXPIRES = new RegExp(`CANCEL THIS (?:MSG|MESSAGE|WARNING) ${TIME}`);
const HEADING = new RegExp(String.raw`(${Object.values(SERIES).join('|')}) (\d+/\d+)(?: ?\([^)]*\))?\.?`);
/** Degrees and decimal minutes, or now and then degrees, minutes and seconds. */
const ANGLE = String.raw`(\d{1,3}-\d\d(?:-\d\d)?(?:\.\d+)?) ?`;
const POSITION = new RegExp(String.raw`\b${ANGLE}([NS]),? ?${ANGLE}([EW])\b`, 'g');
/** Calls for help after a heart attack go out as warnings too. */
const HOSTILE_ACT =
  /\b((?<!HEART )ATTACK(S|ED)?|HIJACK(ED|ING)|PIRA(CY|TES?)|ARMED ROBBERY|FIRED UPON|STRUCK BY(?! LIGHTNING))\b/;
/** Not the routine mine countermeasures and mine disposal. */
const MINE_SIGHTING = /\b((DRIFTING|FLOATING) MINES?|MINES? (ADRIFT|REPORTED|SIGHTED|IN))\b/;
/** Drills are announced daily, and are no incidents. The verb is no drill: reports of attacks end "exercise caution". */
const DRILL = /\bEXERCISE\b(?! (?:[A-Z]+ ){0,2}(?:CAUTION|VIGILANCE|CARE)\b)|\bEXERCISES\b/;

const Entity = Type.Object({ category: Type.Optional(Type.String()), msgText: Type.String() });
const Reply = Type.Object({
  smaps: Type.Union([Type.Literal(''), Type.Object({ smapsActiveEntity: OneOrMany(Entity) })]),
});

export const NavigationWarning = Type.Object({
  id: Type.String(),
  series: Type.String(),
  category: Type.String(),
  text: Type.String(),
  issuedAt: EpochMs,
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

function toWarning({ category = '', msgText }: Static<typeof Entity>): NavigationWarning | undefined {
  const text = cleanText(msgText, 20_000);
  const [heading, issuedAt] = [HEADING.exec(text), timeIn(text, ISSUED)];
  if (!heading || !issuedAt) return undefined;
  const [whole, series = '', number] = heading;
  const positions = positionsIn(text);
  return {
    id: `${series} ${number}`,
    series,
    category: cleanText(category, 60),
    text: cleanText(text.slice(heading.index + whole.length), 500),
    issuedAt,
    expiresAt: timeIn(text, EXPIRES),
    positions,
    countries: distinct(positions.flatMap(coastsNear)),
    isIncident: (HOSTILE_ACT.test(text) || MINE_SIGHTING.test(text)) && !DRILL.test(text),
  };
}

function warningsIn(document: Document): (NavigationWarning | undefined)[] {
  const { smaps } = readXml(document, Reply);
  const warnings = smaps ? [smaps.smapsActiveEntity].flat().map(toWarning) : [];
  if (smaps && !warnings.some(Boolean)) throw unreadable(document, 'no message in it starts with a time and a number.');
  return warnings;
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
  provider: ngaMsi,
  domain: 'maritime',
  schema: Type.Array(NavigationWarning),
  every: HOUR,
  maxFetchAge: 6 * HOUR,
  // Several are issued every day, and the older endpoint froze behind HTTP 200.
  maxContentAge: 4 * DAY,
  health: { minRows: 5, maxShrink: 0.6, datesMayRegress: true },

  fetch: ({ tryDownload }) =>
    inTurn(Object.keys(SERIES), (area) =>
      tryDownload({ name: `area-${area}.xml`, url: `${API}?navArea=${area}&status=active&output=xml` }),
    ),

  parse(documents, { now, previous = [] }) {
    const messages = readParts(documents, warningsIn).flat();
    const fresh = distinct(messages);
    if (documents[0] && fresh.length === 0) throw unreadable(documents[0], 'it holds no warning.');
    // Every series always has something in force, if only its weekly bulletin.
    const lacking = Object.values(SERIES).filter((name) => !fresh.some(({ series }) => series === name));
    const inForce = [...fresh, ...previous.filter(({ series }) => lacking.includes(series))].filter(
      ({ category, expiresAt = now }) => category !== 'INFORCE BULLETIN' && expiresAt >= now,
    );
    const skipped = messages.length - fresh.length;
    return {
      data: distinctBy(inForce, ({ id }) => id).sort((a, b) => b.issuedAt - a.issuedAt),
      observedAt: newest(fresh.map(({ issuedAt }) => issuedAt)),
      missing: lacking.length > 0 ? `Nothing arrived for ${lacking.join(', ')}; earlier warnings are kept.` : undefined,
      note: `Not for navigation.${skipped > 0 ? ` ${skipped} messages without a time or number were left out.` : ''}`,
    };
  },

  countRows: (warnings) => warnings.length,
  records: (warnings) => warnings.map(toRecord),
});
