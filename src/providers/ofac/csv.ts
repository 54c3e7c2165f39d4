import { type Document, unreadable } from '../../core/dataset/document.ts';
import { readCsv } from '../../formats/table.ts';
import { countryCode } from '../../lib/geo/countries.ts';

/** OFAC ends each CSV file with this byte, which is how a whole file is told from a cut-off one. */
const END_MARK = '\x1a';
const NULL_CELL = '-0-';

/** The files have no header, so they are told apart by their number of columns. */
const ROLE_BY_WIDTH = { 12: 'entries', 6: 'addresses', 5: 'aliases', 2: 'comments' } as const;
export type Role = (typeof ROLE_BY_WIDTH)[keyof typeof ROLE_BY_WIDTH];

export interface OfacTable {
  readonly document: Document;
  readonly role: Role;
  /** The first cell should be the entry's id. A null is an empty string. */
  readonly rows: readonly (readonly string[])[];
  readonly width: number;
  readonly hasEndMark: boolean;
}

export const isOfacId = (cell = ''): boolean => /^\d+$/.test(cell);

export function readOfacTable(document: Document): OfacTable {
  // Remarks are full of semicolons, which would mislead a guess. Every row starts with an id.
  const all = readCsv(document, (text) => text.match(/^\W?\d+[" ]*([,;\t|])/m)?.[1] ?? ',');
  const hasEndMark = all.at(-1)?.[0] === END_MARK;
  const body = hasEndMark ? all.slice(0, -1) : all;
  // A title or a header may have been added by hand.
  const start = body.findIndex((row) => isOfacId(row[0]) || row.includes(NULL_CELL));
  const widths = body
    .slice(start)
    .filter(([id]) => isOfacId(id))
    .map((row) => row.findLastIndex(Boolean) + 1);
  const width = widths.sort((a, b) => a - b)[Math.floor(widths.length / 2)] ?? 0;
  const role = ROLE_BY_WIDTH[width as keyof typeof ROLE_BY_WIDTH];
  if (!role) throw unreadable(document, "it is not one of OFAC's CSV files, such as sdn.csv, add.csv or alt.csv.");

  if (!hasEndMark && (body.at(-1)?.length ?? 0) < width) throw unreadable(document, 'it is cut off in its last row.');
  const rows = body.slice(start).map((row) => row.map((cell) => (cell === NULL_CELL ? '' : cell)));
  return { document, role, rows, width, hasEndMark };
}

/** Names that OFAC writes in the country column for parts of a country. */
const REGIONS = new Map([
  ['crimea', 'UA'],
  ['northern mali', 'ML'],
]);

export function ofacCountry(name: string): string | undefined {
  const place = name.replace(/^Region:\s*/i, '');
  return countryCode(place) ?? REGIONS.get(place.toLowerCase());
}
