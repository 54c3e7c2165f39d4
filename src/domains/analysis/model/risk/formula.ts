import { sum } from '../../../../lib/collections.ts';
import type { Level } from '../../../../lib/headlines/level.ts';
import { clamp, round } from '../../../../lib/numbers.ts';
import type { AdvisoryLevel } from '../../../news/index.ts';

/** The published v8 formula, on events that may be GDELT's, for every country. docs/data/country-risk.md states it. */
export const METHOD = 'v8-open-1';

/** Weighted, so none need be a whole number. */
export interface EventCounts {
  readonly protests: number;
  readonly riots: number;
  readonly deadlyProtests: number;
  readonly unrestDeaths: number;
  readonly battles: number;
  readonly explosions: number;
  readonly attacksOnCivilians: number;
  readonly conflictDeaths: number;
}

/** What is known of one country. A part is undefined where its input is missing, or does not cover the country. */
export interface Evidence {
  readonly events?: EventCounts;
  readonly history?: { readonly events24m: number; readonly deaths24m: number; readonly deaths60m: number };
  readonly advisory?: { readonly level: AdvisoryLevel; readonly partsLevel?: AdvisoryLevel };
  readonly governance?: { readonly year: number; readonly estimate: number };
  readonly news?: { readonly leading: number; readonly all: number };
  readonly outages?: { readonly total: number; readonly major: number; readonly partial: number };
  readonly flights?: { readonly own: number; readonly foreign: number };
  readonly vessels?: { readonly count: number };
  readonly airports?: {
    readonly closed: number;
    readonly severe: number;
    readonly major: number;
    readonly moderate: number;
  };
  readonly climate?: { readonly extreme: number; readonly moderate: number };
  readonly cyber?: { readonly critical: number; readonly high: number; readonly medium: number };
  readonly fires?: { readonly intense: number; readonly all: number };
  readonly displacement?: { readonly people: number };
  readonly earthquakes?: { readonly from75: number; readonly from65: number; readonly from55: number };
  readonly sanctions?: { readonly entries: number; readonly newEntries?: number };
  readonly shipping?: { readonly high: number; readonly elevated: number; readonly low: number };
}

export const STORY_WEIGHTS: Readonly<Record<Level, number>> = { critical: 4, high: 2, medium: 1, low: 0.5, info: 0 };

const ADVICE: Readonly<Record<AdvisoryLevel, { baseline: number; boost: number; floor: number }>> = {
  normal: { baseline: 5, boost: 0, floor: 0 },
  caution: { baseline: 15, boost: 5, floor: 0 },
  reconsider: { baseline: 30, boost: 10, floor: 50 },
  'do-not-travel': { baseline: 45, boost: 15, floor: 60 },
};

/** For a country without a published one: the most severe of three views, on the published scale. Undefined without any. */
export function derivedBaseline({ governance, history, advisory }: Evidence): number | undefined {
  const views = [
    governance && 12 - 15 * governance.estimate,
    history && 10 * Math.log10(1 + history.deaths60m),
    advisory && ADVICE[advisory.level].baseline,
  ].filter((view) => view !== undefined);
  return views.length > 0 ? Math.round(clamp(Math.max(...views), 5, 50)) : undefined;
}

/** Undefined where no term is known. */
function component(...terms: (number | undefined)[]): number | undefined {
  const known = terms.filter((term) => term !== undefined);
  return known.length > 0 ? Math.min(100, Math.round(sum(known))) : undefined;
}

function unrestPoints({ protests, riots, deadlyProtests, unrestDeaths }: EventCounts, multiplier: number): number {
  const count = protests + riots;
  const adjusted = multiplier < 0.7 ? Math.log2(count + 1) * multiplier * 5 : count * multiplier;
  return (
    Math.min(50, 8 * adjusted) +
    Math.min(30, 5 * unrestDeaths * multiplier) +
    Math.min(20, 10 * (riots + deadlyProtests) * multiplier)
  );
}

function conflictPoints(
  { battles, explosions, attacksOnCivilians, conflictDeaths }: EventCounts,
  multiplier: number,
): number {
  const activity = (3 * battles + 4 * explosions + 5 * attacksOnCivilians) * multiplier;
  return (
    Math.round(Math.min(70, (70 * Math.log1p(activity)) / Math.log(4001))) +
    Math.min(40, Math.round(5 * Math.sqrt(conflictDeaths) * multiplier)) +
    Math.min(10, 3 * attacksOnCivilians)
  );
}

