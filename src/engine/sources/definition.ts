import { type Static, type TObject, Type } from '@sinclair/typebox';
import ms, { type StringValue } from 'ms';
import { DOMAIN_NAMES } from '../../core/dataset/domain-names.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { Choice, checkerOf } from '../../core/schema.ts';
import { distinct, isObject } from '../../lib/collections.ts';
import { exceedsBytes } from '../../lib/text/byte-size.ts';
import { cleanText, didYouMean, quote, webUrl } from '../../lib/text/text.ts';
import { DAY, MINUTE } from '../../lib/time/time.ts';
import { fieldsOf } from './expressions.ts';

const MAX_DEFINITION_BYTES = 16 * 1024;

const Text = (description: string) => Type.String({ minLength: 1, maxLength: 300, description });
const Expression = Type.String({ minLength: 1, maxLength: 1000, description: 'a JMESPath expression, in quotes' });
const OptionalExpression = Type.Optional(Expression);

const Mapping = Type.Object(
  {
    id: OptionalExpression,
    title: OptionalExpression,
    summary: OptionalExpression,
    category: OptionalExpression,
    occurredAt: OptionalExpression,
    url: OptionalExpression,
    publisher: OptionalExpression,
    latitude: OptionalExpression,
    longitude: OptionalExpression,
    countries: OptionalExpression,
    severity: OptionalExpression,
  },
  { description: 'an object such as {"id": "ref", "title": "headline"}' },
);
export type Mapping = Static<typeof Mapping>;

/** The stored form too, so a field is never renamed or taken away. */
const Definition = Type.Object({
  id: Type.String({
    pattern: '^[a-z0-9][a-z0-9_-]{0,47}$',
    description: 'up to 48 letters, digits and hyphens, such as "port-notices"',
  }),
  url: Type.Optional(Type.String({ description: 'an http(s) URL' })),
  format: Choice(['json', 'geojson', 'csv', 'rss']),
  every: Text('a time from 1m to 30d, such as "15m"'),
  domain: Choice(DOMAIN_NAMES),
  headers: Type.Optional(
    Type.Record(Type.String(), Type.String({ description: 'text, in quotes' }), {
      description: 'an object such as {"X-Key": "$PORT_KEY"}',
    }),
  ),
  rows: OptionalExpression,
  record: Type.Optional(Mapping),
  timeZone: Type.Optional(Text('a zone such as "Europe/Istanbul"')),
  dateOrder: Type.Optional(Choice(['dmy', 'mdy'])),
  name: Type.Optional(Text("the publisher's name")),
  licence: Type.Optional(Text('text')),
  attribution: Type.Optional(Text('text')),
  redistributable: Type.Optional(Type.Boolean({ description: 'true or false' })),
});

/** Only one that came in a bundle, or was removed, lacks its `url`. */
export type Definition = Static<typeof Definition>;

/** In a URL, only a parameter's whole value in capitals is one, since OData and Socrata have names such as `$filter`. */
const VARIABLE_IN_URL = /(?<==)\$([A-Z][A-Z0-9_]*)(?=&|$)/g;
const VARIABLE_IN_HEADER = /\$\{?([A-Za-z_]\w*)\}?/g;
/** The provider client sets these, and says who we are. */
const OWN_HEADERS = ['host', 'user-agent', 'accept-encoding', 'content-length', 'transfer-encoding', 'connection'];

export function badField(field: string, problem: string): InputError {
  return new InputError(`${field}: ${problem}`);
}

export function intervalOf({ every }: Pick<Definition, 'every'>): number {
  return /^\d.{0,30}[a-z]$/i.test(every) ? (ms(every as StringValue) ?? 0) : 0;
}

/** The variables that it sends, each with the field that names it. */
export function variablesOf({ url = '', headers = {} }: Definition): { field: string; name: string }[] {
  const found = (field: string, text: string, pattern: RegExp) =>
    [...text.matchAll(pattern)].map(([, name = '']) => ({ field, name }));
  return [
    ...found('url', url, VARIABLE_IN_URL),
    ...Object.entries(headers).flatMap(([header, value]) => found(`headers.${header}`, value, VARIABLE_IN_HEADER)),
  ];
}

export function requestOf(
  { url = '', headers = {} }: Definition,
  keys: Readonly<Record<string, string | undefined>>,
): { url: string; headers: Record<string, string> } {
  return {
    url: url.replace(VARIABLE_IN_URL, (_, name) => encodeURIComponent(keys[name] ?? '')),
    headers: Object.fromEntries(
      Object.entries(headers).map(([header, value]) => [
        header.toLowerCase(),
        value.replace(VARIABLE_IN_HEADER, (_, name) => keys[name] ?? ''),
      ]),
    ),
  };
}

