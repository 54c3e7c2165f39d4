import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../core/dataset/dataset.ts';
import { dataOf, rowsOf } from '../../../core/dataset/reading.ts';
import { dayAheadPrices } from './day-ahead-prices.ts';
import { emberPrices } from './ember-prices.ts';

export const PowerPrice = Type.Object({
  region: Type.String({ description: 'A country, or a bidding zone.' }),
  countryCode: Type.String(),
  source: Type.String(),
  date: Type.String({ description: 'The day, or the month, that the mean is of.' }),
  priceMwhEur: Type.Number(),
});
export type PowerPrice = Static<typeof PowerPrice>;

/** Dearest first. For each country, ENTSO-E's zones, unless Ember has a later day. */
export const powerPrices = defineDerived({
  id: 'power-prices',
  inputs: { zones: dayAheadPrices, countries: emberPrices },
  derive({ zones, countries }): PowerPrice[] {
    const national = rowsOf(countries).map((row) => ({ region: row.countryCode, ...row, source: 'ember' }));
    const zonal = Object.entries(dataOf(zones) ?? {})
      .map(([region, price]) => ({ region, countryCode: region.slice(0, 2), ...price, source: 'entso-e' }))
      .filter(
        (zone) => !national.some(({ countryCode, date }) => countryCode === zone.countryCode && date > zone.date),
      );
    const rest = national.filter(({ countryCode }) => !zonal.some((zone) => zone.countryCode === countryCode));
    return [...zonal, ...rest].sort((a, b) => b.priceMwhEur - a.priceMwhEur);
  },
});
