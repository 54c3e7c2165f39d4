import { type Static, Type } from '@sinclair/typebox';
import { soleDocument } from '../../../core/dataset/document.ts';
import { type OptionalField, RawRows } from '../../../core/dataset/rows.ts';
import { Maybe } from '../../../core/schema.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/geo/countries.ts';
import { cleanText } from '../../../lib/text/text.ts';
import { SECOND } from '../../../lib/time/time.ts';
import { awsHealth } from '../../../providers/aws-health.ts';
import { defineServiceSource, type Incident, type Service, type ServiceState, worstImpact } from './service.ts';

const DASHBOARD = 'https://health.aws.amazon.com/health/status';
const RESOLVED = '0';
const IMPACTS = new Map<string, ServiceState>([
  ['1', 'degraded'],
  ['2', 'partial_outage'],
  ['3', 'major_outage'],
]);

/** The regions whose name is not that of their country; model-labelled. */
const COUNTRIES_BY_REGION = new Map(
  Object.entries({
    'af-south-1': 'ZA',
    'ap-east-1': 'HK',
    'ap-east-2': 'TW',
    'ap-northeast-1': 'JP',
    'ap-northeast-2': 'KR',
    'ap-northeast-3': 'JP',
    'ap-south-1': 'IN',
    'ap-south-2': 'IN',
    'ap-southeast-2': 'AU',
    'ap-southeast-3': 'ID',
    'ap-southeast-4': 'AU',
    'ca-central-1': 'CA',
    'ca-west-1': 'CA',
    'eu-central-1': 'DE',
    'eu-central-2': 'CH',
    'eu-north-1': 'SE',
    'eu-south-1': 'IT',
    'eu-west-2': 'GB',
    'eu-west-3': 'FR',
    'il-central-1': 'IL',
    'mx-central-1': 'MX',
    'sa-east-1': 'BR',
  }),
);

const Text = Maybe(Type.String());
const HealthEvent = Type.Object({
  arn: Type.String({ pattern: '^arn:' }),
  date: Maybe(Type.String({ pattern: '^[0-9]+$' })),
  region_name: Text,
  service_name: Text,
  summary: Text,
  status: Maybe(Type.Union([Type.String(), Type.Integer()])),
});
type HealthEvent = Static<typeof HealthEvent>;

const regionOf = ({ arn }: HealthEvent): string => cleanText(arn.split(':')[3] || 'global', 40);

function toIncident(event: HealthEvent, now: number, optional: OptionalField): Incident {
  const region = regionOf(event);
  const country = region.startsWith('us-')
    ? 'US'
    : (COUNTRIES_BY_REGION.get(region) ?? countryCode(event.region_name ?? ''));
  const summary = event.summary || 'Incident';
  return {
    id: cleanText(event.arn.split('/').at(-1) ?? event.arn, 200),
    title: cleanText(event.service_name ? `${summary} (${event.service_name})` : summary, 200),
    impact: IMPACTS.get(String(event.status)) ?? 'unknown',
    startedAt: optional('date', () => pastTime(event.date, now, (seconds) => Number(seconds) * SECOND)),
    countryCodes: distinct([country]),
  };
}

/** One row for each region in trouble, because a region can stay down for months while the rest works. */
export const awsServices = defineServiceSource({
  provider: awsHealth,
  covers: 'AWS, with a row for each region in trouble.',
  proof: {
    level: 'partial',
    note: 'Two open events of 2026, from bocan/ultrastatus, which had converted the reply from UTF-16.',
  },

  fetch: async ({ download }) => [
    await download({ name: 'currentevents.json', url: 'https://health.aws.amazon.com/public/currentevents' }),
  ],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const open = rows.read(document, readJson(document, RawRows), {
      from: HealthEvent,
      key: ({ arn }) => arn,
      read: (event, optional) =>
        String(event.status) === RESOLVED ? undefined : { ...event, incident: toIncident(event, now, optional) },
    });
    const regions = [...Map.groupBy(open, regionOf)].map(([region, events]): Service => {
      const incidents = events.map(({ incident }) => incident);
      const name = `AWS ${cleanText(events[0]?.region_name || region, 60)}`;
      return { id: `aws-${region}`, name, status: worstImpact(incidents), url: DASHBOARD, incidents };
    });
    const name = regions.length > 0 ? 'AWS, other regions' : 'AWS';
    const rest: Service = {
      id: 'aws',
      name,
      status: worstImpact([], rows.skippedCount > 0),
      url: DASHBOARD,
      incidents: [],
    };
    const isEverywhere = open.some((event) => regionOf(event) === 'global');
    return { data: isEverywhere ? regions : [...regions, rest], observedAt: undefined };
  },
});
