import { type Static, Type } from '@sinclair/typebox';
import { InvalidArguments } from '../../../../core/errors.ts';
import { CountryArgument } from '../../../../core/operation/argument-types.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { Choice } from '../../../../core/schema.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { blocPillar, FEWEST_MEMBERS } from './blocs.ts';
import { countriesOf, readFacts } from './facts.ts';
import { METHODOLOGY_VERSION, PILLARS, PRESETS, type Preset } from './method.ts';
import { assess, componentsOf, verdictOf } from './pillars.ts';
import { Scorecard, Verdict } from './shapes.ts';

export const NO_SNAPSHOT = { unavailable: true, unavailableReason: 'scorecard-snapshot-unavailable' } as const;
const AVAILABLE = { unavailable: false, unavailableReason: '' } as const;

export const OneScorecard = Type.Object({
  scorecard: Type.Optional(Scorecard),
  unavailable: Type.Boolean(),
  unavailableReason: Choice(['', 'country-unavailable', 'bloc-members-unavailable', NO_SNAPSHOT.unavailableReason]),
});
type OneScorecard = Static<typeof OneScorecard>;

export const AllScorecards = Type.Object({
  scorecards: Type.Array(Type.Object({ countryCode: Type.String(), pillars: Type.Array(Verdict) })),
  unavailable: Type.Boolean(),
  unavailableReason: Choice(['', NO_SNAPSHOT.unavailableReason]),
  methodologyVersion: Type.Optional(Type.String()),
  computedAt: Type.Optional(Type.String()),
});

export const blocArguments = {
  preset: Type.Optional(Choice(Object.keys(PRESETS) as Preset[], { description: 'A bloc.' })),
  members: Type.Optional(
    Type.Array(CountryArgument(), { minItems: FEWEST_MEMBERS, maxItems: 30, description: 'A custom bloc.' }),
  ),
};

export function requireOneOf(selection: Readonly<Record<string, unknown>>): void {
  if (Object.values(selection).filter((value) => value !== undefined).length === 1) return;
  const description = `Give exactly one of ${Object.keys(selection).join(', ')}.`;
  throw new InvalidArguments([{ field: 'selection', description }]);
}

export function countryScorecard(context: OperationContext, countryCode: string): OneScorecard {
  const facts = readFacts(context);
  if (!countriesOf(facts).includes(countryCode)) {
    context.notCovered('scorecard', `No source that could be read has figures for ${countryName(countryCode)}.`);
    return { unavailable: true, unavailableReason: 'country-unavailable' };
  }
  if (facts.staples?.EU && !facts.staples[countryCode] && PRESETS.EU27.members.includes(countryCode)) {
    context.notCovered(
      'scorecard/food',
      'The USDA gives food balances for the EU only as a whole: ask for preset EU27.',
    );
  }
  const pillars = PILLARS.map((pillar) => {
    const components = componentsOf(facts, pillar, countryCode);
    return {
      ...verdictOf(pillar, assess(pillar, components)),
      aggregationMethod: 'country-weighted-components' as const,
      inputs: components.map(({ evidence }) => evidence),
    };
  });
  return {
    scorecard: { countryCode, methodologyVersion: METHODOLOGY_VERSION, computedAt: facts.computedAt, pillars },
    ...AVAILABLE,
  };
}

function customBloc(codes: readonly string[]): { id: string; label: string; members: string[] } {
  const repeated = codes.find((code, at) => codes.indexOf(code) !== at);
  if (repeated)
    throw new InvalidArguments([{ field: 'members', description: `${countryName(repeated)} is given twice.` }]);
  const members = codes.toSorted();
  return { id: `custom:${members.join('-')}`, label: members.join(' + '), members };
}

export function blocScorecard(
  context: OperationContext,
  preset: Preset | undefined,
  codes: readonly string[] = [],
): OneScorecard {
  const bloc = preset ? { id: preset, ...PRESETS[preset] } : customBloc(codes);
  const facts = readFacts(context);
  const known = countriesOf(facts);
  const includedMembers = bloc.members.filter((code) => known.includes(code));
  if (includedMembers.length < FEWEST_MEMBERS) {
    context.notCovered('scorecard', 'The sources that could be read have figures for fewer than two of the members.');
    return { unavailable: true, unavailableReason: 'bloc-members-unavailable' };
  }
  const scorecard = {
    ...bloc,
    includedMembers,
    excludedMembers: bloc.members
      .filter((code) => !known.includes(code))
      .map((countryCode) => ({ countryCode, reason: 'country-unavailable' as const })),
    methodologyVersion: METHODOLOGY_VERSION,
    computedAt: facts.computedAt,
    pillars: PILLARS.map((pillar) => blocPillar(facts, pillar, bloc.members)),
  };
  return { scorecard, ...AVAILABLE };
}

export function allScorecards(context: OperationContext): Static<typeof AllScorecards> {
  const facts = readFacts(context);
  const scorecards = countriesOf(facts)
    .map((countryCode) => ({
      countryCode,
      pillars: PILLARS.map((pillar) => verdictOf(pillar, assess(pillar, componentsOf(facts, pillar, countryCode)))),
    }))
    .filter(({ pillars }) => pillars.some(({ hasScore }) => hasScore));
  if (scorecards.length === 0) return { scorecards, ...NO_SNAPSHOT };
  return { scorecards, ...AVAILABLE, methodologyVersion: METHODOLOGY_VERSION, computedAt: facts.computedAt };
}
