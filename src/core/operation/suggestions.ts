import { countryCodes, countryName } from '../../lib/geo/countries.ts';
import type { ListReader } from '../dataset/operator-list.ts';

/** The values that a client may offer for an argument. A person can find one by its `label` too. */
export type Suggestions = (list: ListReader) => readonly { readonly value: string; readonly label?: string }[];

export function countrySuggestions(spell: (code: string) => string = String): Suggestions {
  return () => countryCodes().map((code) => ({ value: spell(code), label: countryName(code) }));
}
