import { type Static, Type } from '@sinclair/typebox';
import { Choice, Latitude, Longitude } from '../../../core/schema.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import {
  ARMED_KINDS,
  Incident,
  type IncidentKind,
  incidentRecord,
  isArmed,
  summaryOf,
  titleOf,
} from './recent/incident.ts';

export const UNREST_SEVERITIES = ['SEVERITY_LEVEL_LOW', 'SEVERITY_LEVEL_MEDIUM', 'SEVERITY_LEVEL_HIGH'] as const;
const UNREST_TYPES = ['UNREST_EVENT_TYPE_PROTEST', 'UNREST_EVENT_TYPE_STRIKE', 'UNREST_EVENT_TYPE_RIOT'] as const;
const TYPE_OF_KIND: Partial<Record<IncidentKind, (typeof UNREST_TYPES)[number]>> = {
  protest: 'UNREST_EVENT_TYPE_PROTEST',
  'labour-strike': 'UNREST_EVENT_TYPE_STRIKE',
  riot: 'UNREST_EVENT_TYPE_RIOT',
};
const SITES_FOR_MEDIUM_CONFIDENCE = 4;

const Common = Type.Object({
  ...Type.Omit(Incident, ['kind', 'provider', 'place', 'involvesIran']).properties,
  title: Type.String(),
  summary: Type.String(),
  country: Type.Optional(Type.String()),
  city: Type.Optional(Type.String()),
  confidence: Choice(['CONFIDENCE_LEVEL_LOW', 'CONFIDENCE_LEVEL_MEDIUM', 'CONFIDENCE_LEVEL_HIGH'], {
    description: 'HIGH for ACLED. For GDELT, MEDIUM from four sites and LOW from two.',
  }),
});

function commonOf(incident: Incident): Static<typeof Common> {
  const { id, provider, occurredAt, countryCode, region, place, location, actors, fatalities, sources } = incident;
  const reportedConfidence =
    sources.length >= SITES_FOR_MEDIUM_CONFIDENCE ? 'CONFIDENCE_LEVEL_MEDIUM' : 'CONFIDENCE_LEVEL_LOW';
  return {
    id,
    title: titleOf(incident),
    summary: summaryOf(incident),
    occurredAt,
    country: countryCode && countryName(countryCode),
    countryCode,
    region,
    city: place,
    location,
    actors,
    fatalities,
    sources,
    sourceUrls: incident.sourceUrls,
    confidence: provider === 'acled' ? 'CONFIDENCE_LEVEL_HIGH' : reportedConfidence,
  };
}

export const UnrestEvent = Type.Object({
  ...Common.properties,
  eventType: Choice(UNREST_TYPES),
  severity: Choice(UNREST_SEVERITIES, { description: 'HIGH with deaths, MEDIUM for any other riot.' }),
  sourceType: Choice(['UNREST_SOURCE_TYPE_ACLED', 'UNREST_SOURCE_TYPE_GDELT']),
});
type UnrestEvent = Static<typeof UnrestEvent>;

export const severityRank = ({ severity }: Pick<UnrestEvent, 'severity'>): number =>
  UNREST_SEVERITIES.indexOf(severity);

/** The most severe first, then in the order given. */
export function unrestEvents(incidents: readonly Incident[]): UnrestEvent[] {
  return incidents
    .flatMap((incident): UnrestEvent[] => {
      const { kind, fatalities, provider } = incident;
      const eventType = TYPE_OF_KIND[kind];
      if (!eventType) return [];
      const severity = UNREST_SEVERITIES[fatalities ? 2 : kind === 'riot' ? 1 : 0];
      const sourceType = provider === 'acled' ? 'UNREST_SOURCE_TYPE_ACLED' : 'UNREST_SOURCE_TYPE_GDELT';
      return [{ ...commonOf(incident), eventType, severity, sourceType }];
    })
    .sort((a, b) => severityRank(b) - severityRank(a));
}

export const ArmedEvent = Type.Object({
  ...Common.properties,
  eventType: Choice(ARMED_KINDS),
  provider: Incident.properties.provider,
});

export function armedEvents(incidents: readonly Incident[]): Static<typeof ArmedEvent>[] {
  return incidents.flatMap((incident) =>
    ARMED_KINDS.filter((kind) => kind === incident.kind).map((eventType) => ({
      ...commonOf(incident),
      eventType,
      provider: incident.provider,
    })),
  );
}

export const IranEvent = Type.Object({
  id: Type.String(),
  title: Type.String(),
  category: Type.String(),
  severity: Type.String(),
  locationName: Type.Optional(Type.String()),
  latitude: Latitude,
  longitude: Longitude,
  sourceUrl: Type.Optional(Type.String()),
  timestamp: Type.String({ description: 'The start of its day in UTC, epoch ms as a string.' }),
  provider: Incident.properties.provider,
});

/** Armed events in Iran, or with an Iranian actor. */
export function iranEvents(incidents: readonly Incident[]): Static<typeof IranEvent>[] {
  return incidents
    .filter((incident) => isArmed(incident) && (incident.countryCode === 'IR' || incident.involvesIran))
    .map((incident) => {
      const { title, category, severity, url } = incidentRecord(incident);
      const { id, place, region, location, occurredAt, provider } = incident;
      const timestamp = String(occurredAt);
      return {
        id,
        title,
        category,
        severity,
        locationName: place ?? region,
        ...location,
        sourceUrl: url,
        timestamp,
        provider,
      };
    });
}
