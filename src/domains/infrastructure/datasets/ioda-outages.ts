import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { Maybe, NonBlank } from '../../../core/schema.ts';
import { requireTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct, sum } from '../../../lib/collections.ts';
import { countryCode, countryName } from '../../../lib/geo/countries.ts';
import { cleanText, quote } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../../lib/time/time.ts';
import { ioda } from '../../../providers/ioda.ts';
import { Outage, outageRecord } from '../model/outage.ts';

const WINDOW = 7 * DAY;
const MAX_EVENTS = 2000;
/** One signal can stay low for days, so an overlap alone does not show a common cause. */
const SAME_ONSET = 2 * HOUR;
/** The coarsest signal is sampled this often. */
const SAMPLING = 30 * MINUTE;

const Reply = Type.Object({
  metadata: Type.Object({ responseTime: Type.String() }),
  requestParameters: Type.Object({ until: Type.String({ pattern: '^[0-9]+$' }), limit: Maybe(Type.Integer()) }),
  error: Maybe(Type.String()),
  data: Maybe(RawRows),
});
const Event = Type.Object({
  location: Type.String({ pattern: '^[a-z]+/' }),
  start: Type.Integer(),
  duration: Type.Number(),
  datasource: NonBlank,
});

interface Anomaly {
  readonly country: string;
  readonly signal: string;
  readonly start: number;
  readonly end: number;
}
type Incident = [Anomaly, ...Anomaly[]];

/** Regions and networks are not wanted. */
function toAnomaly({ location, start, duration, datasource }: Static<typeof Event>): Anomaly | undefined {
  const country = countryCode(location.match(/^country\/(\w\w)$/)?.[1] ?? '');
  const span = { start: start * SECOND, end: Math.round((start + duration) * SECOND) };
  return country ? { country, signal: cleanText(datasource, 30), ...span } : undefined;
}

function groupIncidents(anomalies: readonly Anomaly[]): Incident[] {
  const incidents: Incident[] = [];
  for (const anomaly of anomalies.toSorted((a, b) => a.start - b.start)) {
    const incident = incidents.find((members) =>
      members.some(
        ({ country, start, end }) =>
          country === anomaly.country && anomaly.start <= Math.min(start + SAME_ONSET, end + SAMPLING),
      ),
    );
    if (incident) incident.push(anomaly);
    else incidents.push([anomaly]);
  }
  return incidents;
}

const signalsOf = (incident: Incident): string[] => distinct(incident.map(({ signal }) => signal)).sort();

function toOutage(incident: Incident, until: number): Outage {
  const [{ country, start }] = incident;
  const signals = signalsOf(incident);
  // It is over once fewer than two signals are low. IODA cuts a running anomaly at `until`.
  const [, end = until] = signals
    .map((name) => Math.max(...incident.filter(({ signal }) => signal === name).map((anomaly) => anomaly.end)))
    .sort((a, b) => b - a);
  const ongoing = end >= until - SAMPLING;
  return {
    id: `ioda-${country}-${start / SECOND}`,
    title: `Internet outage detected in ${countryName(country)}`,
    description: `${signals.length} of IODA's signals fell together (${signals.join(', ')}). The detection is automatic.`,
    country: countryName(country),
    countryCode: country,
    severity: signals.length > 2 ? 'OUTAGE_SEVERITY_MAJOR' : 'OUTAGE_SEVERITY_PARTIAL',
    categories: signals,
    detectedAt: start,
    endedAt: ongoing ? undefined : end,
    ongoing,
    confirmed: false,
    sources: [ioda.name],
    link: `https://ioda.inetintel.cc.gatech.edu/country/${country}`,
  };
}

export const iodaOutages = defineSource({
  id: 'ioda',
  covers: 'Automatic detections of Internet outages by country, over 7 days.',
  provider: ioda,
  proof: { level: 'real', note: "Iran's nine events in a reply of 29 October 2026, from symonyeal/Open-Source-Watch." },
  domain: 'infrastructure',
  schema: Type.Object({ outages: Type.Array(Outage), anomalyCount: Type.Integer() }),
  every: 10 * MINUTE,
  maxFetchAge: 30 * MINUTE,
  maxContentAge: 2 * HOUR,
  // No week passes without an anomaly somewhere.
  health: { minRows: 1, maxShrink: 0.8 },

  async fetch({ download, now }) {
    const [from, until] = [now - WINDOW, now].map((time) => Math.floor(time / SECOND));
    const query = `from=${from}&until=${until}&entityType=country&limit=${MAX_EVENTS}`;
    return [
      await download({
        name: 'events.json',
        url: `https://api.ioda.inetintel.cc.gatech.edu/v2/outages/events?${query}`,
      }),
    ];
  },

  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const { metadata, requestParameters, error, data } = readJson(document, Reply);
    if (error || !data) throw unreadable(document, `IODA reports ${quote(error ?? 'no data')}.`);
    const until = Number(requestParameters.until) * SECOND;
    const incidents = groupIncidents(
      rows.read(document, data, {
        from: Event,
        key: ({ location }) => location,
        read: toAnomaly,
        datedBy: ({ start }) => start,
      }),
    );
    const corroborated = incidents.filter((incident) => signalsOf(incident).length > 1);
    const lone = sum(incidents.filter((incident) => !corroborated.includes(incident)).map(({ length }) => length));
    const isCut = data.length >= (requestParameters.limit ?? MAX_EVENTS);
    return {
      data: { outages: corroborated.map((incident) => toOutage(incident, until)), anomalyCount: data.length },
      observedAt: Math.min(until, requireTime(document, metadata.responseTime)),
      missing: isCut ? `IODA stopped at ${data.length} anomalies, so some outages may be missing.` : undefined,
      note: lone > 0 ? `Anomalies that only one signal saw are not listed as outages (${lone}).` : undefined,
    };
  },

  countRows: ({ anomalyCount }) => anomalyCount,
  recordLimits: { lacks: ['location'] },
  records: ({ outages }) => outages.map(outageRecord),
  without: (data, retracted) => ({ ...data, outages: data.outages.filter(({ id }) => !retracted.has(id)) }),
});
