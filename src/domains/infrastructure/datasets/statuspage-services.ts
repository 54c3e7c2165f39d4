import { type Static, Type } from '@sinclair/typebox';
import { type Document, readJson, unreadable } from '../../../core/document.ts';
import { readParts } from '../../../core/parts.ts';
import { Maybe } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text.ts';
import { parseIso, SECOND } from '../../../lib/time.ts';
import { statuspage } from '../../../providers/statuspage.ts';
import { defineServiceSource, type Incident, type Service, type ServiceState } from '../service.ts';
import { type StatusPage, statusPages } from '../status-pages.ts';

const STATES = new Map<string, ServiceState>([
  ['none', 'operational'],
  ['minor', 'degraded'],
  ['major', 'partial_outage'],
  ['critical', 'major_outage'],
  ['maintenance', 'maintenance'],
]);

const Text = Maybe(Type.String());
const PageIncident = Type.Object({
  id: Type.String(),
  name: Type.String(),
  impact: Text,
  started_at: Text,
  created_at: Text,
  resolved_at: Text,
  shortlink: Text,
});
/** Other vendors imitate the format, and only `status` is always there. */
const Summary = Type.Object({
  page: Maybe(Type.Object({ url: Text })),
  status: Type.Object({ indicator: Type.String(), description: Text }),
  incidents: Maybe(Type.Array(PageIncident)),
});

const fileOf = ({ host }: StatusPage): string => `${host}.json`;
const identityOf = ({ host, name }: StatusPage) => ({ id: host, name, url: `https://${host}/` });

function toIncident({ id, name, impact, started_at, created_at, shortlink }: Static<typeof PageIncident>): Incident {
  return {
    id: cleanText(id, 60),
    title: cleanText(name, 200),
    impact: STATES.get(impact ?? '') ?? 'unknown',
    startedAt: parseIso(started_at ?? created_at ?? ''),
    url: webUrl(shortlink),
  };
}

function readService(document: Document, pages: readonly StatusPage[]): Service {
  const { page, status, incidents } = readJson(document, Summary);
  const listed =
    pages.find((candidate) => fileOf(candidate) === document.name) ??
    pages.find(({ host }) => host === URL.parse(page?.url ?? '')?.hostname);
  if (!listed) throw unreadable(document, 'its page is not on the list. Add it with "status-pages add".');
  return {
    ...identityOf(listed),
    status: STATES.get(status.indicator) ?? 'unknown',
    description: optionalText(status.description, 200),
    incidents: incidents?.filter(({ resolved_at }) => !resolved_at).map(toIncident),
  };
}

export const statuspageServices = defineServiceSource({
  provider: statuspage,
  lists: [statusPages],

  async fetch({ tryDownload, list }) {
    const requests = list(statusPages).map((page) => ({
      name: fileOf(page),
      url: `https://${page.host}/api/v2/summary.json`,
      timeoutMs: 20 * SECOND,
    }));
    return distinct(await Promise.all(requests.map(tryDownload)));
  },

  parse(documents, { list }) {
    const pages = list(statusPages);
    const heard = new Map(readParts(documents, (document) => readService(document, pages)).map((row) => [row.id, row]));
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