/** All that serving its records takes, and nothing that could hold a secret or make a request. */
export function withoutAddress({ url: _, headers: __, ...rest }: Definition): Definition {
  return rest;
}

/** A feed's items and a feature's geometry need no mapping. */
export function mappingOf({ format, record }: Definition): Mapping {
  const point = { latitude: 'latitude', longitude: 'longitude' };
  const feed = { id: 'id', title: 'title', summary: 'summary', url: 'link', occurredAt: 'publishedAt', ...point };
  return { ...(format === 'rss' && feed), ...(format === 'geojson' && { id: 'id', ...point }), ...record };
}

/** The columns that a table must have. */
export function columnsOf(definition: Definition): string[] {
  return distinct([...Object.values(mappingOf(definition)), definition.rows ?? '@'].flatMap(fieldsOf));
}

function checkNames(value: unknown, { properties }: TObject, path: string): void {
  const known = Object.keys(properties);
  const unknown = Object.keys(isObject(value) ? value : {}).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const advice = didYouMean(unknown, known) || ` The fields are ${known.join(', ')}.`;
  throw badField(cleanText(path + unknown, 60), `there is no such field.${advice}`);
}

function checkShape(value: Record<string, unknown>): Definition {
  checkNames(value, Definition, '');
  checkNames(value.record, Mapping, 'record.');
  const error = checkerOf(Definition).Errors(value).First();
  if (!error) return value as Definition;
  const { enum: choices, description } = error.schema;
  const wanted = choices ? `one of ${choices.join(', ')}` : description;
  const field = cleanText(error.path.slice(1).replaceAll('/', '.'), 60);
  throw badField(field, `${error.value === undefined ? 'it is missing. Give' : 'give'} ${wanted}.`);
}

function checkRequest({ url, headers = {} }: Definition): string {
  const address = URL.parse(webUrl(url) ?? '');
  if (!address) throw badField('url', `${url === undefined ? 'it is missing. Give' : 'give'} an http(s) URL.`);
  if (address.username || address.password) throw badField('url', 'put the password in an Authorization header.');
  for (const [name, value] of Object.entries(headers)) {
    const field = `headers.${cleanText(name, 60)}`;
    if (OWN_HEADERS.includes(name.toLowerCase())) throw badField(field, 'the server sets this header itself.');
    if (!/^[\w-]+$/.test(name) || !/^[ -~]*$/.test(value)) throw badField(field, 'a header is one line of ASCII.');
  }
  address.hash = '';
  return address.href;
}

function checkMapping(definition: Definition): void {
  const mapping = mappingOf(definition);
  for (const name of ['id', 'title'] as const) {
    if (!mapping[name]) throw badField(`record.${name}`, `it is missing. Say which field of a row is its ${name}.`);
  }
  const { latitude, longitude } = definition.record ?? {};
  if (!latitude !== !longitude)
    throw badField(`record.${latitude ? 'longitude' : 'latitude'}`, 'it is missing, and a point needs both.');
  const named = Object.entries(mapping).map(([name, expression]) => [`record.${name}`, expression] as const);
  for (const [field, expression] of [['rows', definition.rows ?? '@'] as const, ...named]) {
    try {
      fieldsOf(expression);
    } catch (error) {
      const advice = 'A name with a space, a hyphen or an accent goes in double quotes: "\\"Issued at\\"".';
      throw badField(field, `${quote(expression)} is not JMESPath (${cleanText(messageOf(error), 100)}). ${advice}`);
    }
  }
}

function isTimeZone(name: string): boolean {
  try {
    return /^(UTC|[A-Z][a-z]+(\/[A-Z][A-Za-z_-]+)+)$/.test(name) && Boolean(Temporal.Now.zonedDateTimeISO(name));
  } catch {
    return false;
  }
}

/** Throws an `InputError` that begins with the field at fault. */
export function readDefinition(text: string): Definition {
  if (exceedsBytes(text, MAX_DEFINITION_BYTES)) throw new InputError('A definition has at most 16 KiB.');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`The definition is not valid JSON (${cleanText(messageOf(error), 100)}).`);
  }
  if (!isObject(value)) throw new InputError('A definition is one JSON object, which declares one source.');
  for (const name of ['id', 'format', 'domain', 'dateOrder']) {
    const word = value[name];
    if (typeof word === 'string') value[name] = word.trim().toLowerCase();
  }
  const definition = checkShape(value);
  const url = checkRequest(definition);
  const every = intervalOf(definition);
  if (every < MINUTE || every > 30 * DAY) throw badField('every', `give ${Definition.properties.every.description}.`);
  if (definition.timeZone && !isTimeZone(definition.timeZone))
    throw badField('timeZone', `give ${Definition.properties.timeZone.description}.`);
  checkMapping(definition);
  return { ...definition, url };
}
