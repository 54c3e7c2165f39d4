import { distinct, sum } from '../../../../lib/collections.ts';
import { round } from '../../../../lib/numbers.ts';
import type { Balance } from '../../../economy/index.ts';
import { developmentIndicators, SERIES } from '../../../economy/index.ts';
import type { Facts } from './facts.ts';
import { energyUseOf, foodRatio, type Measurement, measure, populationOf } from './measures.ts';
import { type InputId, inputsOf, type PillarName, PRESETS } from './method.ts';
import {
  type Assessment,
  assess,
  type Component,
  componentOf,
  componentsOf,
  verdictOf,
  weightedMean,
} from './pillars.ts';
import type { Evidence, Excluded, Pillar, Reason } from './shapes.ts';

export const FEWEST_MEMBERS = 2;

interface Member {
  readonly code: string;
  readonly population: number | undefined;
  readonly components: readonly Component[];
}

interface Aggregate {
  readonly assessment: Assessment;
  readonly excluded: readonly Excluded[];
  /** The ratios of the members' summed quantities. */
  readonly totals: readonly Evidence[];
}

function unscored(excluded: readonly Excluded[]): Assessment {
  const reasons = distinct<Reason>(['coverage-below-floor', ...excluded.map(({ reason }) => reason)]);
  return { subScore: undefined, coverage: 0, reasons };
}

function byPopulation(pillar: PillarName, members: readonly Member[]): Aggregate {
  const excluded: Excluded[] = [];
  const scored = members.flatMap(({ code: countryCode, population, components }) => {
    const { subScore, coverage, reasons } = assess(pillar, components);
    if (subScore !== undefined && population) return [{ subScore, coverage, population }];
    excluded.push({ countryCode, reason: reasons[0] ?? 'missing-population' });
    return [];
  });
  if (scored.length < FEWEST_MEMBERS) return { assessment: unscored(excluded), excluded, totals: [] };
  const meanOf = (field: 'subScore' | 'coverage'): number =>
    weightedMean(scored.map((member) => [member[field], member.population]));
  return {
    assessment: { subScore: meanOf('subScore'), coverage: meanOf('coverage'), reasons: [] },
    excluded,
    totals: [],
  };
}

/** Why a member's production balance, the first input of a physical pillar, does not count. */
function gapOf({ components: [balance] }: Member): Reason | undefined {
  return typeof balance?.score === 'string' ? balance.score : undefined;
}

interface Sums {
  readonly excluded: readonly Excluded[];
  readonly ratios: ReadonlyMap<InputId, Measurement>;
}

function foodSums(facts: Facts, members: readonly Member[]): Sums {
  const union = PRESETS.EU27.members;
  const hasUnion = union.every((code) => members.some((member) => member.code === code));
  const whole = { code: 'EU', population: undefined, components: componentsOf(facts, 'food', 'EU') };
  const excluded: Excluded[] = [];
  const areas = members.flatMap((member) => {
    const area = hasUnion && union.includes(member.code) && !gapOf(whole) ? whole : member;
    const reason = gapOf(area);
    if (reason) excluded.push({ countryCode: member.code, reason });
    return reason ? [] : [area.code];
  });
  const balances = distinct(areas).flatMap((area) => facts.staples?.[area] ?? []);
  const total: Balance = {
    year: Math.min(...balances.map(({ year }) => year)),
    staples: distinct(balances.flatMap(({ staples }) => staples)),
    production: sum(balances.map(({ production }) => production)),
    consumption: sum(balances.map(({ consumption }) => consumption)),
    exports: sum(balances.map(({ exports }) => exports)),
    endingStocks: sum(balances.map(({ endingStocks }) => endingStocks)),
  };
  const ids = ['food.productionBalance', 'food.stocksToUse'] as const;
  return { excluded, ratios: new Map(ids.map((id) => [id, foodRatio(id, total)])) };
}

function energySums(facts: Facts, members: readonly Member[]): Sums {
  const id = 'energy.productionBalance';
  const excluded: Excluded[] = [];
  const balances = members.flatMap((member) => {
    const [use, balance] = [gapOf(member) ?? energyUseOf(facts, member.code), measure(facts, id, member.code)];
    if (typeof use === 'string') excluded.push({ countryCode: member.code, reason: use });
    return typeof use === 'string' || typeof balance === 'string' ? [] : [{ ...balance, use }];
  });
  const year = Math.min(...balances.map((balance) => balance.year));
  const production = sum(balances.map(({ value, use }) => value * use));
  const consumption = sum(balances.map(({ use }) => use));
  const about = { year, unit: 'Mtoe, estimated', source: developmentIndicators.provider.name };
  const observations = [
    { name: 'production', value: production, ...about, indicatorCode: SERIES.netEnergyImports },
    { name: 'consumption', value: consumption, ...about, indicatorCode: SERIES.energyUsePerPerson },
  ];
  const ratio = { source: developmentIndicators, value: production / consumption, year, isDerived: true, observations };
  return { excluded, ratios: new Map([[id, ratio]]) };
}

function meanScore(id: InputId, members: readonly Member[]): number | Reason {
  const scores = members.map(({ population, components }) => {
    const score = components.find((component) => component.id === id)?.score ?? 'country-unavailable';
    if (typeof score === 'string') return score;
    return population ? ([score, population] as const) : 'missing-population';
  });
  const known = scores.filter((score) => typeof score !== 'string');
  if (known.length >= FEWEST_MEMBERS) return weightedMean(known);
  return scores.find((score) => typeof score === 'string') ?? 'country-unavailable';
}

function byQuantity(facts: Facts, pillar: 'food' | 'energy', members: readonly Member[]): Aggregate {
  const { excluded, ratios } = (pillar === 'food' ? foodSums : energySums)(facts, members);
  const included = members.filter(({ code }) => !excluded.some(({ countryCode }) => countryCode === code));
  if (included.length < FEWEST_MEMBERS) return { assessment: unscored(excluded), excluded, totals: [] };
  const totals = [...ratios].map(([id, ratio]) => componentOf(id, ratio, facts.year));
  const components = inputsOf(pillar).map(
    (id) => totals.find((total) => total.id === id) ?? { id, score: meanScore(id, included) },
  );
  return { assessment: assess(pillar, components), excluded, totals: totals.map(({ evidence }) => evidence) };
}

export function blocPillar(facts: Facts, pillar: PillarName, codes: readonly string[]): Pillar {
  const members = codes.map((code) => ({
    code,
    population: populationOf(facts, code),
    components: componentsOf(facts, pillar, code),
  }));
  const isPhysical = pillar === 'food' || pillar === 'energy';
  const { assessment, excluded, totals } = isPhysical
    ? byQuantity(facts, pillar, members)
    : byPopulation(pillar, members);
  // A member's observations are in its own scorecard.
  const ownInputs = members.flatMap(({ code, components }) =>
    components.map(({ evidence }) => ({ ...evidence, countryCode: code, observations: [] })),
  );
  return {
    ...verdictOf(pillar, assessment),
    aggregationMethod: isPhysical ? 'aggregate-physical-inputs' : 'population-weighted-continuous-score',
    includedMembers: codes.filter((code) => !excluded.some(({ countryCode }) => countryCode === code)),
    excludedMembers: [...excluded],
    memberWeights: members.map(({ code, population }) => ({
      countryCode: code,
      populationMillions: round((population ?? 0) / 1e6, 4),
      hasPopulation: population !== undefined,
    })),
    inputs: [...totals, ...ownInputs],
  };
}
