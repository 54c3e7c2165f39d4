import { type Static, Type } from '@sinclair/typebox';
import { Choice, CountryCode, Nullable } from '../../../../core/schema.ts';

export const RULES_VERSION = 'energy-headlines-1';
export const PRODUCTS = ['petrol', 'diesel', 'jet', 'heating_oil', 'lpg', 'unspecified'] as const;
export const SHORTAGE_SEVERITIES = ['confirmed', 'watch'] as const;
export const ASSET_TYPES = ['pipeline', 'storage', 'refinery', 'terminal', 'field', 'power'] as const;
export const POLICY_CATEGORIES = ['conservation', 'consumer_support', 'supply'] as const;

const method = Choice(['rules', 'operator'], {
  description: '"rules": read from the cited headlines and not verified. "operator": entered on this server.',
});

export const Citation = Type.Object({
  authority: Type.String(),
  title: Type.String(),
  url: Type.Optional(Type.String()),
  date: Type.String(),
  sourceType: Choice(['press', 'operator']),
});
export type Citation = Static<typeof Citation>;

export const Shortage = Type.Object({
  id: Type.String(),
  method,
  country: CountryCode,
  product: Choice(PRODUCTS),
  severity: Choice(SHORTAGE_SEVERITIES),
  shortDescription: Type.String(),
  firstSeen: Type.String(),
  lastConfirmed: Type.String(),
  resolvedAt: Nullable(Type.String(), { description: 'Null if no end is known.' }),
  impactTypes: Type.Array(Type.String()),
  causeChain: Type.Array(Type.String()),
  evidence: Type.Object({
    evidenceSources: Type.Array(Citation),
    lastEvidenceUpdate: Type.String(),
    classifierVersion: Type.Optional(Type.String()),
  }),
});
export type Shortage = Static<typeof Shortage>;

export const Disruption = Type.Object({
  id: Type.String(),
  method,
  assetId: Type.Optional(Type.String()),
  assetType: Choice(ASSET_TYPES),
  eventType: Type.String(),
  countries: Type.Array(CountryCode, { description: 'From headlines: all that are named, an attacker too.' }),
  shortDescription: Type.String(),
  startAt: Type.String({ description: 'From headlines: the first report.' }),
  endAt: Nullable(Type.String(), { description: 'Null if no end is known.' }),
  capacityOfflineMbd: Type.Optional(Type.Number({ minimum: 0 })),
  capacityOfflineBcmYr: Type.Optional(Type.Number({ minimum: 0 })),
  causeChain: Type.Array(Type.String()),
  sources: Type.Array(Citation),
  lastEvidenceUpdate: Type.String(),
  classifierVersion: Type.Optional(Type.String()),
});
export type Disruption = Static<typeof Disruption>;

export const Policy = Type.Object({
  id: Type.String(),
  method,
  country: Type.String(),
  countryCode: CountryCode,
  category: Choice(POLICY_CATEGORIES),
  sector: Type.Optional(Type.String()),
  measure: Type.String(),
  status: Type.String(),
  dateAnnounced: Type.String({ description: 'From headlines: the day of the first report.' }),
  sources: Type.Array(Citation),
});
export type Policy = Static<typeof Policy>;
