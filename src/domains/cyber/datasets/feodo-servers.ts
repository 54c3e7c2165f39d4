import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { type OptionalField, RawRows } from '../../../core/dataset/rows.ts';
import { Maybe } from '../../../core/schema.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/geo/countries.ts';
import { optionalText } from '../../../lib/text/text.ts';
import { DAY, HOUR, newest } from '../../../lib/time/time.ts';
import { feodoTracker } from '../../../providers/feodo-tracker.ts';
import { criticality, IpAddress, Threat, type ThreatLevel } from '../model/threat.ts';

const Text = Maybe(Type.String());
const Server = Type.Object({
  ip_address: IpAddress,
  port: Maybe(Type.Integer()),
  status: Text,
  country: Text,
  first_seen: Text,
  last_online: Text,
  malware: Text,
});

/** The list goes on calling a server online for months after it last answered. Only a date can show that. */
function levelOf(isOnline: boolean, silentFor: number | undefined): ThreatLevel {
  if (silentFor === undefined) return isOnline ? 'high' : 'medium';
  if (silentFor <= 7 * DAY) return isOnline ? 'critical' : 'high';
  return silentFor <= 30 * DAY ? 'medium' : 'low';
}

function toThreat(server: Static<typeof Server>, now: number, optional: OptionalField): Threat {
  const { ip_address, port, status } = server;
  const firstSeenAt = optional('first_seen', () => pastTime(server.first_seen, now));
  const lastOnline = optional('last_online', () => pastTime(server.last_online, now));
  // `last_online` is a day, whose midnight can be before the first sighting.
  const lastSeenAt = lastOnline && Math.max(lastOnline, firstSeenAt ?? 0);
  // Null says that it has not answered since it was first seen.
  const activeAt = server.last_online === null ? firstSeenAt : lastSeenAt;
  return {
    id: distinct(['feodo', ip_address, port]).join(':'),
    type: 'CYBER_THREAT_TYPE_C2_SERVER',
    source: 'CYBER_THREAT_SOURCE_FEODO',
    indicator: ip_address,
    indicatorType: 'CYBER_THREAT_INDICATOR_TYPE_IP',
    severity: criticality(levelOf(status === 'online', activeAt && now - activeAt)),
    country: countryCode(server.country ?? ''),
    malwareFamily: optionalText(server.malware, 60),
    tags: distinct(['botnet', optionalText(status, 20), port ? `port:${port}` : undefined]),
    firstSeenAt,
    lastSeenAt,
  };
}

export const feodoServers = defineSource({
  id: 'feodo-tracker',
  covers: 'Botnet command servers. The list is close to dormant.',
  provider: feodoTracker,
  proof: { level: 'real', note: 'The whole list of 5 October 2026, which had five servers.' },
  domain: 'cyber',
  schema: Type.Array(Threat),
  every: HOUR,
  maxFetchAge: 4 * HOUR,
  // The list is close to dormant, and may be empty.
  health: { minRows: 0, maxShrink: 0.9, datesMayRegress: true },

  fetch: async ({ download, keys }) => [
    await download({
      name: 'ipblocklist.json',
      url: 'https://feodotracker.abuse.ch/downloads/ipblocklist.json',
      headers: keys.URLHAUS_AUTH_KEY ? { 'auth-key': keys.URLHAUS_AUTH_KEY } : {},
    }),
  ],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const threats = rows.read(document, readJson(document, RawRows), {
      from: Server,
      key: ({ ip_address }) => ip_address,
      read: (server, optional) => toThreat(server, now, optional),
    });
    return { data: threats, observedAt: newest(threats.map(({ lastSeenAt }) => lastSeenAt)) };
  },

  countRows: (threats) => threats.length,
});
