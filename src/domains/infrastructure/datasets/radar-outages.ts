import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, soleDocument } from '../../../core/dataset/document.ts';
import { type OptionalField, RawRows } from '../../../core/dataset/rows.ts';
import { Maybe, NonBlank } from '../../../core/schema.ts';
import { requireTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode, countryName } from '../../../lib/geo/countries.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text/text.ts';
import { MINUTE, newest } from '../../../lib/time/time.ts';
import { cloudflareRadar } from '../../../providers/cloudflare-radar.ts';
import { Outage, outageRecord } from '../model/outage.ts';

const MAX_ANNOTATIONS = 200;
const EXTENTS = new Map<string, { severity: Outage['severity']; title: string }>([
  ['NATIONWIDE', { severity: 'OUTAGE_SEVERITY_TOTAL', title: 'Nationwide internet outage' }],
  ['REGIONAL', { severity: 'OUTAGE_SEVERITY_MAJOR', title: 'Regional internet outage' }],
  ['NETWORK', { severity: 'OUTAGE_SEVERITY_PARTIAL', title: 'Network outage' }],
  ['PLATFORM', { severity: 'OUTAGE_SEVERITY_PARTIAL', title: 'Platform outage' }],
]);

const Text = Maybe(Type.String());
const Annotation = Type.Object({
  id: Type.Union([NonBlank, Type.Integer()]),
  description: Text,
  scope: Text,
  startDate: Type.String(),
  endDate: Text,
  linkedUrl: Text,
  locations: Type.Optional(Type.Array(Type.String())),
  entities: Maybe(Type.Array(Type.Object({ entityLocation: Text }))),
  asnsDetails: Maybe(Type.Array(Type.Object({ location: Maybe(Type.Object({ code: Text })) }))),
  outage: Maybe(Type.Object({ outageCause: Text, outageType: Text })),
});
type Annotation = Static<typeof Annotation>;
const Reply = Type.Object({
  success: Type.Literal(true),
  result: Type.Object({ annotations: RawRows }),
});

/** A network may be registered outside the country that it serves, so its country counts only where none is stated. */
function countriesOf({ locations = [], entities, asnsDetails }: Annotation): string[] {
  const ofNetworks = [
    ...(entities ?? []).map(({ entityLocation }) => entityLocation),
    ...(asnsDetails ?? []).map(({ location }) => location?.code),
  ];
  return distinct(distinct(locations.length > 0 ? locations : ofNetworks).map(countryCode));
}

/** One for each country. */
function toOutages(
  document: Document,
  annotation: Annotation,
  now: number,
  optional: OptionalField,
): Outage[] | undefined {
  const { id, description, scope, startDate, endDate, linkedUrl } = annotation;
  const outageType = optionalText(annotation.outage?.outageType, 40);
  const cause = optionalText(annotation.outage?.outageCause, 40);
  const { severity = 'OUTAGE_SEVERITY_UNSPECIFIED', title = 'Internet outage' } = EXTENTS.get(outageType ?? '') ?? {};
  const detectedAt = requireTime(document, startDate);
  if (detectedAt > now) return undefined;
  const end = endDate ? optional('endDate', () => requireTime(document, endDate)) : undefined;
  const endedAt = end !== undefined && end <= now ? end : undefined;
  const [first, ...others] = countriesOf(annotation);
  return [first, ...others].map((code) => ({
    id: `cf-${code === first ? '' : `${code}-`}${cleanText(String(id), 40)}`,
    title: code ? `${title} in ${countryName(code)}` : title,
    description: optionalText(description),
    country: code && countryName(code),
    countryCode: code,
    region: optionalText(scope, 200),
    severity,
    outageType,
    cause,
    categories: distinct([outageType, cause]),
    detectedAt,
    endedAt,
    ongoing: endedAt === undefined,
    confirmed: true,
    sources: [cloudflareRadar.name],
    link: webUrl(linkedUrl),
  }));
}

export const radarOutages = defineSource({
  id: 'cloudflare-radar',
  covers: "The Internet outages of 28 days that Cloudflare's staff report.",
  provider: cloudflareRadar,
  proof: {
    level: 'partial',
    note: 'Eleven ended outages of November 2026, from Hm20241/ground-truth, and no ongoing one.',
  },
  domain: 'infrastructure',
  schema: Type.Array(Outage),
  every: 15 * MINUTE,
  maxFetchAge: 45 * MINUTE,
  // People write the entries, a few a week.
  health: { minRows: 0, maxShrink: 0.8, datesMayRegress: true },

  fetch: async ({ download, keys }) => [
    await download({
      name: 'outages.json',
      url: `https://api.cloudflare.com/client/v4/radar/annotations/outages?dateRange=28d&limit=${MAX_ANNOTATIONS}`,
      headers: { authorization: `Bearer ${keys.CLOUDFLARE_API_TOKEN}` },
    }),
  ],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const { annotations } = readJson(document, Reply).result;
    const outages = rows
      .read(document, annotations, {
        from: Annotation,
        key: ({ id }) => id,
        read: (annotation, optional) => toOutages(document, annotation, now, optional),
      })
      .flat();
    return {
      data: outages,
      observedAt: newest(outages.map(({ detectedAt }) => detectedAt)),
      missing: annotations.length >= MAX_ANNOTATIONS ? `Only ${MAX_ANNOTATIONS} outages were read.` : undefined,
    };
  },

  countRows: (outages) => outages.length,
  recordLimits: { lacks: ['location'] },
  records: (outages) => outages.map(outageRecord),
});
