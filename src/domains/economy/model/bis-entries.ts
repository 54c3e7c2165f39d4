import { type Static, Type } from '@sinclair/typebox';
import { Nullable } from '../../../core/schema.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import { percentChange, round } from '../../../lib/numbers.ts';
import { periodBefore } from '../../../lib/time/periods.ts';
import type { CountrySeries } from '../datasets/bis.ts';

const Figure = Nullable(Type.Number());
const bisFields = {
  countryCode: Type.String({ description: 'XM is the euro area.' }),
  countryName: Type.String(),
  measure: Type.String(),
  date: Type.String(),
  period: Type.String(),
};
export const DebtServiceEntry = Type.Object({
  ...bisFields,
  dsrPct: Type.Number({ description: '% of income.' }),
  previousDsrPct: Figure,
  change: Nullable(Type.Number(), { description: 'Percentage points in a quarter.' }),
});
export const PropertyEntry = Type.Object({
  ...bisFields,
  kind: Type.String(),
  indexValue: Type.Number(),
  previousIndex: Figure,
  qoqChange: Nullable(Type.Number(), { description: '%.' }),
  yoyChange: Nullable(Type.Number(), { description: '%.' }),
});

function quartersOf({ country, measure, observations }: CountrySeries) {
  const latest = observations.at(-1);
  if (!latest) throw new Error('A stored series has at least one quarter.');
  const { period, value } = latest;
  const ago = (quarters: number): number | null =>
    observations.find((point) => point.period === periodBefore(period, quarters))?.value ?? null;
  const name = country === 'XM' ? 'Euro area' : countryName(country);
  const about = { countryCode: country, countryName: name, measure, date: period, period };
  return { about, value, quarterAgo: ago(1), yearAgo: ago(4) };
}

export function debtServiceEntry(series: CountrySeries): Static<typeof DebtServiceEntry> {
  const { about, value, quarterAgo } = quartersOf(series);
  return {
    ...about,
    dsrPct: value,
    previousDsrPct: quarterAgo,
    change: quarterAgo === null ? null : round(value - quarterAgo, 2),
  };
}

export function propertyEntry(series: CountrySeries, kind: string): Static<typeof PropertyEntry> {
  const { about, value, quarterAgo, yearAgo } = quartersOf(series);
  return {
    ...about,
    kind,
    indexValue: value,
    previousIndex: quarterAgo,
    qoqChange: percentChange(quarterAgo, value) ?? null,
    yoyChange: percentChange(yearAgo, value) ?? null,
  };
}
