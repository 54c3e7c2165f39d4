import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../../core/dataset/document.ts';
import { type OptionalField, RawRows } from '../../../../core/dataset/rows.ts';
import { stillFits } from '../../../../core/dataset/stored.ts';
import { Maybe, NonBlank } from '../../../../core/schema.ts';
import { pastTime } from '../../../../formats/date-cells.ts';
import { readJson } from '../../../../formats/documents.ts';
import { distinct } from '../../../../lib/collections.ts';
import { countryCode, countryName } from '../../../../lib/geo/countries.ts';
import { cleanText, webUrl } from '../../../../lib/text/text.ts';
import { HOUR } from '../../../../lib/time/time.ts';
import { reliefWeb } from '../../../../providers/reliefweb.ts';
import { Disaster } from '../../model/disaster.ts';

/** By GLIDE code. The others, such as earthquakes and epidemics, are not weather. */
const TYPES = new Map<string, Disaster['type']>([
  ['FL', 'flood'],
  ['FF', 'flood'],
  ['TC', 'cyclone'],
  ['EC', 'storm'],
  ['ST', 'storm'],
  ['SS', 'storm'],
  ['DR', 'drought'],
  ['WF', 'wildfire'],
  ['HT', 'heatwave'],
  ['CW', 'coldwave'],
]);

const Country = Type.Object({ iso3: Maybe(Type.String()) });
const Fields = Type.Object({
  name: NonBlank,
  status: Maybe(Type.String()),
  glide: Maybe(Type.String()),
  url: Maybe(Type.String()),
  date: Maybe(Type.Object({ event: Maybe(Type.String()) })),
  primary_type: Maybe(Type.Object({ code: Type.String({ pattern: '^[A-Z]{2}$' }) })),
  primary_country: Maybe(Country),
  country: Maybe(Type.Array(Country)),
});
const Entry = Type.Object({ id: Type.Union([NonBlank, Type.Integer()]), fields: Fields });

const QUERY = {
  limit: 500,
  sort: ['date.event:desc'],
  fields: { include: Object.keys(Fields.properties) },
  filter: { field: 'status', value: ['alert', 'ongoing'], operator: 'OR' },
};

function toDisaster({ id, fields }: Static<typeof Entry>, now: number, optional: OptionalField): Disaster | undefined {
  const { name, status, glide, url, date, primary_type, primary_country, country } = fields;
  const [glideType = '', , , glideCountry] = glide?.split('-') ?? [];
  const code = primary_type?.code ?? glideType;
  if (!/^[A-Z]{2}$/.test(code)) throw new Error('it has no type');
  const type = TYPES.get(code);
  if (!type) return undefined;
  const iso3s = [primary_country?.iso3 || glideCountry, ...(country ?? []).map(({ iso3 }) => iso3)];
  const countryCodes = distinct(distinct(iso3s).map(countryCode));
  // ReliefWeb's position is the country's centre, not the event's, so it is left out.
  return {
    id: `reliefweb-${cleanText(String(id), 20)}`,
    name: cleanText(name, 200),
    type,
    status: (status === 'alert-archive' ? 'past' : status) as Disaster['status'],
    country: countryCodes[0] && countryName(countryCodes[0]),
    countryCode: countryCodes[0],
    countryCodes,
    startedAt: optional('date', () => pastTime(date?.event, now)),
    source: reliefWeb.name,
    sourceUrl: webUrl(url),
  };
}

export const reliefDisasters = defineSource({
  id: 'reliefweb',
  covers:
    "Disasters, without a position. They are not merged with GDACS's, so one flood can appear twice. ReliefWeb must approve your app name.",
  provider: reliefWeb,
  proof: {
    level: 'partial',
    note: 'Replies of API version 1 of August 2024, from OCHA-DAP/hdx-scraper-reliefweb. Version 2 is asked.',
  },
  domain: 'climate',
  schema: Type.Array(Disaster),
  upgrades: [stillFits],
  every: 3 * HOUR,
  maxFetchAge: 12 * HOUR,
  health: { minRows: 1, maxShrink: 0.7 },

  fetch: async ({ download, keys }) => [
    await download({
      name: 'disasters.json',
      url: `https://api.reliefweb.int/v2/disasters?appname=${encodeURIComponent(keys.RELIEFWEB_APPNAME ?? '')}`,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(QUERY),
    }),
  ],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const data = rows.read(document, readJson(document, Type.Object({ data: RawRows })).data, {
      from: Entry,
      key: ({ id }) => id,
      read: (entry, optional) => toDisaster(entry, now, optional),
      to: Disaster,
    });
    return { data, observedAt: undefined };
  },

  countRows: (disasters) => disasters.length,

  recordLimits: { upTo: 'medium' },
  records: (disasters) =>
    disasters.map(({ id, name, type, sourceUrl, startedAt, countryCodes }) => ({
      key: id,
      category: type,
      title: name,
      url: sourceUrl,
      occurredAt: startedAt,
      countries: countryCodes,
      severity: 'medium',
    })),
});
