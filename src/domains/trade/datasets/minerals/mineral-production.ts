import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../../core/dataset/dataset.ts';
import { dataOf, rowsOf } from '../../../../core/dataset/reading.ts';
import { distinct } from '../../../../lib/collections.ts';
import { COMMODITIES, type Stage } from '../../model/minerals/commodities.ts';
import { Shares, sharesOf } from '../../model/minerals/shares.ts';
import { bgsOutput } from './bgs-output.ts';
import { usgsOutput } from './usgs-output.ts';

export const CommodityProduction = Type.Object({
  commodityId: Type.String(),
  commodity: Type.String(),
  year: Type.Integer({ description: 'Of the first stage given.' }),
  unit: Type.String({ description: 'Of the first stage given.' }),
  sources: Type.Array(Type.String()),
  mine: Type.Optional(Shares),
  refinery: Type.Optional(Shares),
});
export type CommodityProduction = Static<typeof CommodityProduction>;

/** Nothing where neither stage is known. */
export function withStages(
  { commodityId, commodity }: Pick<CommodityProduction, 'commodityId' | 'commodity'>,
  stageOf: (stage: Stage) => Shares | undefined,
): CommodityProduction[] {
  const [mine, refinery] = [stageOf('mine'), stageOf('refinery')];
  const first = mine ?? refinery;
  if (!first) return [];
  const sources = distinct([mine?.source, refinery?.source]);
  return [{ commodityId, commodity, year: first.year, unit: first.unit, sources, mine, refinery }];
}

/** USGS, and BGS for whole tables that it lacks. One table never mixes the two, as their years differ. */
export const mineralProduction = defineDerived({
  id: 'mineral-production',
  inputs: { usgs: usgsOutput, bgs: bgsOutput },
  derive({ usgs, bgs }): CommodityProduction[] {
    const tables = [
      ...rowsOf(usgs).map((table) => ({ table, source: usgsOutput.id })),
      ...Object.values(dataOf(bgs) ?? {}).map((table) => ({ table, source: bgsOutput.id })),
    ];
    return COMMODITIES.flatMap(({ id, label }) =>
      withStages({ commodityId: id, commodity: label }, (stage) => {
        const found = tables.find(({ table }) => table.commodityId === id && table.stage === stage);
        return found && sharesOf(found.table, found.source);
      }),
    );
  },
});
