import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../../core/dataset/dataset.ts';
import { newestFetch } from '../../../../core/dataset/reading.ts';
import { DatasetState } from '../../../../core/dataset/status.ts';
import { Choice } from '../../../../core/schema.ts';
import { sum } from '../../../../lib/collections.ts';
import { countryCodes } from '../../../../lib/geo/countries.ts';
import { round } from '../../../../lib/numbers.ts';
import { evidenceFrom, RISK_INPUTS, type RiskReadings } from '../../model/risk/evidence.ts';
import { derivedBaseline, type Evidence, type Working, workOut } from '../../model/risk/formula.ts';
import { publishedBaselines } from './baselines.ts';

type InputName = keyof Evidence;
const INPUT_NAMES = Object.keys(RISK_INPUTS) as InputName[];

export const RiskInput = Type.Object({
  name: Choice(INPUT_NAMES),
  dataset: Type.String(),
  state: { ...DatasetState, description: 'not_covered where the dataset is sound, but says nothing on this country.' },
  values: Type.Optional(Type.Object({}, { additionalProperties: true, description: 'What the formula was given.' })),
  note: Type.Optional(Type.String()),
});
export type RiskInput = Static<typeof RiskInput>;

export interface Assessment extends Working {
  readonly baseline: number | undefined;
  readonly multiplier: number;
  readonly isPublished: boolean;
  readonly advisory: Evidence['advisory'];
  readonly inputs: readonly RiskInput[];
  readonly coverage: number;
}

export interface Assessments {
  readonly computedAt: number;
  /** Only the countries that there is evidence on. */
  readonly byCountry: ReadonlyMap<string, Assessment>;
}

/** How much of an input is there. One that watches only some places is no part of the others' coverage. */
const CREDIT: Readonly<Record<RiskInput['state'], number | undefined>> = {
  ok: 1,
  empty: 1,
  partial: 0.5,
  stale: 0.5,
  pending: 0,
  failed: 0,
  unconfigured: 0,
  not_covered: undefined,
};

/** These set the baseline and the floor, so a country that they leave out would look safe for want of them. */
const STANDING_INPUTS: readonly InputName[] = ['advisory', 'governance'];

const creditOf = ({ name, state, values }: RiskInput): number | undefined =>
  STANDING_INPUTS.includes(name) && !values ? 0 : CREDIT[state];

export const isMissing = (input: RiskInput): boolean => creditOf(input) === 0;
export const isWeak = (input: RiskInput): boolean => creditOf(input) === 0.5;

function inputsOf(readings: RiskReadings, evidence: Evidence): RiskInput[] {
  return INPUT_NAMES.map((name) => {
    const [{ state }, values] = [readings[name], evidence[name]];
    const note = name === 'events' && readings.events.ok ? readings.events.data.shortfall : undefined;
    const soundState = !values ? 'not_covered' : note ? 'partial' : 'ok';
    return { name, dataset: RISK_INPUTS[name].id, state: CREDIT[state] === 1 ? soundState : state, values, note };
  });
}

function assess(country: string, readings: RiskReadings, live: Evidence): Assessment {
  const published = publishedBaselines.data.get(country);
  const baseline = published?.baseline ?? derivedBaseline(live);
  const multiplier = published?.multiplier ?? 1;
  const inputs = inputsOf(readings, live).filter(({ name }) => name !== 'governance' || !published);
  const credits = inputs.flatMap((input) => creditOf(input) ?? []);
  return {
    ...workOut(live, baseline ?? 0, multiplier),
    baseline,
    multiplier,
    isPublished: published !== undefined,
    advisory: live.advisory,
    inputs,
    coverage: round(sum(credits) / Math.max(1, credits.length), 2),
  };
}

/**
 * The floors rest on travel advice and on conflict history, so without them a country at war would score as low. A
 * history with gaps can show a conflict, but not that there is none.
 */
function hasEvidence({ advisory, floor }: Assessment, { history }: RiskReadings): boolean {
  return advisory !== undefined || floor > 0 || history.state === 'ok';
}

export const riskAssessments = defineDerived({
  id: 'risk-assessments',
  inputs: { ...RISK_INPUTS, baselines: publishedBaselines },
  derive({ baselines: _, ...readings }): Assessments {
    const computedAt = newestFetch(Object.values(readings)) ?? 0;
    const evidenceOn = evidenceFrom(readings);
    const all = countryCodes().map((country) => [country, assess(country, readings, evidenceOn(country))] as const);
    return { computedAt, byCountry: new Map(all.filter(([, assessment]) => hasEvidence(assessment, readings))) };
  },
});
