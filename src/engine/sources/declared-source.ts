import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type ParseContext, type Source } from '../../core/dataset/dataset.ts';
import { type Document, soleDocument } from '../../core/dataset/document.ts';
import type { Parsed } from '../../core/dataset/parsed.ts';
import type { Provider } from '../../core/dataset/provider.ts';
import { SEVERITIES } from '../../core/dataset/record.ts';
import type { OptionalField } from '../../core/dataset/rows.ts';
import { Choice, CountryCode, EpochMs, Location } from '../../core/schema.ts';
import { headlineText } from '../../formats/feed.ts';
import { distinct } from '../../lib/collections.ts';
import { countryAt } from '../../lib/geo/borders.ts';
import { cleanText, webUrl } from '../../lib/text/text.ts';
import { MINUTE, newest, SECOND } from '../../lib/time/time.ts';
import type { AddedSource } from '../../store/sources/added-sources.ts';
import { type Definition, intervalOf, type Mapping, mappingOf, requestOf, variablesOf } from './definition.ts';
import { evaluate } from './expressions.ts';
import { rawRowsOf } from './raw-rows.ts';
import { toCountries, toDegrees, toSeverity, toText, toTimes } from './values.ts';

const Row = Type.Object({
  key: Type.String(),
  category: Type.String(),
  title: Type.String(),
  summary: Type.Optional(Type.String()),
  url: Type.Optional(Type.String()),
  publisher: Type.Optional(Type.String()),
  occurredAt: Type.Optional(EpochMs),
  countries: Type.Array(CountryCode),
  location: Type.Optional(Location),
  severity: Choice(SEVERITIES),
});
type Row = Static<typeof Row>;

/** What every declared source stores. */
export const DeclaredRows = Type.Array(Row);

const MAX_KEY_LENGTH = 500;

function refuse(reason: string): never {
  throw new Error(reason);
}

function keyOf(raw: unknown, { id }: Mapping): string {
  const value = evaluate(id, raw) ?? refuse(`record.id (${id}) gives nothing`);
  // Two of these may have become one number when the JSON was read.
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) refuse('its id is too large a number');
  const key =
    typeof value === 'object' ? refuse(`record.id (${id}) gives no text`) : cleanText(String(value), Infinity);
  return key.length <= MAX_KEY_LENGTH ? key : refuse(`its id is over ${MAX_KEY_LENGTH} characters`);
}

function toRow(raw: unknown, time: number | undefined, definition: Definition, optional: OptionalField): Row {
  const mapping = mappingOf(definition);
  const field = <T>(name: keyof Mapping, read: (value: unknown) => T, advice = ''): T | undefined =>
    optional(name + advice, () => {
      const value = evaluate(mapping[name], raw);
      return value === undefined ? undefined : read(value);
    });
  const text = (name: keyof Mapping, length: number): string | undefined =>
    field(name, (value) => headlineText(toText(value), length)) || undefined;
  const latitude = field('latitude', (value) => toDegrees(value, 'NS'));
  const longitude = field('longitude', (value) => toDegrees(value, 'EW'));
  // 0, 0 is what programs write for a place that they lack.
  const isPlaced = latitude !== undefined && longitude !== undefined && (latitude !== 0 || longitude !== 0);
  const location = isPlaced ? { latitude, longitude } : undefined;
  // Without its query, which may hold a key.
  const base = definition.url?.replace(/\?.*/, '');
  const link = (value: unknown): string => webUrl(URL.parse(toText(value), base)?.href) ?? refuse('it is no link');
  const named = field('countries', toCountries);
  const dateAdvice = definition.dateOrder ? '' : ' (a date such as 03/04/2026 needs dateOrder)';
  return {
    key: keyOf(raw, mapping),
    category: text('category', 60) ?? definition.id,
    title: text('title', 500) ?? refuse(`record.title (${mapping.title}) gives no text`),
    summary: text('summary', 2000),
    url: field('url', link),
    publisher: text('publisher', 120),
    occurredAt: field('occurredAt', () => time ?? refuse('it is no date'), dateAdvice),
    countries: named?.length ? named : distinct([location && countryAt(location)]),
    location,
    severity: field('severity', toSeverity) ?? 'info',
  };
}

