export const DOMAIN_NAMES = [
  'conflict',
  'military',
  'sanctions',
  'cyber',
  'news',
  'markets',
  'economy',
  'trade',
  'companies',
  'energy',
  'maritime',
  'aviation',
  'infrastructure',
  'hazards',
  'climate',
  'health',
  'humanitarian',
  'research',
  'analysis',
] as const;

export type DomainName = (typeof DOMAIN_NAMES)[number];
