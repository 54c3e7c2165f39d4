import type { OptionalField } from '../../../../core/dataset/rows.ts';
import { messageOf } from '../../../../core/errors.ts';
import { normaliseCountry } from '../../../../core/operation/argument-types.ts';
import { distinct } from '../../../../lib/collections.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { parseNumber } from '../../../../lib/numbers.ts';
import { optionalText, quote, webUrl } from '../../../../lib/text/text.ts';
import { operator } from '../../../../providers/operator.ts';
import type { Citation } from './shapes.ts';

const spelling = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, '');

/** Its mark is a decimal one in some countries, and sets off thousands in the others. */
const READS_TWO_WAYS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** The mark that a file's plain amounts have, such as 6,5. Without any, a file separated by commas has points. */
export function decimalMarkOf(amounts: readonly string[], delimiter: string | undefined): string | undefined {
  const plain = amounts.filter((amount) => !READS_TWO_WAYS.test(amount));
  const [mark, other] = distinct(plain.map((amount) => /^\d*([.,])\d+$/.exec(amount)?.[1]));
  return other ? undefined : (mark ?? (delimiter === ',' ? '.' : undefined));
}

/** What the whole file shows of how to read a cell. */
export interface Conventions {
  readonly decimalMark: string | undefined;
  dayOf(cell: string): string;
}

/** One row of the operator's file. It throws for a bad cell that the row cannot do without, and names the column. */
export class OperatorRow {
  constructor(
    private readonly cells: Readonly<Record<string, string>>,
    private readonly conventions: Conventions,
    private readonly optionalField: OptionalField,
  ) {}

  refusal(column: string, problem: string): Error {
    return new Error(`${column}: ${problem}`);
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
    return this.dispensable(column, 'write it as 1200 or 1.25, with no unit or thousands separator', (text) => {
      const { decimalMark } = this.conventions;
      const isClear = !READS_TWO_WAYS.test(text) || (decimalMark !== undefined && text.includes(decimalMark));
      const amount = parseNumber(text.replace(',', '.'));
      if (!isClear || amount === undefined || amount < 0) throw this.refusal(column, 'it is no plain amount.');
      return amount;
    });
  }

  day(column: string): string {
    const text = this.text(column);
    try {
      return this.conventions.dayOf(text);
    } catch (error) {
      throw this.refusal(column, messageOf(error));
    }
  }

  /** A bad one costs the row, which would otherwise read as still going on. */
  endDay(column: string, start: string): string | undefined {
    const day = this.optional(column) && this.day(column);
    if (day && day < start) throw this.refusal(column, `${day} is before the start, ${start}.`);
    return day;
  }

  laterDay(column: string, start: string): string | undefined {
    return this.dispensable(column, 'write it as 2026-03-25, not before the start', () => this.endDay(column, start));
  }

  citation(title: string, date: string): Citation {
    const url = this.dispensable('url', 'start it with http:// or https://', () => {
      const address = webUrl(this.cells.url);
      if (!address) throw this.refusal('url', 'it is no web address.');
      return address;
    });
    return { authority: this.optional('source') ?? operator.name, title, url, date, sourceType: 'operator' };
  }

  /** A cell that costs only itself. It is named with the remedy. */
  private dispensable<T>(column: string, remedy: string, read: (text: string) => T): T | undefined {
    const text = this.optional(column);
    return text ? this.optionalField(`${column} ${quote(text)} (${remedy})`, () => read(text)) : undefined;
  }
}
