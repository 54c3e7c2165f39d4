import { type Static, Type } from '@sinclair/typebox';
import { Choice, Nullable } from '../../../core/schema.ts';
import { countBy, sum } from '../../../lib/collections.ts';
import { distanceKm, type Point } from '../../../lib/geo/geo.ts';
import { round } from '../../../lib/numbers.ts';
import { HOUR } from '../../../lib/time/time.ts';
import { type Chokepoint, THREAT_WEIGHTS } from '../datasets/chokepoints.ts';
import type { TransitDay } from '../datasets/daily-transits.ts';
import { congestionAt, LEVELS } from '../datasets/sea-traffic.ts';
import type { Picture } from './ais/picture.ts';
import { dropPct, weekOverWeekPct } from './transit-trends.ts';

/** How far from a chokepoint a warning or an incident still concerns it. */
const NEAR_KM = 200;
/** Most armed events are on land, and further off they have nothing to do with shipping. */
const ARMED_NEAR_KM = 50;

export const Crossings = Type.Object({
  tanker: Type.Integer(),
  cargo: Type.Integer(),
  other: Type.Integer(),
  total: Type.Integer(),
  hoursObserved: Type.Number({ description: 'Of the last 24, in which ships were heard there.' }),
});
export type Crossings = Static<typeof Crossings>;

export const TransitSummary = Type.Object({
  todayTotal: Nullable(Type.Integer(), { description: 'AIS crossings in 24 hours; null where no ship was heard.' }),
  todayTanker: Nullable(Type.Integer()),
  todayCargo: Nullable(Type.Integer()),
  todayOther: Nullable(Type.Integer()),
  hoursObserved: Type.Optional(Crossings.properties.hoursObserved),
  latestDay: Type.Optional(
    Type.Object(
      { date: Type.String(), total: Type.Integer(), tanker: Type.Integer() },
      { description: "PortWatch's." },
    ),
  ),
  wowChangePct: Nullable(Type.Number()),
  anomaly: Type.Optional(Type.Object({ dropPct: Type.Number(), signal: Type.Boolean() })),
  disruptionPct: Nullable(Type.Number(), { description: 'The fall in transits, or 0 for a rise.' }),
  incidentCount7d: Nullable(Type.Integer(), {
    description: 'Attacks, piracy and mines in navigational warnings, and armedEventCount7d.',
  }),
  armedEventCount7d: Nullable(Type.Integer(), {
    description: `From ACLED or GDELT, within ${ARMED_NEAR_KM} km, and in no warning.`,
  }),
  riskLevel: Choice(['', 'normal', 'elevated', 'high', 'critical'], {
    description: 'Empty where too little is known.',
  }),
  riskSummary: Type.String(),
  dataAvailable: Type.Boolean({ description: 'Whether PortWatch has a history for it.' }),
});
export type TransitSummary = Static<typeof TransitSummary>;

/** A part is undefined where its source has no data. */
export interface Evidence {
  readonly history: readonly TransitDay[] | undefined;
  readonly picture: Picture | undefined;
  /** The positions of each warning in force. */
  readonly warnings: readonly (readonly Point[])[] | undefined;
  /** Of the last 7 days. */
  readonly incidents: readonly Point[] | undefined;
  /** Of the last 7 days, without those that are among the incidents. */
  readonly armedEvents: readonly Point[] | undefined;
}

export interface Assessment {
  readonly summary: TransitSummary;
  readonly disruptionScore: number;
  readonly activeWarnings: number | undefined;
  /** From 0 for none to 3 for high. Undefined where no ship is heard. */
  readonly congestion: number | undefined;
}

export function crossingsAt({ id }: Chokepoint, picture: Picture): Crossings | undefined {
  const reception = picture.chokepoints[id]?.reception;
  if (!reception) return undefined;
  const crossings = picture.crossings.filter(({ chokepoint }) => chokepoint === id);
  const { tanker = 0, cargo = 0, other = 0 } = countBy(crossings, ({ kind }) => kind);
  return {
    tanker,
    cargo,
    other,
    total: crossings.length,
    hoursObserved: round(sum(reception.map(({ from, to }) => to - from)) / HOUR, 1),
  };
}

