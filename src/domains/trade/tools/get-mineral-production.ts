import { Type } from '@sinclair/typebox';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { CountryArgument, normalised } from '../../../core/operation/argument-types.ts';
import { defineTool } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import { didYouMean, quote } from '../../../lib/text/text.ts';
import { newest, toIso } from '../../../lib/time/time.ts';
import { CommodityProduction, mineralProduction, withStages } from '../datasets/minerals/mineral-production.ts';
import { COMMODITIES, commodityNamed, STAGES } from '../model/minerals/commodities.ts';

const IDS = COMMODITIES.map(({ id }) => id);

const commodityArgument = normalised(Type.String({ description: `${IDS.join(', ')}.` }), (text) => {
  const id = commodityNamed(text)?.id;
  return id ? { value: id } : { problem: `${quote(text)} is not one of ${IDS.join(', ')}.${didYouMean(text, IDS)}` };
});

const Holding = Type.Object({
  commodityId: Type.String(),
  commodity: Type.String(),
  stage: Choice(STAGES),
  year: Type.Integer(),
  unit: Type.String(),
  output: Type.Optional(Type.Number()),
  share: Type.Optional(Type.Number()),
  withheld: Type.Boolean(),
});

/** For commodities that have been narrowed to one country. */
function holdingsIn(commodities: readonly CommodityProduction[]) {
  return commodities.flatMap(({ commodityId, commodity, ...stages }) =>
    STAGES.flatMap((stage) => {
      if (!stages[stage]) return [];
      const { year, unit, countries } = stages[stage];
      return countries.map(({ output, share, withheld }) => ({
        commodityId,
        commodity,
        stage,
        year,
        unit,
        output,
        share,
        withheld,
      }));
    }),
  );
}

export const getMineralProduction = defineTool({
  name: 'get_mineral_production',
  toolset: 'trade',
  title: 'Mineral production',
  access: 'subscription',
  description:
    "Who mines and refines critical minerals: each country's yearly output and percent share, and world concentration (HHI, 0-10,000), from USGS and BGS. A withheld figure is unknown, not zero.",
  input: {
    commodity: Type.Optional(commodityArgument),
    iso2: Type.Optional(CountryArgument('One producer, by ISO code or name. HHI stays global.')),
    stage: Type.Optional(Choice(STAGES, { description: 'Default: both.' })),
  },
  output: Type.Object({
    commodities: Type.Array(CommodityProduction),
    countries: Type.Array(Type.Object({ iso2: Type.String(), holdings: Type.Array(Holding) })),
    dataYear: Type.Optional(Type.Integer()),
    fetchedAt: Type.Optional(Type.String()),
    upstreamUnavailable: Type.Boolean(),
  }),
  reads: [mineralProduction],
  run({ commodity, iso2, stage: onlyStage }, context) {
    const reading = context.read(mineralProduction);
    const tables = rowsOf(reading)
      .filter(({ commodityId }) => !commodity || commodityId === commodity)
      .flatMap((row) => withStages(row, (stage) => (!onlyStage || stage === onlyStage ? row[stage] : undefined)));
    const commodities = tables.flatMap((row) =>
      withStages(row, (stage) => {
        const countries = row[stage]?.countries.filter((producer) => !iso2 || producer.iso2 === iso2) ?? [];
        return row[stage] && countries.length > 0 ? { ...row[stage], countries } : undefined;
      }),
    );
    if (reading.ok && tables.length === 0) {
      context.notCovered(
        'commodity',
        `No table by country is held for ${[commodity, onlyStage].filter(Boolean).join(', ')}.`,
      );
    } else if (reading.ok && iso2 && commodities.length === 0) {
      context.notCovered(
        'iso2',
        `${countryName(iso2)} is not a named producer. Small ones are among "Other countries".`,
      );
    }
    return {
      commodities,
      countries: iso2 && commodities.length > 0 ? [{ iso2, holdings: holdingsIn(commodities) }] : [],
      dataYear: newest(commodities.flatMap(({ mine, refinery }) => [mine?.year, refinery?.year])),
      fetchedAt: reading.ok ? toIso(reading.fetchedAt) : undefined,
      upstreamUnavailable: !reading.ok,
    };
  },
});
