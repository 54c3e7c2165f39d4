import { defineBundled } from '../../../../core/dataset/dataset.ts';

export interface PublishedBaseline {
  readonly baseline: number;
  readonly multiplier: number;
}

const ROWS: readonly [country: string, baseline: number, multiplier: number][] = [
  ['SY', 50, 0.7],
  ['UA', 50, 0.8],
  ['YE', 50, 0.7],
  ['AF', 45, 0.8],
  ['CU', 45, 2],
  ['IL', 45, 0.7],
  ['KP', 45, 3],
  ['MM', 45, 1.8],
  ['IQ', 40, 1.2],
  ['IR', 40, 2],
  ['LB', 40, 1.5],
  ['VE', 40, 1.8],
  ['MX', 35, 1],
  ['PK', 35, 1.5],
  ['RU', 35, 2],
  ['TW', 30, 1.5],
  ['CN', 25, 2.5],
  ['TR', 25, 1.2],
  ['EG', 20, 1],
  ['IN', 20, 0.8],
  ['SA', 20, 2],
  ['BR', 15, 0.6],
  ['KR', 15, 0.8],
  ['AE', 10, 1.5],
  ['FR', 10, 0.6],
  ['PL', 10, 0.8],
  ['QA', 10, 0.8],
  ['DE', 5, 0.5],
  ['GB', 5, 0.5],
  ['JP', 5, 0.5],
  ['US', 5, 0.3],
];

export const publishedBaselines = defineBundled<ReadonlyMap<string, PublishedBaseline>>({
  id: 'risk-baselines',
  citation: "Editorial baselines and multipliers for 31 countries: World Monitor's published method, v8.",
  compiledOn: '2026-12-25',
  data: new Map(ROWS.map(([country, baseline, multiplier]) => [country, { baseline, multiplier }])),
});
