import type { Source } from '../../../../core/dataset/dataset.ts';
import { sum } from '../../../../lib/collections.ts';
import {
  type Balance,
  developmentIndicators,
  PROJECTED_YEARS,
  SERIES,
  type SeriesName,
  STEM_INDICATOR,
  stapleBalances,
  stemGraduates,
  WORKERS,
  workforce,
} from '../../../economy/index.ts';
import { electricityShares } from '../../../energy/index.ts';
import type { Facts } from './facts.ts';
import { INPUTS, type InputId, POPULATION_MAX_AGE } from './method.ts';
import type { Observation, Reason } from './shapes.ts';

export interface Measurement {
  readonly source: Source;
  readonly value: number;
  readonly year: number;
  readonly isDerived: boolean;
  readonly observations: readonly Observation[];
}
export type Measured = Measurement | Reason;
type Measure = (facts: Facts, country: string, unit: string) => Measured;

type Published = Omit<Observation, 'source'>;

/** Without a value of its own, it is the one observation as published. */
function measurement(source: Source, published: readonly [Published, ...Published[]], derived?: number): Measurement {
  const [{ value, year }] = published;
  const observations = published.map((observation) => ({ ...observation, source: source.provider.name }));
  return { source, value: derived ?? value, year, isDerived: derived !== undefined, observations };
}

/** Newest first, and never empty. */
function seriesOf({ indicators }: Facts, name: SeriesName, country: string, unit: string): Published[] | Reason {
  const countries = indicators?.[SERIES[name]]?.countries;
  if (!countries) return 'source-unavailable';
  const years = countries[country]?.map(([year, value]) => ({ name, value, year, unit, indicatorCode: SERIES[name] }));
  return years ?? 'country-unavailable';
}

function indicator(name: SeriesName): Measure {
  return (facts, country, unit) => {
    const series = seriesOf(facts, name, country, unit);
    if (typeof series === 'string') return series;
    return series[0] ? measurement(developmentIndicators, [series[0]]) : 'country-unavailable';
  };
}

const energyBalance: Measure = (facts, country) => {
  const imports = indicator('netEnergyImports')(facts, country, '% of energy use');
  return typeof imports === 'string' ? imports : { ...imports, value: 1 - imports.value / 100, isDerived: true };
};

const workingAgeProjection: Measure = (facts, country) => {
  const series = seriesOf(facts, 'workingAgePopulation', country, 'people, projected');
  if (typeof series === 'string') return series;
  const later = series.find(({ year }) => year <= facts.year + PROJECTED_YEARS);
  const base = series.find(({ year }) => year + PROJECTED_YEARS === later?.year);
  return base && later
    ? measurement(developmentIndicators, [base, later], later.value / base.value)
    : 'country-unavailable';
};

/** A year without a figure is not taken for one without transfers. */
const armsBalance: Measure = (facts, country) => {
  const exports = seriesOf(facts, 'armsExports', country, 'SIPRI trend indicator value');
  const imports = seriesOf(facts, 'armsImports', country, 'SIPRI trend indicator value');
  if (typeof exports === 'string') return exports;
  if (typeof imports === 'string') return imports;
  for (const sold of exports) {
    const bought = imports.find(({ year }) => year === sold.year);
    if (bought) return measurement(developmentIndicators, [sold, bought], sold.value / (sold.value + bought.value));
  }
  return 'country-unavailable';
};

const FOOD_RATIOS = {
  'food.productionBalance': ['production', 'consumption'],
  'food.stocksToUse': ['endingStocks', 'consumption', 'exports'],
} as const;
type FoodRatio = keyof typeof FOOD_RATIOS;

/** The first quantity over the sum of the others. */
export function foodRatio(id: FoodRatio, balance: Balance): Measurement {
  const [top, ...bottom] = FOOD_RATIOS[id];
  const about = { year: balance.year, unit: 'trillion kcal', indicatorCode: balance.staples.join(', ') };
  const observed = (name: (typeof FOOD_RATIOS)[FoodRatio][number]): Published => ({
    name,
    value: balance[name],
    ...about,
  });
  return measurement(
    stapleBalances,
    [observed(top), ...bottom.map(observed)],
    balance[top] / sum(bottom.map((name) => balance[name])),
  );
}

function food(id: FoodRatio): Measure {
  return ({ staples }, country) => {
    if (!staples) return 'source-unavailable';
    return staples[country] ? foodRatio(id, staples[country]) : 'country-unavailable';
  };
}

