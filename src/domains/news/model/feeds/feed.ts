import { type Static, Type } from '@sinclair/typebox';
import { OUTLET_RISKS, Outlet } from '../../../../core/dataset/outlet.ts';
import { Choice } from '../../../../core/schema.ts';

const TECH_SECTIONS = [
  'tech',
  'ai',
  'startups',
  'vcblogs',
  'regionalStartups',
  'unicorns',
  'accelerators',
  'security',
  'policy',
  'github',
  'funding',
  'cloud',
  'dev',
  'ipo',
  'producthunt',
  'hardware',
  'outages',
  'layoffs',
] as const;
const WORLD_SECTIONS = [
  'politics',
  'us',
  'europe',
  'middleeast',
  'africa',
  'latam',
  'asia',
  'finance',
  'commodities',
  'energy',
  'gov',
  'thinktanks',
  'crisis',
  'intel',
] as const;

/** What a feed is about. The tools call it `category`; a story's own category comes from its headline. */
export const SECTIONS = [...WORLD_SECTIONS, ...TECH_SECTIONS, 'positive'] as const;
export type Section = (typeof SECTIONS)[number];

export const VARIANTS = {
  full: [...WORLD_SECTIONS, ...TECH_SECTIONS],
  tech: TECH_SECTIONS,
  finance: ['finance', 'commodities', 'energy', 'ipo', 'funding', 'layoffs'],
  commodity: ['commodities', 'energy'],
  happy: ['positive'],
} as const satisfies Record<string, readonly Section[]>;
export type Variant = keyof typeof VARIANTS;

/** Who speaks in a feed. What is absent is unrated. */
export const OutletProfile = Type.Object({
  name: Type.String(),
  publisher: Type.String({ description: 'The newsroom: its feeds corroborate a story only once.' }),
  tier: Type.Optional(Type.Integer({ minimum: 1, maximum: 4 })),
  risk: Type.Optional(Choice(OUTLET_RISKS)),
  type: Type.Optional(Outlet.properties.provenance.properties.type),
  state: Type.Optional(Type.String({ description: 'The state that funds or directs it.' })),
  note: Type.Optional(Type.String()),
});
export type OutletProfile = Static<typeof OutletProfile>;

export interface Feed extends OutletProfile {
  readonly id: string;
  readonly url: string;
  readonly section: Section;
  /** ISO 639-1. */
  readonly language?: string;
}

/** No person has reviewed a rating: the defaults are model-labelled, and the rest are the operator's. */
export function outletOf({ name, tier, risk, type, state, note }: OutletProfile): Outlet {
  return {
    name,
    tier: tier ?? null,
    provenance: {
      risk: risk ?? 'unknown',
      type: type ?? 'unknown',
      riskDeclared: risk !== undefined,
      typeDeclared: type !== undefined,
      riskReviewed: false,
      typeReviewed: false,
      stateAffiliated: state,
      note,
    },
  };
}

/** A host without the prefixes under which sites serve their feeds. */
export function siteOf(url: string): string {
  return new URL(url).hostname.replace(/^(www|feeds?|rss)\.(?=.+\.)/, '');
}
