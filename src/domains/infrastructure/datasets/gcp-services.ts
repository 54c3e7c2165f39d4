import { type Static, Type } from '@sinclair/typebox';
import { soleDocument } from '../../../core/dataset/document.ts';
import { type OptionalField, RawRows } from '../../../core/dataset/rows.ts';
import { Maybe, NonBlank } from '../../../core/schema.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text/text.ts';
import { gcpStatus } from '../../../providers/gcp-status.ts';
import { defineServiceSource, type Incident, type ServiceState, worstImpact } from './service.ts';

const SITE = 'https://status.cloud.google.com/';
const IMPACTS = new Map<string, ServiceState>([
  ['SERVICE_INFORMATION', 'degraded'],
  ['SERVICE_DISRUPTION', 'partial_outage'],
  ['SERVICE_OUTAGE', 'major_outage'],
]);

const Text = Maybe(Type.String());
const Entry = Type.Object({
  id: NonBlank,
  begin: Text,
  end: Type.Optional(Type.Unknown()),
  external_desc: Text,
  status_impact: Text,
  uri: Text,
  most_recent_update: Maybe(Type.Object({ status: Text })),
  currently_affected_locations: Maybe(Type.Array(Type.Object({ title: Text }))),
});
type Entry = Static<typeof Entry>;

/** The file is a history. Where an end cannot be read, the last update decides. */
function isOver({ end, most_recent_update }: Entry, now: number, optional: OptionalField): boolean {
  if (!end) return false;
  return optional('end', () => pastTime(String(end), now)) !== undefined || most_recent_update?.status === 'AVAILABLE';
}

function toIncident(
  { id, begin, external_desc, status_impact, uri }: Entry,
  now: number,
  optional: OptionalField,
): Incident {
  return {
    id: cleanText(id, 60),
    title: optionalText(external_desc, 300) ?? 'Incident',
    impact: IMPACTS.get(status_impact ?? '') ?? 'unknown',
    startedAt: optional('begin', () => pastTime(begin, now)),
    url: uri ? webUrl(SITE + uri) : undefined,
  };
}

export const gcpServices = defineServiceSource({
  provider: gcpStatus,
  proof: {
    level: 'partial',
    note: 'Three ended incidents of November 2026, from Hm20241/ground-truth, and no open one.',
  },

  fetch: async ({ download }) => [await download({ name: 'incidents.json', url: `${SITE}incidents.json` })],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const open = rows.read(document, readJson(document, RawRows), {
      from: Entry,
      key: ({ id }) => id,
      read: (entry, optional) =>
        isOver(entry, now, optional) ? undefined : { ...entry, incident: toIncident(entry, now, optional) },
    });
    const incidents = open.map(({ incident }) => incident);
    const status = worstImpact(incidents, rows.skippedCount > 0);
    const places = distinct(
      open.flatMap((entry) => entry.currently_affected_locations ?? []).map(({ title }) => optionalText(title)),
    );
    const description = places.length > 0 ? cleanText(`Affected: ${places.join(', ')}`) : undefined;
    return {
      data: [{ id: 'gcp', name: 'Google Cloud', status, description, url: SITE, incidents }],
      observedAt: undefined,
    };
  },
});
