import { type Document, unreadable } from '../core/dataset/document.ts';
import { parseNumber } from '../lib/numbers.ts';
import { quote } from '../lib/text/text.ts';

/** Undefined for an empty cell. Other text refuses the file. */
export function numberIn(document: Document, cell: string): number | undefined {
  const value = parseNumber(cell);
  if (value !== undefined || cell === '') return value;
  throw unreadable(document, `${quote(cell)} is not a number with a decimal point.`);
}

/** For files whose numbers have no thousands separator, so that a comma is a decimal one. Only an empty cell is no figure. */
export function decimalIn(document: Document, cell: string | undefined): number | undefined {
  if (!cell) return undefined;
  const value = parseNumber(cell.replace(',', '.').replace('−', '-'));
  if (value === undefined) throw unreadable(document, `${quote(cell)} is not a plain number.`);
  return value;
}

/** For what cannot be below zero, where a number such as -999 stands for none. */
export function amountIn(document: Document, cell: string | undefined): number | undefined {
  const value = decimalIn(document, cell);
  if (value !== undefined && value < 0) throw unreadable(document, `${value} is below zero.`);
  return value;
}
