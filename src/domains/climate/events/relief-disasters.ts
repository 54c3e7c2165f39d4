import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readJson, soleDocument } from '../../../core/document.ts';
import { Maybe } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode, countryName } from '../../../lib/countries.ts';
import { cleanText, webUrl } from '../../../lib/text.ts';
import { HOUR, parseIso } from '../../../lib/time.ts';
import { reliefWeb } from '../../../providers/reliefweb.ts';
import { Disaster } from './disaster.ts';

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
  name: Type.String(),
  status: Type.String(),
  glide: Maybe(Type.String()),
  url: Maybe(Type.String()),
  date: Maybe(Type.Object({ event: Maybe(Type.String()) })),
  primary_type: Maybe(Type.Object({ code: Type.String() })),
  primary_country: Maybe(Country),
  country: Maybe(Type.Array(Country)),
});
const Reply = Type.Object({ data: Type.Array(Type.Object({ id: Type.String(), fields: Fields })) });

const QUERY = {
  limit: 500,
  sort: ['date.event:desc'],
  fields: { include: Object.keys(Fields.properties) },
  filter: { field: 'status', value: ['alert', 'ongoing'], operator: 'OR' },
};

function toDisaster(id: string, fields: Static<typeof Fields>): Disaster[] {
  const { name, status, glide, url, date, primary_type, primary_country, country } = fields;
  const [glideType = '', , , glideCountry] = glide?.split('-') ?? [];
  const type = TYPES.get(primary_type?.code ?? glideType);
  if (!type) return [];
  const iso3s = [primary_country?.iso3 ?? glideCountry, ...(country ?? []).map(({ iso3 }) => iso3)];
  const countryCodes = distinct(distinct(iso3s).map(countryCode));
  // ReliefWeb's position is the country's centre, not the event's, so it is left out.
  return [
    {
      id: `reliefweb-${cleanText(id, 20)}`,
      name: cleanText(name, 200),
      type,
      status: status === 'alert' || status === 'ongoing' ? status : 'past',
      country: countryCodes[0] && countryName(countryCodes[0]),
      countryCode: countryCodes[0],
      countryCodes,
      startedAt: parseIso(date?.event ?? ''),
      source: reliefWeb.name,
      sourceUrl: webUrl(url),
    },
  ];
}

export const reliefDisasters = defineSource({
  id: 'reliefweb',
  provider: reliefWeb,
  domain: 'climate',
  schema: Type.Array(Disaster),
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

  parse: (documents) => ({
    data: readJson(soleDocument(documents), Reply).data.flatMap(({ id, fields }) => toDisaster(id, fields)),
    observedAt: undefined,
  }),

  countRows: (disasters) => disasters.length,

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