/** An expression that fails on a row does so again where that row is read, and is reported there. */
function valuesOf(expression: string | undefined, raws: readonly unknown[]): unknown[] {
  return raws.map((raw) => {
    try {
      return evaluate(expression, raw);
    } catch {
      return null;
    }
  });
}

/** A misspelt expression gives null, which would otherwise pass for a field that every row lacks. */
function noteOnUnused({ record = {} }: Definition, raws: readonly unknown[]): string | undefined {
  const unused = Object.entries(record)
    .filter(([, expression]) => raws.length > 0 && valuesOf(expression, raws).every((value) => value === undefined))
    .map(([name, expression]) => `record.${name} (${expression})`);
  return unused.length > 0 ? `No row has a value for ${unused.join(', ')}.` : undefined;
}

function parse(definition: Definition, document: Document, { rows, now }: ParseContext<Row[]>): Parsed<Row[]> {
  const mapping = mappingOf(definition);
  const raws = rawRowsOf(definition, document, rows, now);
  const times = toTimes(valuesOf(mapping.occurredAt, raws), definition);
  const seen = new Map<string, Row>();
  const data = rows.read(document, raws.entries(), {
    key: ([, raw]) => keyOf(raw, mapping),
    read([at, raw], optional) {
      const row = toRow(raw, times[at], definition, optional);
      const first = seen.getOrInsert(row.key, row);
      if (first === row) return row;
      return Bun.deepEquals(first, row) ? undefined : refuse(`another row has the same record.id (${mapping.id})`);
    },
    datedBy: ({ occurredAt }) => occurredAt,
  });
  return { data, observedAt: newest(data.map(({ occurredAt }) => occurredAt)), note: noteOnUnused(definition, raws) };
}

function providerOf(definition: Definition, addedBy: AddedSource['addedBy']): Provider {
  const { id, name = id, format, licence = 'Not stated', attribution = name, redistributable = true } = definition;
  const variables = distinct(variablesOf(definition).map((variable) => variable.name));
  return {
    id,
    name,
    // The rules of a feed: redirects stay within its site, and `get_sources` does not tell everyone its host.
    hosts: [],
    manyPublishers: true,
    publicOnly: addedBy === 'console',
    kind: format === 'rss' ? 'feed' : 'structured',
    originCountry: null,
    terms: 'open',
    licence,
    attribution,
    redistributable,
    key: variables.length > 0 ? { variables, required: true } : undefined,
    pace: { gapMs: SECOND },
  };
}

/** The source that an operator's definition declares. Without a URL, only bundles and `ingest` feed it. */
export function declaredSource(definition: Definition, addedBy: AddedSource['addedBy']): Source<Row[]> {
  const { id, url, format, domain } = definition;
  const every = intervalOf(definition);
  const name = `${id}.${format === 'rss' ? 'xml' : format}`;
  return defineSource({
    proof: { level: 'none', note: 'Declared by the operator.' },
    id,
    provider: providerOf(definition, addedBy),
    domain,
    schema: DeclaredRows,
    every,
    maxFetchAge: 2 * every + 10 * MINUTE,
    // Nobody has told us what is usual for it, and a list of open notices may rightly be empty.
    health: { minRows: 0, maxShrink: 1, datesMayRegress: true },
    fetch: url
      ? async ({ download, keys }) => [await download({ name, mayRepeatKey: true, ...requestOf(definition, keys) })]
      : undefined,
    parse: (documents, context) => parse(definition, soleDocument(documents), context),
    countRows: (data) => data.length,
    records: (data) => data,
  });
}
