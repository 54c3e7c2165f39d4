import { type Static, Type } from '@sinclair/typebox';
import type { ParseContext } from '../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../core/dataset/document.ts';
import { readParts } from '../../../core/dataset/parts.ts';
import { conforming, type OptionalField, RawRows } from '../../../core/dataset/rows.ts';
import { Maybe, NonBlank } from '../../../core/schema.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text/text.ts';
import { parseIso, SECOND } from '../../../lib/time/time.ts';
import { statuspage } from '../../../providers/statuspage.ts';
import { type StatusPage, statusPages } from '../model/status-pages.ts';
import { defineServiceSource, type Incident, type Service, type ServiceState } from './service.ts';

const STATES = new Map<string, ServiceState>([
  ['none', 'operational'],
  ['minor', 'degraded'],
  ['major', 'partial_outage'],
  ['critical', 'major_outage'],
  ['maintenance', 'maintenance'],
]);

const Text = Maybe(Type.String());
const PageIncident = Type.Object({
  id: NonBlank,
  name: Text,
  impact: Text,
  started_at: Text,
  created_at: Text,
  resolved_at: Text,
  shortlink: Text,
});
/** Other vendors imitate the format, and only `status` is always there. */
const Reply = Type.Object({ status: Type.Object({ indicator: Type.Unknown() }) });
const Summary = Type.Object({
  page: Maybe(Type.Object({ url: Text })),
  status: Type.Object({ indicator: Text, description: Text }),
  incidents: Maybe(RawRows),
});

const fileOf = ({ host }: StatusPage): string => `${host}.json`;
const identityOf = ({ host, name }: StatusPage) => ({ id: host, name, url: `https://${host}/` });

function toIncident(incident: Static<typeof PageIncident>, now: number, optional: OptionalField): Incident {
  const { id, name, impact, started_at, created_at, shortlink } = incident;
  return {
    id: cleanText(id, 60),
    title: optionalText(name, 200) ?? 'Incident',
    impact: STATES.get(impact ?? '') ?? 'unknown',
    startedAt: optional('started_at', () => pastTime(started_at || created_at, now)),
    url: webUrl(shortlink),
  };
}

function readService(document: Document, { list, now, rows }: ParseContext<Service[]>): Service {
  const pages = list(statusPages);
  const { page, status, incidents } = conforming(Summary, readJson(document, Reply));
  const listed =
    pages.find((candidate) => fileOf(candidate) === document.name) ??
    pages.find(({ host }) => host === URL.parse(page?.url ?? '')?.hostname);
  if (!listed) throw unreadable(document, 'its page is not on the list. Add it with "status-pages add".');
  return {
    ...identityOf(listed),
    status: STATES.get(status.indicator ?? '') ?? 'unknown',
    description: optionalText(status.description, 200),
    incidents: incidents
      ? rows.read(document, incidents, {
          from: PageIncident,
          key: ({ name, id }) => name || id,
          read: (incident, optional) =>
            parseIso(incident.resolved_at ?? '') ? undefined : toIncident(incident, now, optional),
          mayBeMostlyBad: true,
        })
      : undefined,
  };
}

export const statuspageServices = defineServiceSource({
  provider: statuspage,
  covers:
    'The 14 services that `worldmonitor status-pages` lists. Azure, Slack and others with a format of their own cannot be read.',
  proof: {
    level: 'real',
    note: "GitHub's and Cloudflare's pages in 2026, with and without an incident, from outages/github-outages and outages/cloudflare-outages. None of the other twelve.",
  },
  lists: [statusPages],

  async fetch({ tryDownload, list }) {
    const requests = list(statusPages).map((page) => ({
      name: fileOf(page),
      url: `https://${page.host}/api/v2/summary.json`,
      timeoutMs: 20 * SECOND,
    }));
    return distinct(await Promise.all(requests.map(tryDownload)));
  },

  parse(documents, context) {
    const pages = context.list(statusPages);
    const heard = new Map(
      readParts(documents, (document) => readService(document, context)).map((row) => [row.id, row]),
    );
    const silent = pages.filter(({ host }) => !heard.has(host)).map(({ name }) => name);
    return {
      // The last status is not carried over: a page that has gone silent may be part of the outage.
      data: pages.map((page) => heard.get(page.host) ?? { ...identityOf(page), status: 'unknown' as const }),
      // A page's own date moves only when someone edits it.
      observedAt: undefined,
      missing: silent.length > 0 ? `The status of ${silent.join(', ')} is unknown.` : undefined,
    };
  },
});
