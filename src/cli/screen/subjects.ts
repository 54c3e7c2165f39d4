import { type Normalised, normaliseCountry, normaliserOf } from '../../core/argument-types.ts';
import type { Document } from '../../core/document.ts';
import { SetupError } from '../../core/errors.ts';
import { EntityTypeArgument } from '../../domains/sanctions/entity-type.ts';
import {
  MAX_IDENTIFIER_LENGTH,
  MAX_NAME_LENGTH,
  normaliseBirthDate,
  type Subject,
} from '../../domains/sanctions/screening/subject.ts';
import { distinct } from '../../lib/collections.ts';
import { cleanText, quote } from '../../lib/text.ts';
import { headingsIn, isRowOfData, nameColumnsIn, type Role, roleOf } from './columns.ts';
import { readSheets, type Sheet } from './sheets.ts';

const ROWS_ABOVE_HEADER = 30;
const NAME_PARTS: readonly (Role | undefined)[] = ['given', 'middle', 'family'];

export interface SubjectRow {
  /** Its number, after the sheet's name where there are several. */
  readonly row: string;
  readonly name: string;
  /** Undefined where the row has nothing that can be screened. */
  readonly subject?: Subject;
  /** What was not used, and why. */
  readonly notes: readonly string[];
}

interface Layout {
  /** -1 without a header. */
  readonly headerAt: number;
  readonly nameColumns: readonly number[];
}

/** Several columns make one name only if they are its parts. Otherwise a guess would leave names unscreened. */
function chooseNameColumns(header: readonly string[], chosen: string | undefined): number[] {
  const columns = nameColumnsIn(header, chosen);
  const roleAt = (at: number): Role | undefined => roleOf(header[at] ?? '');
  const [whole, another] = columns.filter((at) => !NAME_PARTS.includes(roleAt(at)));
  const parts = distinct(columns.map(roleAt)).filter((role) => NAME_PARTS.includes(role));
  // "Name" beside only a first or a last name is the other part.
  if (whole === undefined || (another === undefined && roleAt(whole) === 'name' && parts.length === 1)) return columns;
  if (another === undefined && (parts.length === 0 || roleAt(whole) === 'name')) return [whole];
  const headings = columns.map((at) => quote(header[at])).join(', ');
  throw new SetupError(`Several columns may hold names: ${headings}. Choose with --column, and run it once for each.`);
}

function layoutOf({ rows, separator }: Sheet, chosen: string | undefined): Layout | undefined {
  const number = /^\d+$/.test(chosen ?? '') ? Number(chosen) : undefined;
  const heading = number === undefined ? chosen : undefined;
  const scores = rows.slice(0, ROWS_ABOVE_HEADER).map((row, at) => {
    const score = headingsIn(row, heading);
    return score > 0 && heading === undefined && isRowOfData(rows, at) ? 0 : score;
  });
  const headerAt = scores.indexOf(Math.max(1, ...scores));
  if (number !== undefined) return { headerAt, nameColumns: [number - 1] };
  if (headerAt >= 0) return { headerAt, nameColumns: chooseNameColumns(rows[headerAt] ?? [], heading) };
  const filled = distinct(rows.flatMap((row) => row.flatMap((cell, at) => (cell ? [at] : []))));
  // In a plain list of names, some have a comma.
  const isList =
    separator === ',' &&
    rows.filter((row) => row.length === 1 && row[0]).length * 2 >= rows.filter((row) => row.some(Boolean)).length;
  return chosen === undefined && (filled.length === 1 || isList) ? { headerAt, nameColumns: filled } : undefined;
}

function readBirthCell(text: string, notes: string[]): Normalised<string> {
  const date = normaliseBirthDate(text);
  const year = text.match(/^\d\d?[./-]\d\d?[./-](\d{4})$/)?.[1];
  if ('value' in date || !year) return date;
  notes.push(`Only the year of ${quote(text)} was used: it does not read just one way. Write it year first.`);
  return { value: year };
}

function subjectOf(name: string, cellOf: (role: Role) => string | undefined): Pick<SubjectRow, 'subject' | 'notes'> {
  if (!name) return { notes: ['The row has no name.'] };
  if (name.length > MAX_NAME_LENGTH) return { notes: [`The name is over ${MAX_NAME_LENGTH} characters.`] };
  const notes: string[] = [];
  const detail = (role: Role, read: (text: string) => Normalised<unknown> | undefined): string | undefined => {
    const text = cellOf(role);
    const result = text ? read(cleanText(text, role === 'identifier' ? MAX_IDENTIFIER_LENGTH : 60)) : undefined;
    if (result && 'problem' in result) notes.push(`The ${role.replace('_', ' ')} was not used: ${result.problem}`);
    return result && 'value' in result ? String(result.value) : undefined;
  };
  const subject = {
    name,
    type: detail('type', (text) => normaliserOf(EntityTypeArgument)?.(text)),
    country: detail('country', normaliseCountry),
    birth_date: detail('birth_date', (text) => readBirthCell(text, notes)),
    identifier: detail('identifier', (value) => ({ value })),
  };
  return { subject, notes };
}

