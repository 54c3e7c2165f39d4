import { countryCode } from '../../../lib/geo/countries.ts';

/** OFAC's tags that do not name the country that they are aimed at. Its Ukraine orders answer Russia's actions there. */
const AIMED_AT: Readonly<Record<string, string>> = {
  CAR: 'CF',
  CMIC: 'CN',
  DARFUR: 'SD',
  DPRK: 'KP',
  DRCONGO: 'CD',
  HK: 'HK',
  IFCA: 'IR',
  IFSR: 'IR',
  IR: 'IR',
  IRGC: 'IR',
  ISA: 'IR',
  MAGNIT: 'RU',
  PEESA: 'RU',
  PLC: 'PS',
  SSIDES: 'RU',
  SY: 'SY',
  UKRAINE: 'RU',
};

/** Undefined for a programme on a theme, such as terrorism, or on a region. */
export function targetOfProgram(tag: string): string | undefined {
  const words = tag.split('-').map((word) => word.trim().replace(/\d+$/, ''));
  // A short word is an abbreviation, which may happen to be a country's code.
  return words.map((word) => AIMED_AT[word] ?? (word.length > 3 ? countryCode(word) : undefined)).find(Boolean);
}
