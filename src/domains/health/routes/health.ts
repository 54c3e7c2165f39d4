import { LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { OutbreakReport, outbreakArguments, outbreakReport, outbreaks } from '../datasets/outbreaks/outbreaks.ts';
import { airRoute } from './air-quality.ts';

export const listAirQualityAlerts = airRoute('/api/health/v1/list-air-quality-alerts', 'alerts');

export const listDiseaseOutbreaks = defineRoute({
  path: '/api/health/v1/list-disease-outbreaks',
  description: "WHO's outbreak news, CDC's travel health notices and ECDC's weekly report, the newest first.",
  access: 'key',
  input: { ...outbreakArguments, limit: LimitArgument(0) },
  output: OutbreakReport,
  reads: [outbreaks],
  run: (args, context) => outbreakReport(args, context) ?? undefined,
});
