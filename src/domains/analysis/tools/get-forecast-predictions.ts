import { Type } from '@sinclair/typebox';
import { LimitArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute, defineSnapshotTool, type OperationContext } from '../../../core/operation/operation.ts';
import { EpochMs } from '../../../core/schema.ts';
import { newest } from '../../../lib/time/time.ts';
import { FORECAST_LOGS, type Forecast, forecasts, openAt } from '../datasets/forecasts.ts';
import {
  type ForecastFilter,
  filterArguments,
  matching,
  PublishedForecast,
  published,
} from '../model/forecasts/published.ts';

/** The open forecasts that were asked for. That there is none never means that nothing is expected. */
export function selected(all: readonly Forecast[], filter: ForecastFilter, context: OperationContext): Forecast[] {
  const found = matching(openAt(all, context.now), filter);
  if (found.length > 0) return found;
  const domains = FORECAST_LOGS.map(({ forecaster }) => forecaster.domain).join(', ');
  const hint = `No open forecast matches, which is no forecast of calm. They are made only where a current source can settle them and has enough history, in: ${domains}.`;
  context.notCovered(forecasts, hint);
  return [];
}

function stored(filter: ForecastFilter, limit: number, context: OperationContext) {
  const reading = context.read(forecasts);
  if (!reading.ok) return undefined;
  const rows = context.take(forecasts, selected(reading.data, filter, context), limit).map(published);
  return {
    rows,
    generatedAt: newest(rows.map(({ updatedAt }) => updatedAt)) ?? reading.fetchedAt,
    state: reading.state,
  };
}

export const getForecastPredictions = defineSnapshotTool({
  name: 'get_forecast_predictions',
  toolset: 'analysis',
  title: 'Forecasts',
  view: 'forecasts',
  description:
    'Open forecasts on conflict deaths, chokepoint transits, prices and exploited flaws. Each has a probability, a ' +
    'measured base rate, a deadline and the rule that will settle it. They extend past data, and read no news.',
  access: 'free-account',
  input: { ...filterArguments, limit: LimitArgument(30) },
  labels: { predictions: Type.Object({ generatedAt: EpochMs, predictions: Type.Array(PublishedForecast) }) },
  reads: [forecasts],
  run({ limit, ...filter }, context) {
    const found = stored(filter, limit, context);
    return { predictions: found ? { generatedAt: found.generatedAt, predictions: found.rows } : null };
  },
});

export const forecastFields = {
  forecasts: Type.Array(PublishedForecast),
  generatedAt: EpochMs,
  stale: Type.Boolean({ description: 'A source is out of date.' }),
  degraded: Type.Boolean({ description: 'A source is missing or incomplete.' }),
};

export const forecastsRoute = defineRoute({
  path: '/api/forecast/v1/get-forecasts',
  description: 'Every open forecast, with its probability, base rate, deadline and rule.',
  access: 'key',
  input: filterArguments,
  output: Type.Object(forecastFields),
  reads: [forecasts],
  run(filter, context) {
    const found = stored(filter, 0, context);
    if (!found) return undefined;
    const { rows, generatedAt, state } = found;
    return { forecasts: rows, generatedAt, stale: state === 'stale', degraded: state === 'partial' };
  },
});
