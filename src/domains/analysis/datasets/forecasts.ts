import { type Static, Type } from '@sinclair/typebox';
import {
  type Derived,
  defineDerived,
  type Inputs,
  type JournalContext,
  type Readings,
} from '../../../core/dataset/dataset.ts';
import { defineJournal } from '../../../core/dataset/journal.ts';
import type { Reading } from '../../../core/dataset/reading.ts';
import { Choice } from '../../../core/schema.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { DAY } from '../../../lib/time/time.ts';
import { conflictForecaster } from '../model/forecasts/conflict.ts';
import { priceForecaster } from '../model/forecasts/prices.ts';
import { Estimate, type Forecaster, meets, Question } from '../model/forecasts/question.ts';
import { cyberForecaster, shippingForecaster } from '../model/forecasts/weekly.ts';

export const SCORED_FOR_DAYS = 180;

const Result = Type.Object({
  outcome: Choice(['YES', 'NO', 'VOID']),
  at: Type.Number(),
  value: Type.Optional(Type.Number()),
});
export type Result = Static<typeof Result>;

const Entry = Type.Object({
  question: Question,
  createdAt: Type.Number(),
  /** The estimate that is scored. It never changes. */
  opening: Estimate,
  /** Set once newer data has changed the estimate. `from` is the probability that it replaced. */
  revision: Type.Optional(Type.Object({ at: Type.Number(), estimate: Estimate, from: Type.Number() })),
  result: Type.Optional(Result),
});
export type Entry = Static<typeof Entry>;

export const estimateOf = ({ revision, opening }: Entry): Estimate => revision?.estimate ?? opening;

/** A source that is down runs no more, and so cannot itself write that its questions have lapsed. */
export function resultAt({ result, question }: Entry, now: number): Result | undefined {
  return result ?? (now > question.settleBy ? { outcome: 'VOID', at: question.settleBy } : undefined);
}

function isCurrent(forecaster: Forecaster, inputs: Readings<Inputs>): boolean {
  const [settling] = Object.keys(forecaster.inputs).map((name) => inputs[name]);
  return settling?.ok === true && settling.state !== 'stale';
}

function updated(entry: Entry, forecaster: Forecaster, inputs: Readings<Inputs>, now: number): Entry {
  const { question } = entry;
  const result = resultAt(entry, now);
  if (result) return { ...entry, result };
  if (now >= question.deadline) {
    const value = forecaster.measure(question, inputs);
    if (value === undefined) return entry;
    return { ...entry, result: { outcome: meets(question, value) ? 'YES' : 'NO', at: now, value } };
  }
  const estimate = isCurrent(forecaster, inputs) ? forecaster.estimate(question, inputs) : undefined;
  const standing = estimateOf(entry);
  if (!estimate || Bun.deepEquals(estimate, standing)) return entry;
  return { ...entry, revision: { at: now, estimate, from: standing.probability } };
}

/** Settles what is due, revises what is open, and asks what is new. Stale data asks and revises nothing. */
export function advance(
  forecaster: Forecaster,
  inputs: Readings<Inputs>,
  { previous, now }: JournalContext<readonly Entry[]>,
): Entry[] {
  const kept = previous
    .map((entry) => updated(entry, forecaster, inputs, now))
    .filter(({ result }) => !result || now - result.at <= SCORED_FOR_DAYS * DAY);
  const asked = new Set(kept.map(({ question }) => question.id));
  const questions = isCurrent(forecaster, inputs) ? forecaster.ask(inputs, now) : [];
  const opened = distinctBy(questions, ({ id }) => id).flatMap((question) => {
    const opening = asked.has(question.id) ? undefined : forecaster.estimate(question, inputs);
    return opening ? [{ question, createdAt: now, opening }] : [];
  });
  return [...opened, ...kept];
}

export interface ForecastLog {
  readonly forecaster: Forecaster;
  /** The newest questions first. */
  readonly journal: Derived<readonly Entry[]>;
}

/** One for each source, so that each follows its own source's outages and terms. */
export const FORECAST_LOGS: readonly ForecastLog[] = [
  conflictForecaster,
  shippingForecaster,
  priceForecaster,
  cyberForecaster,
].map((forecaster: Forecaster) => ({
  forecaster,
  journal: defineJournal({
    id: `forecasts/${forecaster.domain}`,
    inputs: forecaster.inputs,
    schema: Type.Array(Entry),
    blank: [] as readonly Entry[],
    advance: (inputs, context) => advance(forecaster, inputs, context),
  }),
}));

/** An entry as it is read. */
export interface Forecast extends Entry {
  readonly forecaster: Forecaster;
  /** Its source is out of date, so the estimate may be too. */
  readonly isStale: boolean;
}

export function forecastsIn(
  { forecaster }: ForecastLog,
  entries: readonly Entry[],
  settling: Reading<unknown> | undefined,
): Forecast[] {
  return settling?.ok ? entries.map((entry) => ({ ...entry, forecaster, isStale: settling.state === 'stale' })) : [];
}

/** Every recorded forecast whose source may be served. */
export const forecasts = defineDerived({
  id: 'forecasts',
  inputs: Object.fromEntries(
    FORECAST_LOGS.flatMap(({ journal, forecaster: { settledBy } }) => [journal, settledBy]).map((input) => [
      input.id,
      input,
    ]),
  ),
  derive: (readings): Forecast[] =>
    FORECAST_LOGS.flatMap((log) => {
      const written = readings[log.journal.id] as Reading<readonly Entry[]>;
      return written.ok ? forecastsIn(log, written.data, readings[log.forecaster.settledBy.id]) : [];
    }),
});

/** Those whose period has not ended, the domains taking turns, so that a short list shows them all. */
export function openAt(all: readonly Forecast[], now: number): Forecast[] {
  const open = all.filter(({ question, result }) => !result && now < question.deadline);
  return [...Map.groupBy(open, ({ forecaster }) => forecaster).values()]
    .flatMap((log) => log.map((forecast, turn) => ({ forecast, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ forecast }) => forecast);
}
