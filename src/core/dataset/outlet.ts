import { type Static, Type } from '@sinclair/typebox';
import { Choice, Nullable } from '../schema.ts';

export const OUTLET_RISKS = ['low', 'medium', 'high', 'unknown'] as const;

/** A named publisher, as opposed to a provider, which is a host that we fetch from. */
export const Outlet = Type.Object({
  name: Type.String(),
  tier: Nullable(Type.Integer(), {
    description: '1 (wires, official bodies) to 4 (aggregators, blogs); null if unrated.',
  }),
  provenance: Type.Object({
    risk: Choice(OUTLET_RISKS),
    type: Choice(['wire', 'gov', 'intel', 'mainstream', 'market', 'tech', 'other', 'unknown']),
    riskDeclared: Type.Boolean(),
    typeDeclared: Type.Boolean(),
    riskReviewed: Type.Boolean(),
    typeReviewed: Type.Boolean(),
    stateAffiliated: Type.Optional(Type.String()),
    note: Type.Optional(Type.String()),
  }),
  platformIdentities: Type.Optional(Type.Array(Type.Object({ platform: Choice(['telegram']), handle: Type.String() }))),
});
export type Outlet = Static<typeof Outlet>;