function congestionOf(chokepoint: Chokepoint, picture: Picture | undefined): number | undefined {
  if (!picture?.chokepoints[chokepoint.id]?.vessels) return undefined;
  const congestion = congestionAt(chokepoint, picture);
  return congestion ? LEVELS.indexOf(congestion.severity) + 1 : 0;
}

function riskLevelOf(score: number, isInformed: boolean): TransitSummary['riskLevel'] {
  if (score >= 70) return 'critical';
  if (score >= 50) return 'high';
  if (score >= 30) return 'elevated';
  return isInformed ? 'normal' : '';
}

export function assessChokepoint(
  chokepoint: Chokepoint,
  { history = [], picture, warnings, incidents, armedEvents }: Evidence,
): Assessment {
  const isNear = (point: Point): boolean => distanceKm(point, chokepoint.location) <= NEAR_KM;
  const activeWarnings = warnings?.filter((positions) => positions.some(isNear)).length;
  const incidentCount = incidents?.filter(isNear).length;
  const armedCount = armedEvents?.filter((point) => distanceKm(point, chokepoint.location) <= ARMED_NEAR_KM).length;
  const congestion = congestionOf(chokepoint, picture);
  const crossings = picture && crossingsAt(chokepoint, picture);
  const [drop, latest, weight] = [dropPct(history), history.at(-1), THREAT_WEIGHTS[chokepoint.threat]];
  const signal = (drop ?? 0) >= 50 && weight >= THREAT_WEIGHTS.CRITICAL;
  const disruptionScore = Math.min(
    100,
    weight + Math.min(15, 5 * (activeWarnings ?? 0)) + 5 * (congestion ?? 0) + (signal ? 10 : 0),
  );
  // That score stays low when a peaceful canal is blocked, or when ships are attacked in a new place.
  // An armed event may be a false report or far from any ship, so those alone reach no more than elevated.
  const incidentScore = 30 * (incidentCount ?? 0) + Math.min(30, 10 * (armedCount ?? 0));
  const riskScore = Math.max(disruptionScore, drop ?? 0, incidentScore);
  const sentences = [
    `Standing threat tier: ${chokepoint.threat.toLowerCase().replace('_', ' ')}.`,
    drop === undefined
      ? 'The trend in transits is unknown.'
      : `Transits in the week to ${latest?.date} were ${Math.abs(drop)}% ${drop < 0 ? 'above' : 'below'} the 30 days before.`,
    activeWarnings === undefined
      ? 'Navigational warnings are unknown.'
      : `Within ${NEAR_KM} km, warnings in force: ${activeWarnings}; incidents in 7 days: ${incidentCount}.`,
    armedCount === undefined
      ? 'Armed events are unknown.'
      : `Other armed events within ${ARMED_NEAR_KM} km: ${armedCount}.`,
    congestion === undefined && 'No ships are heard there on AIS.',
  ];
  return {
    disruptionScore,
    activeWarnings,
    congestion,
    summary: {
      todayTotal: crossings?.total ?? null,
      todayTanker: crossings?.tanker ?? null,
      todayCargo: crossings?.cargo ?? null,
      todayOther: crossings?.other ?? null,
      hoursObserved: crossings?.hoursObserved,
      latestDay: latest && { date: latest.date, total: latest.total, tanker: latest.tanker },
      wowChangePct: weekOverWeekPct(history) ?? null,
      anomaly: drop === undefined ? undefined : { dropPct: drop, signal },
      disruptionPct: drop === undefined ? null : Math.max(0, drop),
      incidentCount7d: incidentCount === undefined ? null : incidentCount + (armedCount ?? 0),
      armedEventCount7d: armedCount ?? null,
      riskLevel: riskLevelOf(riskScore, drop !== undefined && activeWarnings !== undefined),
      riskSummary: sentences.filter(Boolean).join(' '),
      dataAvailable: history.length > 0,
    },
  };
}
