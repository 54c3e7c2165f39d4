import type { ArgumentSchema } from '../../core/console/console-setup.ts';
import { countryCode } from '../../lib/geo/countries.ts';

/** Lists of names and of sentences, in which a comma is part of the value: "Doe, Jane". */
const PROSE_LISTS = ['names', 'headlines', 'bodies'];

export function isTypedList({ items }: ArgumentSchema): boolean {
  return items !== undefined && !items.enum && items.type !== 'object';
}

export function listHelp(name: string): string {
  return PROSE_LISTS.includes(name)
    ? 'One on each line; a comma is part of the value.'
    : 'One on each line, or with commas between.';
}

export function readList(name: string, text: string): string[] {
  // "Korea, South" is one country.
  const isOneValue = (line: string): boolean => PROSE_LISTS.includes(name) || countryCode(line) !== undefined;
  return text
    .split('\n')
    .flatMap((line) => (isOneValue(line) ? line : line.split(',')))
    .map((value) => value.trim())
    .filter(Boolean);
}
