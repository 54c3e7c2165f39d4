import { Type } from '@sinclair/typebox';
import type { Dataset } from '../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { CountryArgument, LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineTool } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { icmmMines } from '../datasets/minerals/icmm-mines.ts';
import { majorMines } from '../datasets/minerals/major-mines.ts';
import { MINERALS, Mine } from '../model/minerals/mine.ts';

const LISTS: Readonly<Record<'major' | 'icmm', Dataset<Mine[]>>> = { major: majorMines, icmm: icmmMines };

export const getCommodityGeo = defineTool({
  name: 'get_commodity_geo',
  toolset: 'trade',
  title: 'Mines',
  access: 'subscription',
  budgetBytes: 256 * 1024,
  description:
    "Where the world's major mines are, with their minerals. A selection, without operators, output or working status.",
  input: {
    mineral: Type.Optional(Choice(MINERALS, { description: 'Main product or by-product.' })),
    country: Type.Optional(CountryArgument()),
    list: Choice(['major', 'icmm'], { default: 'major', description: 'icmm: thousands, if the operator loaded them.' }),
    limit: LimitArgument(200, { max: 1000 }),
  },
  output: Type.Object({ sites: Type.Array(Mine), total: Type.Integer() }),
  reads: Object.values(LISTS),
  run({ mineral, country, list, limit }, context) {
    const reading = context.read(LISTS[list]);
    const matches = rowsOf(reading)
      .filter((mine) => !country || mine.countryCode === country)
      .filter((mine) => !mineral || mine.mineral === mineral || mine.otherMinerals.includes(mineral))
      .sort((a, b) => Number(b.mineral === mineral) - Number(a.mineral === mineral));
    if (reading.ok && matches.length === 0) {
      context.notCovered(LISTS[list], 'The list has no such mine, which does not show that there is none.');
    }
    return { sites: context.take(LISTS[list], matches, limit), total: matches.length };
  },
});