function componentsOf({ events, outages, flights, vessels, airports, news }: Evidence, multiplier: number) {
  return {
    unrest: component(
      events && unrestPoints(events, multiplier),
      outages && Math.min(50, 30 * outages.total + 15 * outages.major + 5 * outages.partial),
    ),
    conflict: component(events && conflictPoints(events, multiplier)),
    security: component(
      flights && Math.min(50, 3 * (flights.own + 2 * flights.foreign)),
      vessels && Math.min(30, 5 * vessels.count),
      airports &&
        Math.min(40, 20 * airports.closed + 15 * airports.severe + 10 * airports.major + 5 * airports.moderate),
    ),
    information: news && Math.min(100, news.leading + Math.min(20, news.all)),
  };
}

function sanctionsPoints({ entries, newEntries }: NonNullable<Evidence['sanctions']>): number {
  const standing = entries >= 2000 ? 12 : entries > 500 ? 8 : entries > 100 ? 5 : entries > 0 ? 3 : 0;
  return standing + (newEntries ? 2 : 0);
}

/** Only those that add points. */
function boostsOf(evidence: Evidence, information = 0): Record<string, number> {
  const { advisory, climate, cyber, fires, displacement, earthquakes, sanctions, shipping } = evidence;
  const boosts = {
    // A warning on parts of a country counts as caution for the whole.
    advisory: advisory && Math.max(ADVICE[advisory.level].boost, advisory.partsLevel ? ADVICE.caution.boost : 0),
    climate: climate && (climate.extreme > 0 ? 15 : climate.moderate > 0 ? 8 : 0),
    cyber: cyber && Math.min(12, 3 * cyber.critical + 1.8 * cyber.high + 0.9 * cyber.medium),
    fires: fires && Math.min(8, 1.5 * fires.intense + 0.25 * Math.min(20, fires.all)),
    displacement: displacement && clamp(Math.round(8 * (Math.log10(displacement.people) - 5) + 4), 0, 20),
    newsUrgency: information >= 70 ? 5 : information >= 50 ? 3 : 0,
    earthquakes: earthquakes && Math.min(25, 10 * earthquakes.from75 + 5 * earthquakes.from65 + 2 * earthquakes.from55),
    sanctions: sanctions && sanctionsPoints(sanctions),
    shipping: shipping && Math.min(10, 2.5 * shipping.high + 1.5 * shipping.elevated + 0.5 * shipping.low),
  };
  return Object.fromEntries(
    Object.entries(boosts).flatMap(([name, points]) => (points ? [[name, round(points, 2)]] : [])),
  );
}

function floorOf({ history, advisory }: Evidence): number {
  const { events24m = 0, deaths24m = 0 } = history ?? {};
  const byHistory = deaths24m > 1000 || events24m > 100 ? 70 : events24m > 10 ? 50 : 0;
  return Math.max(byHistory, advisory ? ADVICE[advisory.level].floor : 0);
}

export interface Working {
  readonly components: ReturnType<typeof componentsOf>;
  readonly boosts: Readonly<Record<string, number>>;
  readonly floor: number;
  readonly score: number;
}

/** What is unknown adds nothing, so a score on part of the evidence is a lower bound. */
export function workOut(evidence: Evidence, baseline: number, multiplier: number): Working {
  const components = componentsOf(evidence, multiplier);
  const { unrest = 0, conflict = 0, security = 0, information = 0 } = components;
  const boosts = boostsOf(evidence, information);
  const floor = floorOf(evidence);
  const activity = 0.25 * unrest + 0.3 * conflict + 0.2 * security + 0.25 * information;
  const points = Math.round(0.4 * baseline + 0.6 * activity + sum(Object.values(boosts)));
  return { components, boosts, floor, score: clamp(points, floor, 100) };
}

const TOP_WEIGHTS = [1, 0.85, 0.7, 0.55, 0.4];

/** From the five highest scores, highest first. */
export function globalScore(highestFirst: readonly number[]): number {
  const average = sum(TOP_WEIGHTS.map((weight, rank) => weight * (highestFirst[rank] ?? 0))) / sum(TOP_WEIGHTS);
  return Math.round(0.7 * average + 15);
}
