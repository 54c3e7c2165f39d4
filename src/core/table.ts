import Papa from 'papaparse';
import { type Document, decoded, encodingOf, readText, textOf, unreadable } from './document.ts';
import { ProviderError } from './errors.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** The separator, or the way to tell it from the text. By default it is guessed from the first rows. */
export type Delimiter = string | ((text: string) => string);

/** Rows of trimmed cells, without the empty rows. */
export function readCsv(document: Document, delimiter?: Delimiter): string[][] {
  return decoded(document, 'CSV', (bytes) => {
    const { data, errors } = Papa.parse<string[]>(textOf(bytes).replaceAll('\r\n', '\n'), {
      delimiter,
      delimitersToGuess: DELIMITERS,
      skipEmptyLines: 'greedy',
      transform: (cell) => cell.trim(),
    });
    const broken = errors.find(({ type }) => type === 'Quotes');
    if (broken) throw new Error(broken.message);
    return data;
  });
}

/** Where each column is in a header row, or -1. `acq_date` may be typed `Acq Date`. */
function positionsIn(row: readonly string[], columns: readonly string[]): number[] {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_]+/g, '');
  const names = row.map(plain);
  return columns.map((column) => names.indexOf(plain(column)));
}

/** Takes a table's rows one by one, and passes on the wanted columns of those below the header. */
function tableReader<C extends string>(
  document: Document,
  columns: readonly C[],
  visit: (row: Record<C, string>) => void,
): { take(row: string[]): void; end(): void } {
  let header: { positions: number[]; width: number } | undefined;
  let rowNumber = 0;
  return {
    take(row) {
      if (!header) {
        const positions = positionsIn(row, columns);
        if (!positions.includes(-1)) header = { positions, width: row.findLastIndex(Boolean) + 1 };
        return;
      }
      const { positions, width } = header;
      rowNumber++;
      if (row.length < width || row.slice(width).some(Boolean)) {
        throw unreadable(document, `data row ${rowNumber} has ${row.length} cells where the header has ${width}.`);
      }
      visit(
        Object.fromEntries(columns.map((column, at) => [column, row[positions[at] ?? 0]?.trim()])) as Record<C, string>,
      );
    },
    end() {
      if (!header) throw unreadable(document, `it has no header row with the columns ${columns.join(', ')}.`);
    },
  };
}

/** Rows keyed by the wanted columns. The header may have a title above it. */
export function readTable<const C extends string>(
  document: Document,
  columns: readonly C[],
  delimiter?: Delimiter,
): Record<C, string>[] {
  const rows: Record<C, string>[] = [];
  const table = tableReader(document, columns, (row) => rows.push(row));
  for (const row of readCsv(document, delimiter)) table.take(row);
  table.end();
  return rows;
}

/** For a table too large to hold as rows. The header is found as in `readTable`. */
export function forEachRow<const C extends string>(
  document: Document,
  columns: readonly C[],
  visit: (row: Record<C, string>) => void,
): void {
  const table = tableReader(document, columns, visit);
  Papa.parse<string[]>(readText(document).replaceAll('\r\n', '\n'), {
    delimitersToGuess: DELIMITERS,
    skipEmptyLines: 'greedy',
    chunkSize: 1024 * 1024,
    step: ({ data }) => table.take(data),
  });
  table.end();
}

const SLICE_BYTES = 64 * 1024;
const COLLECT_EVERY_BYTES = 128 * SLICE_BYTES;

function* unzippedText({ bytes }: Document): Generator<string> {
  const { Unzip, UnzipInflate } = require('fflate') as typeof import('fflate');
  const decoder = new TextDecoder();
  const pieces: string[] = [];
  let isFound = false;
  let isWhole = false;
  const archive = new Unzip((file) => {
    if (isFound || !/\.csv$/i.test(file.name)) return;
    isFound = true;
    file.ondata = (error, data, isLast) => {
      if (error) throw error;
      pieces.push(decoder.decode(data, { stream: !isLast }));
      isWhole = isLast;
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    archive.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    yield* pieces.splice(0).filter(Boolean);
  }
  if (!isWhole) throw new Error('it holds no whole CSV file');
}

function* slicedText({ bytes }: Document): Generator<string> {
  const decoder = new TextDecoder(encodingOf(bytes));
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    const piece = decoder.decode(bytes.subarray(at, at + SLICE_BYTES), { stream: at + SLICE_BYTES < bytes.length });
    yield piece.replaceAll('\r\n', '\n');
    // The runtime lets garbage grow with what is held, the files included, which would double the peak.
    if (at > 0 && at % COLLECT_EVERY_BYTES === 0) Bun.gc(true);
  }
}

async function forEachRowIn(
  pieces: Iterable<string>,
  table: ReturnType<typeof tableReader>,
  failure: (error: Error) => Error,
): Promise<void> {
  const { Readable } = await import('node:stream');
  await new Promise((complete, reject) => {
    Papa.parse<string[]>(Readable.from(pieces, { highWaterMark: 1 }), {
      delimitersToGuess: DELIMITERS,
      skipEmptyLines: 'greedy',
      step: ({ data }) => table.take(data),
      complete,
      error: (error) => reject(error instanceof ProviderError ? error : failure(error)),
    });
  });
  table.end();
}

/** As `forEachRow`, for a file too large to hold as text. A cell that is kept holds on to the slice that it is from. */
export function forEachStreamedRow<const C extends string>(
  document: Document,
  columns: readonly C[],
  visit: (row: Record<C, string>) => void,
): Promise<void> {
  return forEachRowIn(slicedText(document), tableReader(document, columns, visit), (error) => error);
}

/** As `forEachRow`, for the first CSV file in a ZIP archive, which is never unpacked whole. */
export function forEachZippedRow<const C extends string>(
  document: Document,
  columns: readonly C[],
  visit: (row: Record<C, string>) => void,
): Promise<void> {
  return forEachRowIn(unzippedText(document), tableReader(document, columns, visit), ({ message }) =>
    unreadable(document, `it is not a whole ZIP file (${message}).`),
  );
}