function yearly(
  source: Source,
  name: string,
  indicatorCode: string,
  tableOf: (facts: Facts) => Record<string, { year: number; value: number }> | undefined,
): Measure {
  return (facts, country, unit) => {
    const table = tableOf(facts);
    if (!table) return 'source-unavailable';
    return table[country]
      ? measurement(source, [{ name, ...table[country], unit, indicatorCode }])
      : 'country-unavailable';
  };
}

function employmentShare(kind: keyof typeof WORKERS): Measure {
  return ({ workers: kinds }, country) => {
    if (!kinds?.[kind]) return 'source-unavailable';
    if (!kinds[kind][country]) return 'country-unavailable';
    const { year, workers, employed } = kinds[kind][country];
    const [part, whole] = [WORKERS[kind].classes.join('+'), WORKERS[kind].total];
    return measurement(
      workforce,
      [
        { name: kind, value: workers, year, unit: 'thousand people', indicatorCode: part },
        { name: 'employed', value: employed, year, unit: 'thousand people', indicatorCode: whole },
      ],
      (100 * workers) / employed,
    );
  };
}

const stemShare = yearly(stemGraduates, 'stemGraduates', STEM_INDICATOR, ({ graduates }) => graduates);

const MEASURES: Readonly<Record<InputId, Measure>> = {
  'food.productionBalance': food('food.productionBalance'),
  'food.stocksToUse': food('food.stocksToUse'),
  'food.waterSecurity': indicator('waterStress'),
  'food.importDiversity': () => 'source-unavailable',
  'energy.productionBalance': energyBalance,
  'energy.lowCarbonShare': yearly(
    electricityShares,
    'lowCarbonShare',
    'share-electricity-low-carbon',
    ({ electricity }) => electricity?.['low-carbon']?.countries,
  ),
  'energy.gridEfficiency': indicator('gridLosses'),
  'demographics.totalDependency': indicator('totalDependency'),
  'demographics.oldAgeDependency': indicator('oldAgeDependency'),
  'demographics.workingAgeProjection': workingAgeProjection,
  'demographics.tertiaryEnrollment': indicator('tertiaryEnrollment'),
  'demographics.researchersPerMillion': indicator('researchers'),
  'demographics.stemGraduateShare': stemShare,
  'demographics.trainedIndustrialShare': employmentShare('industrial'),
  'demographics.manufacturingEmploymentShare': employmentShare('manufacturing'),
  'technology.internetUse': indicator('internetUse'),
  'technology.mobileSubscriptions': indicator('mobileSubscriptions'),
  'technology.fixedBroadband': indicator('fixedBroadband'),
  'technology.rdSpend': indicator('researchSpending'),
  'technology.researchersPerMillion': indicator('researchers'),
  'technology.stemGraduateShare': stemShare,
  'technology.electricityAccess': indicator('electricityAccess'),
  'defense.expenditureUsd': indicator('militarySpending'),
  'defense.expenditurePctGdp': indicator('militaryShareOfGdp'),
  'defense.personnel': indicator('armedForces'),
  'defense.industrialBalance': armsBalance,
  'defense.supplierDiversity': () => 'redistribution-blocked',
};

export function measure(facts: Facts, id: InputId, country: string): Measured {
  return MEASURES[id](facts, country, INPUTS[id].unit);
}

/** A positive value that is recent enough to weigh a member by. */
function weight(facts: Facts, name: SeriesName, country: string, maxAge: number): number | Reason {
  const measured = indicator(name)(facts, country, '');
  if (typeof measured === 'string') return measured;
  if (facts.year - measured.year > maxAge) return 'stale';
  return measured.value > 0 ? measured.value : 'invalid-value';
}

export function populationOf(facts: Facts, country: string): number | undefined {
  const people = weight(facts, 'population', country, POPULATION_MAX_AGE);
  return typeof people === 'number' ? people : undefined;
}

/** In million tonnes of oil equivalent. */
export function energyUseOf(facts: Facts, country: string): number | Reason {
  const kilograms = weight(facts, 'energyUsePerPerson', country, INPUTS['energy.productionBalance'].maxAge);
  const people = populationOf(facts, country);
  if (typeof kilograms === 'string') return kilograms;
  return people ? (kilograms * people) / 1e9 : 'missing-population';
}
