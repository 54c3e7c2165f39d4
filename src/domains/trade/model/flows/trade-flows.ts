import { type Static, Type } from '@sinclair/typebox';
import { normaliseCountry, normalised } from '../../../../core/operation/argument-types.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { Choice, Nullable } from '../../../../core/schema.ts';
import { distinct } from '../../../../lib/collections.ts';
import { m49Of } from '../../../../lib/geo/countries.ts';
import { percentChange } from '../../../../lib/numbers.ts';
import { toIso } from '../../../../lib/time/time.ts';
import { type AnnualTrade, TRADE_PUBLISHERS, UNITED_STATES, WORLD } from '../../datasets/flows/annual-trade.ts';

const REASONS = ['UNSPECIFIED', 'INVALID_REQUEST', 'NOT_COVERED', 'SEED_MISSING'] as const;
type Reason = (typeof REASONS)[number];
const spelled = <R extends Reason>(reason: R) => `TRADE_FLOW_UNAVAILABLE_REASON_${reason}` as const;

export function m49Argument(fallback: string, description: string) {
  return normalised(Type.String({ description, default: fallback }), (text) => {
    if (/^\d{1,3}$/.test(text)) return { value: text.padStart(3, '0') };
    const country = normaliseCountry(text);
    return 'value' in country ? { value: m49Of(country.value) ?? country.value } : country;
  });
}
export const reporterArgument = m49Argument(UNITED_STATES, 'UN M49 code, ISO code or name.');

const [Dollars, Change] = [Type.Number({ description: 'US dollars.' }), Type.Number({ description: 'Percent.' })];
export const FlowFigures = Type.Object({
  exportValueUsd: Dollars,
  importValueUsd: Dollars,
  yoyExportChange: Change,
  yoyImportChange: Change,
});
export const flowLabels = {
  year: Type.Integer(),
  reportingCountry: Type.String(),
  partnerCountry: Type.String(),
  productSector: Type.String(),
};

export const TradeFlows = Type.Object({
  flows: Type.Array(
    Type.Object({
      ...flowLabels,
      exportValueUsd: Nullable(Dollars),
      importValueUsd: Nullable(Dollars),
      yoyExportChange: Nullable(Change),
      yoyImportChange: Nullable(Change),
    }),
  ),
  source: Type.Optional(Type.String()),
  fetchedAt: Type.Optional(Type.String()),
  unavailableReason: Choice(REASONS.map(spelled)),
  upstreamUnavailable: Type.Boolean(),
  coverageStartYear: Type.Integer(),
  coverageEndYear: Type.Integer(),
});
type TradeFlows = Static<typeof TradeFlows>;

export function noFlows(reason: Reason) {
  return {
    flows: [],
    unavailableReason: spelled(reason),
    upstreamUnavailable: reason === 'SEED_MISSING',
    coverageStartYear: 0,
    coverageEndYear: 0,
  };
}

function flowsIn(trade: AnnualTrade, reporter: string, years: number): TradeFlows['flows'] {
  const [exports = {}, imports = {}] = [trade.exports?.[reporter], trade.imports?.[reporter]];
  const published = distinct([...Object.keys(exports), ...Object.keys(imports)].map(Number)).sort((a, b) => a - b);
  const changeIn = (values: Record<string, number>, year: number): number | null =>
    values[year] === undefined ? null : (percentChange(values[year - 1], values[year]) ?? null);
  return published
    .filter((year) => year >= (published.at(-1) ?? 0) - years)
    .map((year) => ({
      year,
      reportingCountry: reporter,
      partnerCountry: WORLD,
      productSector: 'Total merchandise',
      exportValueUsd: exports[year] ?? null,
      importValueUsd: imports[year] ?? null,
      yoyExportChange: changeIn(exports, year),
      yoyImportChange: changeIn(imports, year),
    }));
}

/** Oldest first. */
export function tradeFlows(reporter: string, years: number, context: OperationContext): TradeFlows {
  let [hasWholeTable, hasFault] = [false, false];
  for (const { source } of TRADE_PUBLISHERS) {
    const reading = context.read(source);
    const flows = reading.ok ? flowsIn(reading.data, reporter, years) : [];
    const [first, last] = [flows[0], flows.at(-1)];
    if (reading.ok && first && last) {
      const coverage = { coverageStartYear: first.year, coverageEndYear: last.year };
      return {
        ...noFlows('UNSPECIFIED'),
        flows,
        source: source.provider.name,
        fetchedAt: toIso(reading.fetchedAt),
        ...coverage,
      };
    }
    if (reading.ok && reading.data.exports && reading.data.imports) {
      hasWholeTable = true;
      context.notCovered(source, `${source.provider.name} has no figures for reporter ${reporter}.`);
    } else if (reading.state !== 'unconfigured') hasFault = true;
  }
  return noFlows(hasWholeTable && !hasFault ? 'NOT_COVERED' : 'SEED_MISSING');
}
