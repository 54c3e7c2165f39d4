import { type Static, Type } from '@sinclair/typebox';
import { defineDerived, soleInput } from '../../../../core/dataset/dataset.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { percentChange } from '../../../../lib/numbers.ts';
import { newest } from '../../../../lib/time/time.ts';
import { countryOfComtradeCode } from '../../model/flows/comtrade-reporters.ts';
import { comtradeFigures, Figure } from './comtrade-figures.ts';

const ANOMALY_PCT = 30;

export const BilateralFlow = Type.Object({
  ...Figure.properties,
  reporterName: Type.String(),
  partnerName: Type.String(),
  yoyChange: Type.Optional(Type.Number({ description: 'Percent, in value.' })),
  isAnomaly: Type.Optional(Type.Boolean({ description: `The value moved by ${ANOMALY_PCT}% or more.` })),
});

function nameOf(code: string): string {
  const country = countryOfComtradeCode(code);
  return code === '0' ? 'World' : country ? countryName(country) : `Area ${code}`;
}

const seriesOf = ({ partnerCode, direction, cmdCode }: Figure): string => `${partnerCode} ${direction} ${cmdCode}`;

/** Each reporter's newest year, the largest first. */
export const bilateralFlows = defineDerived({
  id: 'bilateral-flows',
  inputs: { parts: comtradeFigures },
  derive({ parts }): Static<typeof BilateralFlow>[] {
    const byReporter = Map.groupBy(Object.values(soleInput(parts).data).flat(), ({ reporterCode }) => reporterCode);
    const flows = [...byReporter.values()].flatMap((figures) => {
      const latest = newest(figures.map(({ year }) => year)) ?? 0;
      const before = new Map(figures.filter(({ year }) => year === latest - 1).map((row) => [seriesOf(row), row]));
      return figures
        .filter(({ year }) => year === latest)
        .map((row) => {
          const yoyChange = percentChange(before.get(seriesOf(row))?.tradeValueUsd, row.tradeValueUsd);
          const isAnomaly = yoyChange === undefined ? undefined : Math.abs(yoyChange) >= ANOMALY_PCT;
          return {
            ...row,
            reporterName: nameOf(row.reporterCode),
            partnerName: nameOf(row.partnerCode),
            yoyChange,
            isAnomaly,
          };
        });
    });
    return flows.sort((a, b) => b.tradeValueUsd - a.tradeValueUsd);
  },
});
