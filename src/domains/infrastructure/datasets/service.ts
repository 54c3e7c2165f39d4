import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../../core/dataset/dataset.ts';
import type { RecordDraft, Severity } from '../../../core/dataset/record.ts';
import { Choice, CountryCode, EpochMs } from '../../../core/schema.ts';
import { MINUTE } from '../../../lib/time/time.ts';

/** The worst first. */
export const SERVICE_STATES = [
  'major_outage',
  'partial_outage',
  'degraded',
  'unknown',
  'maintenance',
  'operational',
] as const;
export type ServiceState = (typeof SERVICE_STATES)[number];

const Incident = Type.Object({
  id: Type.String(),
  title: Type.String(),
  impact: Choice(SERVICE_STATES),
  startedAt: Type.Optional(EpochMs),
  countryCodes: Type.Optional(Type.Array(CountryCode)),
  url: Type.Optional(Type.String()),
});
export type Incident = Static<typeof Incident>;

export const Service = Type.Object({
  id: Type.String(),
  name: Type.String(),
  status: Choice(SERVICE_STATES, {
    description: 'As the service itself reports it; unknown if its page did not answer.',
  }),
  description: Type.Optional(Type.String()),
  url: Type.String(),
  incidents: Type.Optional(Type.Array(Incident, { description: 'Those that are open.' })),
});
export type Service = Static<typeof Service>;

/** An incident that could not be read may be open, so the service is then not known to be operational. */
export function worstImpact(incidents: readonly Incident[], someAreUnread = false): ServiceState {
  const impacts = [...incidents.map(({ impact }) => impact), someAreUnread ? 'unknown' : 'operational'];
  return SERVICE_STATES.find((state) => impacts.includes(state)) ?? 'operational';
}

const RECORD_SEVERITIES: Partial<Record<ServiceState, Severity>> = {
  major_outage: 'high',
  partial_outage: 'medium',
  degraded: 'low',
  // It is not known to be mild.
  unknown: 'medium',
};

const keyOf = (serviceId: string, { id }: Incident): string => `${serviceId}:${id}`;

function incidentRecords(services: readonly Service[]): RecordDraft[] {
  return services.flatMap(({ id, name, url, incidents = [] }) =>
    incidents.map((incident) => ({
      key: keyOf(id, incident),
      category: 'service-outage',
      title: `${name}: ${incident.title}`,
      url: incident.url ?? url,
      publisher: name,
      occurredAt: incident.startedAt,
      countries: incident.countryCodes ?? [],
      severity: RECORD_SEVERITIES[incident.impact] ?? 'info',
    })),
  );
}

/** A service keeps its row, its other incidents and the status that it gave itself. */
function withoutIncidents(services: readonly Service[], retracted: ReadonlySet<string>): Service[] {
  return services.map((service) => ({
    ...service,
    incidents: service.incidents?.filter((incident) => !retracted.has(keyOf(service.id, incident))),
  }));
}

export function defineServiceSource(
  source: Pick<Source<Service[]>, 'provider' | 'covers' | 'proof' | 'lists' | 'fetch' | 'parse'>,
): Source<Service[]> {
  return defineSource({
    ...source,
    id: source.provider.id,
    domain: 'infrastructure',
    schema: Type.Array(Service),
    every: 5 * MINUTE,
    maxFetchAge: 30 * MINUTE,
    // Rows leave when a region recovers, or the operator shortens a list.
    health: { minRows: 1, maxShrink: 1 },
    countRows: (services) => services.length,
    recordLimits: { lacks: ['location'] },
    records: incidentRecords,
    without: withoutIncidents,
  });
}
