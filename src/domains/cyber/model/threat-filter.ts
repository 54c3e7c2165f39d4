import { Type } from '@sinclair/typebox';
import { CountryArgument } from '../../../core/operation/argument-types.ts';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { containing } from '../../../lib/text/text.ts';
import type { cyberThreats } from '../datasets/cyber-threats.ts';
import { isAtLeast, refang, THREAT_LEVELS, type Threat, type ThreatLevel } from './threat.ts';

export const threatArguments = {
  min_severity: Type.Optional(Choice(THREAT_LEVELS, { description: 'For indicators.' })),
  country: Type.Optional(CountryArgument('Hosting country, known for few indicators.')),
  query: Type.Optional(Type.String({ description: 'Text to find: an address, malware, CVE or product.' })),
};

interface ThreatQuery {
  readonly type?: string;
  readonly min_severity?: ThreatLevel;
  readonly country?: string;
  readonly query?: string;
}

/** The matching indicators. Where no feed could have matched, `dataStatus` says so. */
export function filterThreats(
  threats: readonly Threat[],
  { type, min_severity = 'low', country, query = '' }: ThreatQuery,
  context: Pick<OperationContext<typeof cyberThreats>, 'notCovered'>,
): Threat[] {
  if (country) context.notCovered('threat-countries', 'Only Feodo Tracker gives a country; other rows are left out.');
  if (type && containing(type)('phishing')) context.notCovered('phishing', 'No source lists phishing sites.');
  const [hasType, hasText] = [containing(type), containing(refang(query))];
  return threats.filter(
    (threat) =>
      hasType(threat.type) &&
      isAtLeast(threat, min_severity) &&
      (!country || threat.country === country) &&
      [refang(threat.indicator), threat.malwareFamily ?? '', ...threat.tags].some(hasText),
  );
}
