import type { Readings } from '../../../../core/dataset/dataset.ts';
import type { Reading } from '../../../../core/dataset/reading.ts';
import { addTo, sum } from '../../../../lib/collections.ts';
import { territoryAt } from '../../../../lib/geo/territory.ts';
import { round } from '../../../../lib/numbers.ts';
import { DAY } from '../../../../lib/time/time.ts';
import { type AirportAlert, airportAlerts } from '../../../aviation/index.ts';
import { zoneWeather } from '../../../climate/index.ts';
import {
  conflictHistory,
  type IncidentKind,
  isArmed,
  politicalStability,
  recentIncidents,
  tollOf,
  type WeightedIncident,
} from '../../../conflict/index.ts';
import { cyberThreats } from '../../../cyber/index.ts';
import { earthquakes, firmsFires } from '../../../hazards/index.ts';
import { displacement } from '../../../humanitarian/index.ts';
import { internetOutages } from '../../../infrastructure/index.ts';
import { seaTraffic, ships } from '../../../maritime/index.ts';
import { militaryFlightsByCountry } from '../../../military/index.ts';
import { ADVISORY_LEVELS, type Advisory, advisories, leadingStories, rankedStories } from '../../../news/index.ts';
import { sanctionsPressure } from '../../../sanctions/index.ts';
import { type EventCounts, type Evidence, STORY_WEIGHTS } from './formula.ts';

/** The dataset behind each part of the evidence. */
export const RISK_INPUTS = {
  events: recentIncidents,
  history: conflictHistory,
  advisory: advisories,
  governance: politicalStability,
  news: rankedStories,
  outages: internetOutages,
  flights: militaryFlightsByCountry,
  vessels: ships,
  airports: airportAlerts,
  climate: zoneWeather,
  cyber: cyberThreats,
  fires: firmsFires,
  displacement,
  earthquakes,
  sanctions: sanctionsPressure,
  shipping: seaTraffic,
} satisfies Record<keyof Evidence, unknown>;
export type RiskReadings = Readings<typeof RISK_INPUTS>;

type Codes = string | undefined | readonly string[];

/** Gives a country's rows, or undefined where the dataset is unreadable. */
function indexed<T, Row>(
  reading: Reading<T>,
  rowsIn: (data: T, fetchedAt: number) => readonly Row[],
  countriesOf: (row: Row) => Codes,
): (country: string) => Row[] | undefined {
  if (!reading.ok) return () => undefined;
  const byCountry = new Map<string, Row[]>();
  for (const row of rowsIn(reading.data, reading.fetchedAt)) {
    for (const country of [countriesOf(row) ?? []].flat()) addTo(byCountry, country, row);
  }
  return (country) => byCountry.get(country) ?? [];
}

const all = <T>(rows: T): T => rows;
const byCode = ({ countryCode }: { readonly countryCode?: string }): Codes => countryCode;
const atLevel = (rows: readonly { severity: string }[], level: string): number =>
  rows.filter(({ severity }) => severity.endsWith(`_${level}`)).length;

function eventCounts(incidents: readonly WeightedIncident[]): EventCounts {
  const of = (...kinds: IncidentKind[]) => incidents.filter(({ kind }) => kinds.includes(kind));
  const count = (some: readonly WeightedIncident[]): number => round(sum(some.map(({ weight }) => weight)), 2);
  const deaths = (some: readonly WeightedIncident[]): number =>
    round(sum(some.map(({ weight, fatalities = 0 }) => weight * fatalities)), 2);
  const protests = of('protest', 'labour-strike');
  return {
    protests: count(protests),
    riots: count(of('riot')),
    deadlyProtests: count(protests.filter(({ fatalities }) => fatalities)),
    unrestDeaths: deaths(incidents.filter((incident) => !isArmed(incident))),
    battles: count(of('battle')),
    explosions: count(of('explosion')),
    attacksOnCivilians: count(of('attack-on-civilians')),
    conflictDeaths: deaths(incidents.filter(isArmed)),
  };
}

function mostSevereAdvice(rows: readonly Advisory[] = []): Evidence['advisory'] {
  const level = ADVISORY_LEVELS.findLast((candidate) => rows.some((row) => row.level === candidate));
  const partsLevel = ADVISORY_LEVELS.findLast((candidate) => rows.some((row) => row.partsLevel === candidate));
  return level && { level, partsLevel };
}

function airportCounts(watched: readonly AirportAlert[] = []): Evidence['airports'] {
  if (watched.length === 0) return undefined;
  const open = watched.filter(({ delayType }) => delayType !== 'FLIGHT_DELAY_TYPE_CLOSURE');
  return {
    closed: watched.length - open.length,
    severe: atLevel(open, 'SEVERE'),
    major: atLevel(open, 'MAJOR'),
    moderate: atLevel(open, 'MODERATE'),
  };
}

