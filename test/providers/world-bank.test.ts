import { expect, test } from 'bun:test';
import { readWorldBank } from '../../src/providers/world-bank.ts';
import { documentOf } from '../support/folders.ts';
import { rows } from '../support/rows.ts';

test.each([
  ['SY', 'SYR', 'Syrian Arab Republic', ['SY']],
  ['FRA', '', 'France', ['FR']],
  ['FRA', 'FRA', 'France', ['FR']],
  ['XKX', '', 'Kosovo', ['XK']],
  ['', '', 'Jersey', ['JE']],
  ['', '', 'Taiwan, China', ['TW']],
  ['', 'SYR', 'Taiwan, China', ['TW']],
  ['', 'SYR', 'Netherlands Antilles', []],
  ['XD', '', 'High income', []],
  ['SAS', '', 'South Asia', []],
  ['EU', 'EUU', 'European Union', []],
])('a World Bank row with the id "%s", the ISO-3 code "%s" and the name "%s"', (id, iso3, name, countries) => {
  const row = { indicator: { id: 'X' }, country: { id, value: name }, countryiso3code: iso3, date: '2024', value: 1 };
  const { values } = readWorldBank(documentOf('X.json', [{ pages: 1 }, [row]]), rows());
  expect(values.map(({ country }) => country)).toEqual(countries);
});
