import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../../core/dataset/document.ts';
import { downloadPages } from '../../../../core/dataset/download-pages.ts';
import { RawRows } from '../../../../core/dataset/rows.ts';
import { Maybe } from '../../../../core/schema.ts';
import { requireTime } from '../../../../formats/date-cells.ts';
import { readJson } from '../../../../formats/documents.ts';
import { distinct, distinctBy } from '../../../../lib/collections.ts';
import { countryAt } from '../../../../lib/geo/borders.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { parsePoint } from '../../../../lib/geo/geo.ts';
import { parseNumber } from '../../../../lib/numbers.ts';
import { formatCount, optionalText, quote } from '../../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, newest, utcDay } from '../../../../lib/time/time.ts';
import { acled } from '../../../../providers/acled.ts';
import { bearerHeader } from '../../../../providers/client-credentials.ts';
import { Incident, type IncidentKind, incidentRecord, isArmed } from '../../model/recent/incident.ts';

export const ACLED_WINDOW = 30 * DAY;
const PAGE_ROWS = 5000;
const MAX_PAGES = 12;

const Numeric = Type.Union([Type.Number(), Type.String()]);
const Text = Maybe(Type.String());
const Row = Type.Object({
  event_id_cnty: Type.String({ minLength: 1 }),
  event_date: Type.String(),
  event_type: Type.String(),
  actor1: Text,
  actor2: Text,
  country: Text,
  admin1: Text,
  location: Text,
  latitude: Numeric,
  longitude: Numeric,
  source: Text,
  fatalities: Maybe(Numeric),
});
const Reply = Type.Object({
  data: RawRows,
  next_cursor: Maybe(Numeric),
  data_query_restrictions: Type.Optional(Type.Unknown()),
});

/** Neither unrest nor violence. */
const UNWANTED_TYPE = 'strategic developments';
const KINDS = new Map<string, IncidentKind>([
  ['protests', 'protest'],
  ['riots', 'riot'],
  ['battles', 'battle'],
  ['explosions/remote violence', 'explosion'],
  ['violence against civilians', 'attack-on-civilians'],
]);

/** An ordinary account is answered with success and no rows, which must not pass for peace. */
function readPage(document: Document): { events: unknown[]; nextCursor: string | undefined } {
  const { data, next_cursor: cursor, data_query_restrictions: restrictions } = readJson(document, Reply);
  const { date } = Object(Object(restrictions).date_recency);
  if (data.length === 0 && date) {
    throw unreadable(
      document,
      `this account is restricted to events before ${quote(date)}. Recent ones need a licence.`,
    );
  }
  return { events: data, nextCursor: cursor && data.length > 0 ? String(cursor) : undefined };
}

function toIncident(document: Document, row: Static<typeof Row>): Incident | undefined {
  const type = row.event_type.toLowerCase();
  if (type === UNWANTED_TYPE) return undefined;
  const kind = KINDS.get(type);
  if (!kind) throw new Error(`its type is ${quote(row.event_type)}`);
  const location = parsePoint(String(row.latitude), String(row.longitude));
  if (!location) throw new Error('it has no position');
  const text = (value: string | null | undefined): string | undefined => optionalText(value, 80);
  const actors = distinct([text(row.actor1), text(row.actor2)]);
  return {
    id: row.event_id_cnty,
    provider: 'acled',
    kind,
    occurredAt: requireTime(document, row.event_date),
    countryCode: countryCode(row.country ?? '') ?? countryAt(location),
    region: text(row.admin1),
    place: text(row.location),
    location,
    actors,
    involvesIran: actors.some((actor) => /\bIran\b/.test(actor)) || undefined,
    fatalities: parseNumber(String(row.fatalities)),
    sources: distinct((row.source ?? '').split(';', 3).map(text)),
    sourceUrls: [],
  };
}

export const acledEvents = defineSource({
  id: 'acled',
  covers:
    'Verified events of 30 days, with deaths. It needs a licence: an ordinary account sees nothing newer than 12 months, which is reported as a failure.',
  provider: acled,
  proof: {
    level: 'none',
    note: 'Written from its documentation, and its cursor paging from the reports of other users in 2026.',
  },
  domain: 'conflict',
  schema: Type.Array(Incident),
  every: 12 * HOUR,
  maxFetchAge: 3 * DAY,
  maxContentAge: 16 * DAY,
  health: { minRows: 1, maxShrink: 0.6 },

  async fetch({ download, keys, now }) {
    const headers = await bearerHeader(download, 'https://acleddata.com/oauth/token', {
      form: {
        grant_type: 'password',
        client_id: 'acled',
        scope: 'authenticated',
        username: keys.ACLED_EMAIL ?? '',
        password: keys.ACLED_PASSWORD ?? '',
      },
    });
    const query = new URLSearchParams({
      _format: 'json',
      event_date: `${utcDay(now - ACLED_WINDOW)}|${utcDay(now)}`,
      event_date_where: 'BETWEEN',
      limit: String(PAGE_ROWS),
    });
    return downloadPages(
      { download },
      {
        maxPages: MAX_PAGES,
        request: (page, cursor = '0') => ({
          name: `events-${page}.json`,
          url: `https://acleddata.com/api/acled/read?${query}&cursor=${encodeURIComponent(cursor)}`,
          headers,
          timeoutMs: 2 * MINUTE,
        }),
        nextCursor: (page) => readPage(page).nextCursor,
      },
    );
  },

  parse(documents, { rows }) {
    const pages = documents.map((document) => ({ document, ...readPage(document) }));
    const incidents = pages.flatMap(({ document, events }) =>
      rows.read(document, events, {
        from: Row,
        key: ({ event_id_cnty }) => event_id_cnty,
        read: (row) => toIncident(document, row),
        to: Incident,
        datedBy: ({ occurredAt }) => occurredAt,
      }),
    );
    const data = distinctBy(incidents, ({ id }) => id);
    const last = pages.at(-1);
    // A full page without a cursor may come from a server that pages in another way.
    const isCut = last?.nextCursor !== undefined || last?.events.length === PAGE_ROWS;
    return {
      data,
      observedAt: newest(data.map(({ occurredAt }) => occurredAt)),
      missing: isCut ? `ACLED has more events than the ${formatCount(data.length)} read.` : undefined,
    };
  },

  countRows: (events) => events.length,
  // Peaceful protests number thousands a week.
  records: (events) => events.filter((event) => isArmed(event) || event.fatalities).map(incidentRecord),
});
