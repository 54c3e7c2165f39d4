import { type Static, Type } from '@sinclair/typebox';
import { readJson, soleDocument } from '../../../core/document.ts';
import { Maybe } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { cleanText, webUrl } from '../../../lib/text.ts';
import { parseIso } from '../../../lib/time.ts';
import { gcpStatus } from '../../../providers/gcp-status.ts';
import { defineServiceSource, type Incident, type ServiceState, worstImpact } from '../service.ts';

const SITE = 'https://status.cloud.google.com/';
const IMPACTS = new Map<string, ServiceState>([
  ['SERVICE_INFORMATION', 'degraded'],
  ['SERVICE_DISRUPTION', 'partial_outage'],
  ['SERVICE_OUTAGE', 'major_outage'],
]);

const Entry = Type.Object({
  id: Type.String(),
  begin: Type.String(),
  end: Maybe(Type.String()),
  external_desc: Type.String(),
  status_impact: Type.String(),
  uri: Type.String(),
  currently_affected_locations: Maybe(Type.Array(Type.Object({ title: Type.String() }))),
});

function toIncident({ id, begin, external_desc, status_impact, uri }: Static<typeof Entry>): Incident {
  return {
    id: cleanText(id, 60),
    title: cleanText(external_desc, 300),
    impact: IMPACTS.get(status_impact) ?? 'unknown',
    startedAt: parseIso(begin),
    url: webUrl(SITE + uri),
  };
}

export const gcpServices = defineServiceSource({
  provider: gcpStatus,

  fetch: async ({ download }) => [await download({ name: 'incidents.json', url: `${SITE}incidents.json` })],

  parse(documents) {
    // The file is a history.
    const open = readJson(soleDocument(documents), Type.Array(Entry)).filter(({ end }) => !end);
    const incidents = open.map(toIncident);
    const places = distinct(
      open.flatMap((entry) => entry.currently_affected_locations ?? []).map(({ title }) => title),
    );
    const description = places.length > 0 ? cleanText(`Affected: ${places.join(', ')}`) : undefined;
    return {
      data: [{ id: 'gcp', name: 'Google Cloud', status: worstImpact(incidents), description, url: SITE, incidents }],
      observedAt: undefined,
    };
  },
});
