import { type Static, Type } from '@sinclair/typebox';
import { Choice, CountryCode, EpochMs } from '../../../core/schema.ts';

export const THREAT_KINDS = ['C2_SERVER', 'MALWARE_HOST', 'PHISHING', 'MALICIOUS_URL'] as const;
export const THREAT_LEVELS = ['low', 'medium', 'high', 'critical'] as const;
export type ThreatLevel = (typeof THREAT_LEVELS)[number];

export function criticality(level: ThreatLevel): `CRITICALITY_LEVEL_${Uppercase<ThreatLevel>}` {
  return `CRITICALITY_LEVEL_${level.toUpperCase() as Uppercase<ThreatLevel>}`;
}

const CRITICALITIES = THREAT_LEVELS.map(criticality);

export const Threat = Type.Object({
  id: Type.String({ minLength: 1 }),
  type: Choice(THREAT_KINDS.map((kind) => `CYBER_THREAT_TYPE_${kind}` as const)),
  source: Choice(['CYBER_THREAT_SOURCE_FEODO', 'CYBER_THREAT_SOURCE_URLHAUS', 'CYBER_THREAT_SOURCE_C2INTEL']),
  indicator: Type.String({
    description: 'Hostile: never connect to it. A URL is defanged, as hxxp://host[.]example/.',
  }),
  indicatorType: Choice(['CYBER_THREAT_INDICATOR_TYPE_IP', 'CYBER_THREAT_INDICATOR_TYPE_URL']),
  severity: Choice(CRITICALITIES, { description: 'Our ranking, by kind and by how lately it was active.' }),
  country: Type.Optional({ ...CountryCode, description: 'Where it is hosted, not who runs it or whom it attacks.' }),
  malwareFamily: Type.Optional(Type.String()),
  tags: Type.Array(Type.String()),
  firstSeenAt: Type.Optional(EpochMs),
  lastSeenAt: Type.Optional(EpochMs),
});
export type Threat = Static<typeof Threat>;

export const IpAddress = Type.String({ pattern: '^[0-9]{1,3}(\\.[0-9]{1,3}){3}$' });

const seenAt = ({ lastSeenAt, firstSeenAt }: Threat): number => lastSeenAt ?? firstSeenAt ?? 0;

export function isAtLeast({ severity }: Threat, level: ThreatLevel): boolean {
  return CRITICALITIES.indexOf(severity) >= THREAT_LEVELS.indexOf(level);
}

/** The most severe first, then the most recently seen. */
export function compareThreats(a: Threat, b: Threat): number {
  return CRITICALITIES.indexOf(b.severity) - CRITICALITIES.indexOf(a.severity) || seenAt(b) - seenAt(a);
}

/** So that no client follows it as a link. */
export function defang(url: string): string {
  return url.replace(/^http/i, 'hxxp').replace(/^([a-z]+:\/\/)?[^/]*/i, (origin) => origin.replaceAll('.', '[.]'));
}

export function refang(text: string): string {
  return text.replace(/^hxxp/i, 'http').replaceAll('[.]', '.');
}
