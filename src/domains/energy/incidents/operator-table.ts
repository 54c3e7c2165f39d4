import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { normaliseCountry } from '../../../core/argument-types.ts';
import { defineSource, type Source } from '../../../core/dataset.ts';
import { type Document, soleDocument, unreadable } from '../../../core/document.ts';
import { numberIn } from '../../../core/number-cells.ts';
import type { RecordDraft } from '../../../core/record.ts';
import { readCsv, readTable } from '../../../core/table.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/countries.ts';
import { optionalText, quote, webUrl } from '../../../lib/text.ts';
import { DAY, parseCalendarDate, parseIso, utcDay } from '../../../lib/time.ts';
import { operator } from '../../../providers/operator.ts';
import type { Citation } from './shapes.ts';

const MAX_ROWS = 2000;
const CITATION_COLUMNS = ['source', 'url'];
const spelling = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, '');

/** One row of the operator's file. A bad cell refuses the file, and is named. */
class Row {
  constructor(
    private readonly document: Document,
    private readonly number: number,
    private readonly cells: Readonly<Record<string, string>>,
  ) {}

  refusal(column: string, problem: string): Error {
    return unreadable(this.document, `data row ${this.number}, ${column}: ${problem}`);
  }

  optional(column: string): string | undefined {
    return optionalText(this.cells[column]);
  }

  text(column: string): string {
    const text = this.optional(column);
    if (!text) throw this.refusal(column, 'it is empty.');
    return text;
  }

  list(column: string): string[] {
    return distinct((this.optional(column) ?? '').split(/[;,|]/).map((item) => item.trim() || undefined));
  }

  choice<T extends string>(column: string, choices: readonly T[]): T {
    const chosen = choices.find((choice) => spelling(choice) === spelling(this.text(column)));
    if (!chosen) throw this.refusal(column, `${quote(this.text(column))} is none of ${choices.join(', ')}.`);
    return chosen;
  }

  country(column: string, name = this.text(column)): string {
    const country = normaliseCountry(name);
    if ('problem' in country) throw this.refusal(column, country.problem);
    return country.value;
  }

  countries(column: string): string[] {
    // "Korea, South" is one country.
    const names = countryCode(this.text(column)) ? [this.text(column)] : this.list(column);
    return distinct(names.map((name) => this.country(column, name)));
  }

  amount(column: string): number | undefined {
    return numberIn(this.document, this.optional(column) ?? '');
  }

  day(column: string): string {
    const text = this.text(column);
    const time = parseCalendarDate(text) ?? parseIso(text);
    if (time !== undefined) return utcDay(time);
    throw this.refusal(column, `${quote(text)} is not a date that reads only one way. Write it as 2026-03-25.`);
  }

  /** A day that may be left out, and cannot be before `start`. */
  laterDay(column: string, start: string): string | undefined {
    const day = this.optional(column) && this.day(column);
    if (day && day < start) throw this.refusal(column, `${day} is before the start, ${start}.`);
    return day;
  }

  citation(title: string, date: string): Citation {
    const url = webUrl(this.cells.url);
    if (!url && this.optional('url')) throw this.refusal('url', 'it does not start with http:// or https://.');
    return { authority: this.optional('source') ?? operator.name, title, url, date, sourceType: 'operator' };
  }
}

interface Table<S extends TSchema> {
  readonly name: string;
  readonly schema: S;
  /** The first is one that no other table has. */
  readonly required: readonly string[];
  readonly optional: readonly string[];
  read(row: Row): Static<S> & { readonly id: string };
  record(entry: Static<S>): RecordDraft;
}

function headerOf(document: Document, column: string): string[] {
  return (
    readCsv(document)
      .map((row) => row.map(spelling))
      .find((row) => row.includes(spelling(column))) ?? []
  );
}

/** A list that the operator keeps as a CSV file. Each file replaces the one before. */
export function operatorTable<S extends TSchema>(table: Table<S>): Source<Static<S>[]> {
  const [marker = ''] = table.required;
  return defineSource({
    id: `operator/${table.name}`,
    provider: operator,
    domain: 'energy',
    schema: Type.Array(table.schema),
    every: 30 * DAY,
    maxFetchAge: 30 * DAY,
    health: { minRows: 0, maxShrink: 0.5 },
    register: true,
    claims: (document) => headerOf(document, marker).length > 0,
    parse(documents) {
      const document = soleDocument(documents);
      const header = headerOf(document, marker);
      const present = [...table.optional, ...CITATION_COLUMNS].filter((column) => header.includes(spelling(column)));
      const rows = readTable(document, [...table.required, ...present]);
      if (rows.length > MAX_ROWS) throw unreadable(document, `it has more than ${MAX_ROWS} rows.`);
      const ids = new Set<string>();
      const data = rows.map((cells, at) => {
        const row = new Row(document, at + 1, cells);
        const entry = table.read(row);
        if (ids.has(entry.id)) throw row.refusal('id', `an earlier row has ${quote(entry.id)} too.`);
        if (entry.id.startsWith('news-'))
          throw row.refusal('id', '"news-" starts the ids of rows read from headlines.');
        ids.add(entry.id);
        return entry;
      });
      return { data, observedAt: undefined };
    },
    countRows: (entries) => entries.length,
    records: (entries) => entries.map(table.record),
  });
}