function rowsOf({ rows, separator }: Sheet, { headerAt, nameColumns }: Layout, prefix: string): SubjectRow[] {
  const header = rows[headerAt] ?? [];
  const roles = header.map(roleOf);
  const width = header.findLastIndex(Boolean) + 1;
  return rows.flatMap((cells, at): SubjectRow | [] => {
    if (at <= headerAt || !cells.some(Boolean) || (width > 0 && cells.join() === header.join())) return [];
    const row = `${prefix}${at + 1}`;
    const isOverfull = separator !== undefined && width > 0 && cells.slice(width).some(Boolean);
    if (isOverfull && header.length > 1 && cells.length > header.length) {
      const note = `The row has more cells than the header. Put a name with ${quote(separator)} in quotation marks.`;
      return { row, name: cleanText(cells.join(separator)), notes: [note] };
    }
    const parts = isOverfull && width === 1 && header.length === 1 ? cells : nameColumns.map((column) => cells[column]);
    const isSplit = parts === cells || headerAt < 0;
    const name = cleanText(parts.filter(Boolean).join(isSplit ? `${separator} ` : ' '));
    const filledAt = (role: Role): number => roles.findIndex((other, column) => other === role && cells[column]);
    // Its heading says that a bare number is a hull's, or a shipping company's.
    const label = (role: Role): string =>
      /^imo/i.test(header[filledAt(role)] ?? '') && /^\d+$/.test(cells[filledAt(role)] ?? '') ? 'IMO ' : '';
    const cellOf = (role: Role): string | undefined =>
      filledAt(role) < 0 ? undefined : label(role) + cells[filledAt(role)];
    const { subject, notes } = subjectOf(name, cellOf);
    const identifiers = roles.filter((role, column) => role === 'identifier' && cells[column]).length;
    const unused =
      identifiers > 1 ? [`Of ${identifiers} identifiers, only ${quote(header[filledAt('identifier')])} was used.`] : [];
    return { row, name, subject, notes: [...notes, ...unused] };
  });
}

/** Which cells were taken for names, and which that might be names were not. */
function remarksOn({ name, rows }: Sheet, layout: Layout | undefined, prefix: string): string[] {
  if (!layout) return [`Sheet ${quote(name)} was not screened: it has no column of names.`];
  const { headerAt, nameColumns } = layout;
  const header = rows[headerAt];
  if (!header) return [];
  const headings = nameColumns.map((at) => quote(header[at] ?? '')).join(' and ');
  const aliases = header.filter((cell, at) => roleOf(cell) === 'alias' && !nameColumns.includes(at));
  const above = rows.slice(0, headerAt).flatMap((row) => row.find(Boolean) ?? []);
  return [
    `Names are those under ${headings} in row ${prefix}${headerAt + 1}.`,
    ...aliases.map((cell) => `${quote(cell)} was not screened. Run it again with that as --column.`),
    ...(above.length > 0 ? [`The rows above it were not screened: ${above.map(quote).join(', ')}.`] : []),
  ];
}

/** The names in every sheet of a file, and what the user should know of how it was read. */
export async function readSubjects(
  document: Document,
  chosen?: string,
): Promise<{ rows: SubjectRow[]; remarks: string[] }> {
  const heading = /^\d+$/.test(chosen ?? '') ? undefined : chosen;
  const all = await readSheets(document, (row) => headingsIn(row, heading));
  const sheets = all.filter(({ rows }) => rows.some((row) => row.some(Boolean)));
  const remarks: string[] = [];
  const rows = sheets.flatMap((sheet) => {
    const prefix = sheets.length > 1 ? `${cleanText(sheet.name ?? '')}!` : '';
    const layout = layoutOf(sheet, chosen);
    remarks.push(...remarksOn(sheet, layout, prefix));
    return layout ? rowsOf(sheet, layout, prefix) : [];
  });
  if (rows.some(({ name }) => name)) return { rows, remarks };
  const where = chosen === undefined ? 'a heading such as Name or Company' : `column ${quote(chosen)}`;
  throw new SetupError(
    `${document.name} has no names under ${where}. Give the heading or number of their column with --column.`,
  );
}
