import type { Severity } from '../../../core/dataset/record.ts';

export function severityOfDeaths(deaths: number): Severity {
  if (deaths >= 100) return 'critical';
  if (deaths >= 25) return 'high';
  return deaths >= 5 ? 'medium' : 'low';
}
