import { type Static, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import { defineDerived, soleInput } from '../../../../core/dataset/dataset.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { Choice, EpochMs } from '../../../../core/schema.ts';
import { ifAny } from '../../../../lib/collections.ts';
import { clamp } from '../../../../lib/numbers.ts';
import { latestPeriod } from '../../../../lib/time/periods.ts';
import { MINUTE } from '../../../../lib/time/time.ts';
import { chartHeading } from '../../../../providers/yahoo-finance.ts';
import { chartSource } from '../../../markets/index.ts';

// The published method also lists EGLE, Eagle Bulk, which merged into Star Bulk in 2024.
const CARRIERS: Readonly<Record<string, { name: string; carrierType: string }>> = {
  BDRY: { name: 'Breakwave Dry Bulk Shipping ETF', carrierType: 'etf' },
  ZIM: { name: 'ZIM Integrated Shipping', carrierType: 'carrier' },
  MATX: { name: 'Matson', carrierType: 'carrier' },
  SBLK: { name: 'Star Bulk Carriers', carrierType: 'carrier' },
};

export const carrierCharts = chartSource('carriers', {
  covers: 'Shipping share prices.',
  proof: { level: 'partial', note: 'Charts of other symbols.' },
  every: 30 * MINUTE,
  range: '1mo',
  symbolsOf: () => Object.keys(CARRIERS),
  claims: (document) => chartHeading(document).symbol in CARRIERS,
});

export const ShippingStress = Type.Object({
  carriers: Type.Array(
    Type.Object({
      symbol: Type.String(),
      name: Type.String(),
      carrierType: Type.String(),
      price: Type.Number(),
      changePct: Type.Number(),
      sparkline: Type.Array(Type.Number()),
    }),
  ),
  stressScore: Type.Optional(Type.Number({ description: '0 to 100. A proxy from share prices, not a freight rate.' })),
  stressLevel: Type.Optional(Choice(['low', 'moderate', 'elevated', 'critical'])),
  method: Type.Optional(Type.String()),
  fetchedAt: Type.Optional(EpochMs),
});
type ShippingStress = Static<typeof ShippingStress>;

export function stressOf(changes: readonly number[]): Pick<ShippingStress, 'stressScore' | 'stressLevel'> {
  const change = ifAny(changes, mean);
  if (change === undefined) return {};
  const stressScore = clamp(Math.round(40 - 3 * change), 0, 100);
  const stressLevel =
    stressScore >= 75 ? 'critical' : stressScore >= 50 ? 'elevated' : stressScore >= 25 ? 'moderate' : 'low';
  return { stressScore, stressLevel };
}

export const shippingStress = defineDerived({
  id: 'shipping-stress',
  inputs: { charts: carrierCharts },
  derive({ charts }): ShippingStress {
    const quotes = soleInput(charts).data;
    const session = latestPeriod(Object.values(quotes).map(({ closes }) => closes.at(-1)?.date ?? ''));
    const carriers = Object.entries(CARRIERS).flatMap(([symbol, carrier]) => {
      const { price, changePct, closes = [] } = quotes[symbol] ?? {};
      // A quote that is carried over from an earlier session has another day's change.
      if (price === undefined || changePct === undefined || closes.at(-1)?.date !== session) return [];
      return { symbol, ...carrier, price, changePct, sparkline: closes.map(({ value }) => value) };
    });
    return {
      carriers,
      ...stressOf(carriers.map(({ changePct }) => changePct)),
      method: `A proxy from the share prices of ${session}, not a freight rate; ${carriers.length} of ${Object.keys(CARRIERS).length} are quoted.`,
    };
  },
});

export function stressLabel(context: OperationContext, limit: number): ShippingStress | null {
  const reading = context.read(shippingStress);
  if (!reading.ok) return null;
  const { data, fetchedAt } = reading;
  return { ...data, carriers: context.take(shippingStress, data.carriers, limit), fetchedAt };
}
