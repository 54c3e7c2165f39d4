import { type Static, Type } from '@sinclair/typebox';
import { Choice } from '../../../../core/schema.ts';
import { BANDS, PILLARS } from './method.ts';

const REASONS = [
  'source-unavailable',
  'country-unavailable',
  'invalid-value',
  'stale',
  'coverage-below-floor',
  'required-group-missing',
  'missing-population',
  'redistribution-blocked',
] as const;
export type Reason = (typeof REASONS)[number];

const Observation = Type.Object({
  name: Type.String(),
  value: Type.Number(),
  year: Type.Integer(),
  unit: Type.String(),
  source: Type.String(),
  indicatorCode: Type.String(),
});
export type Observation = Static<typeof Observation>;

const Evidence = Type.Object({
  inputId: Type.String(),
  countryCode: Type.Optional(Type.String({ description: "Set on a bloc member's input." })),
  available: Type.Boolean({ description: 'Whether it counts in the score.' }),
  hasValue: Type.Boolean({ description: 'If false, value is a placeholder.' }),
  value: Type.Number(),
  year: Type.Optional(Type.Integer()),
  unit: Type.String(),
  source: Type.Optional(Type.String()),
  sourceKey: Type.Optional(Type.String({ description: 'Its id in dataStatus.' })),
  unavailableReason: Choice(['', ...REASONS]),
  quality: Choice(['', 'observed', 'derived']),
  observations: Type.Array(Observation),
});
export type Evidence = Static<typeof Evidence>;

const Excluded = Type.Object({ countryCode: Type.String(), reason: Choice(REASONS) });
export type Excluded = Static<typeof Excluded>;

export const Verdict = Type.Object({
  pillar: Choice(PILLARS),
  hasScore: Type.Boolean({ description: 'If false, score and subScore are placeholders.' }),
  score: Type.Integer({ description: '1 to 5.' }),
  subScore: Type.Number({ description: '0 to 100.' }),
  band: Choice(['', ...BANDS]),
  inputCoverage: Type.Number({ description: '0 to 1.' }),
  insufficientReasons: Type.Array(Choice(REASONS)),
});
export type Verdict = Static<typeof Verdict>;

const membership = {
  includedMembers: Type.Optional(Type.Array(Type.String())),
  excludedMembers: Type.Optional(Type.Array(Excluded)),
};

const Pillar = Type.Object({
  ...Verdict.properties,
  aggregationMethod: Choice([
    'country-weighted-components',
    'aggregate-physical-inputs',
    'population-weighted-continuous-score',
  ]),
  inputs: Type.Array(Evidence),
  ...membership,
  memberWeights: Type.Optional(
    Type.Array(
      Type.Object({ countryCode: Type.String(), populationMillions: Type.Number(), hasPopulation: Type.Boolean() }),
    ),
  ),
});
export type Pillar = Static<typeof Pillar>;

export const Scorecard = Type.Object({
  countryCode: Type.Optional(Type.String()),
  id: Type.Optional(Type.String()),
  label: Type.Optional(Type.String()),
  members: Type.Optional(Type.Array(Type.String())),
  ...membership,
  methodologyVersion: Type.String(),
  computedAt: Type.String({ description: 'The newest fetch that it rests on.' }),
  pillars: Type.Array(Pillar),
});
export type Scorecard = Static<typeof Scorecard>;