function quakeCounts(quakes: readonly { magnitude?: number }[]): Evidence['earthquakes'] {
  const between = (least: number, below: number): number =>
    quakes.filter(({ magnitude = 0 }) => magnitude >= least && magnitude < below).length;
  return { from75: between(7.5, 11), from65: between(6.5, 7.5), from55: between(5.5, 6.5) };
}

function indexesOf(readings: RiskReadings) {
  return {
    incidents: indexed(readings.events, ({ incidents }) => incidents, byCode),
    advice: indexed(readings.advisory, all, ({ country }) => country),
    leading: indexed(readings.news, leadingStories, ({ countries }) => countries),
    headlines: indexed(
      readings.news,
      (stories) => stories.flatMap(({ members }) => members),
      ({ countries }) => countries,
    ),
    outages: indexed(
      readings.outages,
      (outages, now) => outages.filter(({ ongoing, endedAt = 0 }) => ongoing || now - endedAt <= DAY),
      byCode,
    ),
    vessels: indexed(
      readings.vessels,
      ({ militaryVessels }) => militaryVessels,
      ({ lat, lon }) => territoryAt({ latitude: lat, longitude: lon }),
    ),
    airports: indexed(readings.airports, all, byCode),
    zones: indexed(readings.climate, ({ anomalies }) => anomalies, byCode),
    threats: indexed(readings.cyber, all, ({ country }) => country),
    fires: indexed(readings.fires, ({ detections }) => detections, byCode),
    displaced: indexed(readings.displacement, ({ countries }) => countries, byCode),
    quakes: indexed(readings.earthquakes, all, byCode),
    listed: indexed(readings.sanctions, ({ countries }) => countries, byCode),
    disruptions: indexed(
      readings.shipping,
      ({ disruptions }) => disruptions,
      ({ countries }) => countries,
    ),
  };
}

/** Sorts every input by country once, and then answers for any country. */
export function evidenceFrom(readings: RiskReadings): (country: string) => Evidence {
  const { history, governance, flights } = readings;
  const index = indexesOf(readings);
  const weigh = (stories: readonly { level: keyof typeof STORY_WEIGHTS }[] = []): number =>
    sum(stories.map(({ level }) => STORY_WEIGHTS[level]));

  return (country) => {
    const from = <Row, Part>(rowsOf: (country: string) => Row[] | undefined, count: (rows: Row[]) => Part) => {
      const rows = rowsOf(country);
      return rows && count(rows);
    };
    const toll = (months: number) => (history.ok ? tollOf(history.data, country, months) : undefined);
    const [twoYears, fiveYears] = [toll(24), toll(60)];
    return {
      events: from(index.incidents, eventCounts),
      history: twoYears &&
        fiveYears && { events24m: twoYears.events, deaths24m: twoYears.deaths, deaths60m: fiveYears.deaths },
      advisory: mostSevereAdvice(index.advice(country)),
      governance: governance.ok ? governance.data[country] : undefined,
      news: from(index.headlines, (rows) => ({ leading: weigh(index.leading(country)), all: weigh(rows) })),
      outages: from(index.outages, (rows) => ({
        total: atLevel(rows, 'TOTAL'),
        major: atLevel(rows, 'MAJOR'),
        partial: atLevel(rows, 'PARTIAL'),
      })),
      flights: flights.ok ? (flights.data[country] ?? { own: 0, foreign: 0 }) : undefined,
      vessels: from(index.vessels, ({ length }) => ({ count: length })),
      airports: airportCounts(index.airports(country)),
      climate: from(index.zones, (rows) =>
        rows.length > 0 ? { extreme: atLevel(rows, 'EXTREME'), moderate: atLevel(rows, 'MODERATE') } : undefined,
      ),
      cyber: from(index.threats, (rows) => ({
        critical: atLevel(rows, 'CRITICAL'),
        high: atLevel(rows, 'HIGH'),
        medium: atLevel(rows, 'MEDIUM'),
      })),
      fires: from(index.fires, (rows) => ({
        intense: rows.filter(({ brightness = 0, frp = 0 }) => brightness >= 360 || frp >= 50).length,
        all: rows.length,
      })),
      displacement: from(index.displaced, ([row]) =>
        row?.totalDisplaced === undefined ? undefined : { people: row.totalDisplaced },
      ),
      earthquakes: from(index.quakes, quakeCounts),
      sanctions: from(index.listed, ([row]) => ({ entries: row?.entryCount ?? 0, newEntries: row?.newEntryCount })),
      shipping: from(index.disruptions, (rows) => ({
        high: atLevel(rows, 'HIGH'),
        elevated: atLevel(rows, 'ELEVATED'),
        low: atLevel(rows, 'LOW'),
      })),
    };
  };
}
