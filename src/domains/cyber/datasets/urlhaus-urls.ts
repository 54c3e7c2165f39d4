import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, soleDocument } from '../../../core/dataset/document.ts';
import { type OptionalField, RawRows } from '../../../core/dataset/rows.ts';
import { Maybe, NonBlank } from '../../../core/schema.ts';
import { pastTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { cleanText, formatCount, optionalText } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, newest } from '../../../lib/time/time.ts';
import { urlhaus } from '../../../providers/urlhaus.ts';
import { compareThreats, criticality, defang, Threat } from '../model/threat.ts';

const KEPT = 1000;

const Text = Maybe(Type.String());
const Entry = Type.Object({
  id: Type.Union([Type.Integer(), NonBlank]),
  url: NonBlank,
  url_status: Text,
  threat: Text,
  tags: Maybe(Type.Array(Type.String())),
  date_added: Text,
  /** The keyless file's spelling. */
  dateadded: Text,
  last_online: Text,
});
const ApiReply = Type.Object({ query_status: Type.Literal('ok'), urls: RawRows });
/** The keyless file has a list of one entry under each id. */
const Dump = Type.Record(Type.String({ pattern: '^[0-9]+$' }), Type.Unknown(), { additionalProperties: false });

function entriesIn(document: Document): unknown[] {
  const reply: Record<string, unknown> = readJson(document, Type.Union([ApiReply, Dump]));
  if (Array.isArray(reply.urls)) return reply.urls;
  return Object.entries(reply).flatMap(([id, entries]) =>
    [entries].flat().map((entry) => Object.assign({ id }, entry)),
  );
}

function toThreat(entry: Static<typeof Entry>, now: number, optional: OptionalField): Threat {
  const { id, url, url_status, threat, tags } = entry;
  const timeOf = (name: 'date_added' | 'dateadded' | 'last_online'): number | undefined =>
    optional(name, () => pastTime(entry[name]?.replace(/ UTC$/, ''), now));
  return {
    id: `urlhaus:${cleanText(String(id), 20)}`,
    type: threat === 'malware_download' ? 'CYBER_THREAT_TYPE_MALWARE_HOST' : 'CYBER_THREAT_TYPE_MALICIOUS_URL',
    source: 'CYBER_THREAT_SOURCE_URLHAUS',
    indicator: defang(cleanText(url)),
    indicatorType: 'CYBER_THREAT_INDICATOR_TYPE_URL',
    severity: criticality(url_status === 'online' ? 'high' : url_status === 'offline' ? 'low' : 'medium'),
    tags: distinct([url_status, ...(tags ?? []).slice(0, 8)].map((tag) => optionalText(tag, 40))),
    firstSeenAt: timeOf('date_added') ?? timeOf('dateadded'),
    lastSeenAt: timeOf('last_online'),
  };
}

export const urlhausUrls = defineSource({
  id: 'urlhaus',
  covers: '1,000 recent malware URLs, from the API if the key is set.',
  provider: urlhaus,
  proof: {
    level: 'partial',
    note: 'Five rows of the keyed API of September 2024, from gona04/unit-test, and not the keyless file.',
  },
  domain: 'cyber',
  schema: Type.Array(Threat),
  every: HOUR,
  maxFetchAge: 4 * HOUR,
  // Hundreds are reported every day.
  maxContentAge: DAY,
  health: { minRows: 1, maxShrink: 0.8, datesMayRegress: true },

  async fetch({ download, keys: { URLHAUS_AUTH_KEY: key } }) {
    const request = key
      ? { url: `https://urlhaus-api.abuse.ch/v1/urls/recent/limit/${KEPT}/`, headers: { 'auth-key': key } }
      : { url: 'https://urlhaus.abuse.ch/downloads/json_recent/', maxBytes: 64 * 1024 * 1024, timeoutMs: 3 * MINUTE };
    return [await download({ name: 'recent.json', ...request })];
  },

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const threats = rows.read(document, entriesIn(document), {
      from: Entry,
      key: ({ id }) => id,
      read: (entry, optional) => toThreat(entry, now, optional),
    });
    threats.sort(compareThreats);
    return {
      data: threats.slice(0, KEPT),
      observedAt: newest(threats.map(({ firstSeenAt }) => firstSeenAt)),
      note: threats.length >= KEPT ? `Only ${formatCount(KEPT)} recent URLs are kept.` : undefined,
    };
  },

  countRows: (threats) => threats.length,
});
