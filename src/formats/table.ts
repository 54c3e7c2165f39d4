import Papa from 'papaparse';
import { type Document, unreadable } from '../core/dataset/document.ts';
import type { RowReader, RowRules } from '../core/dataset/rows.ts';
import { ProviderError } from '../core/errors.ts';
import { decoded, readText, textOf } from './documents.ts';
import { SLICE_BYTES, slicedText, unzippedText } from './sliced-text.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** The separator, or the way to tell it from the text. By default it is guessed from the first rows. */
export type Delimiter = string | ((text: string) => string);

/** Gives a way to go through the rows, as often as needed, without holding them. Cells are trimmed, and empty rows left out. */
export function csvRows(document: Document, delimiter?: Delimiter): (take: (cells: string[]) => void) => void {
  const text = decoded(document, 'CSV', textOf).replaceAll('\r\n', '\n');
  return (take) =>
    decoded(document, 'CSV', () => {
      Papa.parse<string[]>(text, {
        delimiter,
        delimitersToGuess: DELIMITERS,
        skipEmptyLines: 'greedy',
        step({ data, errors }) {
          const broken = errors.find(({ type }) => type === 'Quotes');
          if (broken) throw new Error(broken.message);
          take(data.map((cell) => cell.trim()));
        },
      });
    });
}

export function readCsv(document: Document, delimiter?: Delimiter): string[][] {
  const rows: string[][] = [];
  csvRows(document, delimiter)((cells) => rows.push(cells));
  return rows;
}

/** Where each column is in a header row, or -1. `acq_date` may be typed `Acq Date`. */
function positionsIn(row: readonly string[], columns: readonly string[]): number[] {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_]+/g, '');
  const names = row.map(plain);
  return columns.map((column) => names.indexOf(plain(column)));
}

interface CellReader {
  readonly delimiter: Delimiter;
  take(cells: string[], errors?: readonly Papa.ParseError[]): void;
  end(mayBeCut: boolean): void;
}

const COLLECT_EVERY_CHARACTERS = 8 * 1024 * 1024;

/** Gives the last piece that had any text. */
async function forEachRowIn(
  pieces: Iterable<string> | AsyncIterable<string>,
  table: CellReader,
  failure: (error: Error) => Error,
): Promise<string> {
  const { Readable } = await import('node:stream');
  let last = '';
  async function* passed(): AsyncGenerator<string> {
    let uncollected = 0;
    for await (const piece of pieces) {
      if (!piece) continue;
      last = piece;
      yield piece;
      uncollected += piece.length;
      if (uncollected < COLLECT_EVERY_CHARACTERS) continue;
      // The runtime lets garbage grow with what is held, which would double the peak.
      Bun.gc(true);
      uncollected = 0;
    }
  }
  await new Promise((complete, reject) => {
    Papa.parse<string[]>(Readable.from(passed(), { highWaterMark: 1 }), {
      delimiter: table.delimiter,
      skipEmptyLines: 'greedy',
      step: ({ data, errors }) => table.take(data, errors),
      complete,
      error: (error) => reject(error instanceof ProviderError ? error : failure(error)),
    });
  });
  return last;
}

/** Its rows are keyed by the wanted columns. The header may have a title above it. */
export interface TableRules<C extends string, Row> extends RowRules<Record<C, string>, Row> {
  readonly columns: readonly C[];
  /** Set where the publisher leaves cells to the right of the table, with an empty one between. */
  readonly hasMarginNotes?: boolean;
}

export interface Header {
  readonly delimiter: string;
  readonly cells: readonly string[];
  has(column: string): boolean;
}

/** A guess from the rows is misled by a title or a bad row, so the separator is the one that gives the header its columns. */
export function headerIn(text: string, columns: readonly string[]): Header | undefined {
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(text.slice(0, SLICE_BYTES), { delimiter });
    const cells = data.find((row) => !positionsIn(row, columns).includes(-1))?.map((cell) => cell.trim());
    if (cells) return { delimiter, cells, has: (column) => !positionsIn(cells, [column]).includes(-1) };
  }
  return undefined;
}

const lacksLineEnd = (text: string): boolean => !text.endsWith('\n') && !text.endsWith('\r');

/** Passes the rows below the header through the row rules. Only a broken last line without its end refuses the file. */
function rowCollector<C extends string, Row>(
  document: Document,
  rows: RowReader,
  rules: TableRules<C, Row>,
): CellReader & { readonly kept: Row[] } {
  const { columns } = rules;
  const sink = rows.sink(document, rules);
  const kept: Row[] = [];
  let header: { positions: number[]; width: number } | undefined;
  let isLastBroken = false;
  return {
    kept,
    delimiter: (text) => headerIn(text, columns)?.delimiter ?? ',',
    take(cells, errors = []) {
      if (!header) {
        const positions = positionsIn(cells, columns);
        if (!positions.includes(-1)) header = { positions, width: cells.findLastIndex(Boolean) + 1 };
        return;
      }
      const { positions, width } = header;
      const isMisquoted = errors.some(({ type }) => type === 'Quotes');
      const beyond = cells.slice(width, rules.hasMarginNotes ? width + 1 : undefined);
      isLastBroken = isMisquoted || cells.length < width;
      if (isMisquoted) {
        // The cell runs on to the next quotation mark, so every line that it took is lost.
        for (const _ of cells.join().trim().split('\n')) sink.skip('a quotation mark is not closed');
      } else if (cells.length < width || beyond.some((cell) => cell.trim())) {
        sink.skip(`it has ${cells.length} cells where the header has ${width}`);
      } else {
        const named = columns.map((column, at) => [column, cells[positions[at] ?? 0]?.trim()]);
        const row = sink.take(Object.fromEntries(named));
        if (row !== undefined) kept.push(row);
      }
    },
    end(mayBeCut) {
      if (!header) throw unreadable(document, `it has no header row with the columns ${columns.join(', ')}.`);
      if (isLastBroken && mayBeCut) throw unreadable(document, 'it is cut off in its last row.');
      sink.end();
    },
  };
}

/** The rows of a CSV file that `rules` keep. */
export function readTableRows<const C extends string, Row>(
  document: Document,
  rows: RowReader,
  rules: TableRules<C, Row> & { readonly delimiter?: Delimiter },
): Row[] {
  const table = rowCollector(document, rows, rules);
  const text = readText(document).replaceAll('\r\n', '\n');
  Papa.parse<string[]>(text, {
    delimiter: rules.delimiter ?? table.delimiter,
    skipEmptyLines: 'greedy',
    step: ({ data, errors }) => table.take(data, errors),
  });
  table.end(lacksLineEnd(text));
  return table.kept;
}

/** For a file too large to hold as text. A cell that is kept holds on to the slice that it is from. */
export async function streamTableRows<const C extends string, Row>(
  document: Document,
  rows: RowReader,
  rules: TableRules<C, Row>,
): Promise<Row[]> {
  const table = rowCollector(document, rows, rules);
  table.end(lacksLineEnd(await forEachRowIn(slicedText(document), table, (error) => error)));
  return table.kept;
}

/** For the first CSV file in a ZIP archive, which is never unpacked whole. */
export async function streamZippedTableRows<const C extends string, Row>(
  document: Document,
  rows: RowReader,
  rules: TableRules<C, Row>,
): Promise<Row[]> {
  const table = rowCollector(document, rows, rules);
  await forEachRowIn(unzippedText(document), table, ({ message }) =>
    unreadable(document, `it is not a whole ZIP file (${message}).`),
  );
  // The archive has shown that the file is whole.
  table.end(false);
  return table.kept;
}
