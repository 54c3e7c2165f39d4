import type { DataOf } from '../../../../core/dataset/dataset.ts';
import { dataOf, newestFetch } from '../../../../core/dataset/reading.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { distinct } from '../../../../lib/collections.ts';
import { toIso, utcYear } from '../../../../lib/time/time.ts';
import { developmentIndicators, stapleBalances, stemGraduates, workforce } from '../../../economy/index.ts';
import { electricityShares } from '../../../energy/index.ts';

export const SCORECARD_SOURCES = [developmentIndicators, stapleBalances, electricityShares, stemGraduates, workforce];

/** What the scores rest on. A source that cannot be read is undefined. */
export interface Facts {
  /** The year that ages are counted from. */
  readonly year: number;
  readonly computedAt: string;
  readonly indicators: DataOf<typeof developmentIndicators> | undefined;
  readonly staples: DataOf<typeof stapleBalances> | undefined;
  readonly electricity: DataOf<typeof electricityShares> | undefined;
  readonly graduates: DataOf<typeof stemGraduates> | undefined;
  readonly workers: DataOf<typeof workforce> | undefined;
}

export function readFacts(context: OperationContext): Facts {
  const readings = SCORECARD_SOURCES.map((source) => context.read(source));
  return {
    year: utcYear(context.now),
    computedAt: toIso(newestFetch(readings) ?? context.now),
    indicators: dataOf(context.read(developmentIndicators)),
    staples: dataOf(context.read(stapleBalances)),
    electricity: dataOf(context.read(electricityShares)),
    graduates: dataOf(context.read(stemGraduates)),
    workers: dataOf(context.read(workforce)),
  };
}

/** Those on which any source has something, sorted. */
export function countriesOf({ indicators, staples, electricity, graduates, workers }: Facts): string[] {
  const tables = [
    ...Object.values(indicators ?? {}).map(({ countries }) => countries),
    ...Object.values(workers ?? {}),
    ...[staples, electricity?.['low-carbon']?.countries, graduates],
  ];
  return distinct(tables.flatMap((table) => Object.keys(table ?? {})))
    .filter((code) => code !== 'EU')
    .sort();
}
