import { expect, test } from 'bun:test';
import { unhcrPopulation } from '../../../src/domains/humanitarian/datasets/unhcr-population.ts';
import { parseEdited } from '../../support/parsed.ts';

test('an unreadable count withholds the sums that it is part of, and no others', async () => {
  const [year] = (await parseEdited(unhcrPopulation, ['"refugees":1200000', '"refugees":"1.2m"'])).data;
  expect([year?.globalTotals.refugees, year?.globalTotals.total]).toEqual([undefined, undefined]);
  expect(year?.countries[0]).toMatchObject({ code: 'SDN', refugees: undefined, totalDisplaced: undefined, idps: 9e6 });
  expect(year?.countries.find(({ code }) => code === 'TCD')?.hostRefugees).toBeUndefined();
  expect(year?.countries.find(({ code }) => code === 'UKR')?.refugees).toBeGreaterThanOrEqual(1_200_000);
});

test('a row that has lost its country is named, with a warning on the totals', async () => {
  const { missing } = await parseEdited(unhcrPopulation, ['"coa_iso":"TCD"', '"coa_iso":null']);
  expect(missing).toStartWith('Some totals may be too low. Left out 1 bad row: Sudan to Chad in 2025');
});
