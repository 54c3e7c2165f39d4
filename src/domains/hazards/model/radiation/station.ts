import { type Static, Type } from '@sinclair/typebox';
import { median, medianAbsoluteDeviation } from 'simple-statistics';
import type { Parsed } from '../../../../core/dataset/parsed.ts';
import { ProviderError } from '../../../../core/errors.ts';
import { Choice, CountryCode, EpochMs, Location } from '../../../../core/schema.ts';
import { distinctBy } from '../../../../lib/collections.ts';
import { round } from '../../../../lib/numbers.ts';
import { DAY, HOUR, newest } from '../../../../lib/time/time.ts';

export const BASELINE_SPAN = 7 * DAY;
const SAMPLE_GAP = 6 * HOUR;
const FEWEST_SAMPLES = 4;
/** A station is dropped once its reading is this much older than its network's newest. */
const LONGEST_SILENCE = 2 * DAY;
/** Scales a median absolute deviation to the standard deviation of normal data. */
const MAD_TO_SIGMA = 1.4826;

const Sample = Type.Object({ at: EpochMs, value: Type.Number() });
export type Sample = Static<typeof Sample>;

export const Station = Type.Object({
  id: Type.String({ minLength: 1, maxLength: 160 }),
  locationName: Type.Optional(Type.String()),
  countryCode: Type.Optional(CountryCode),
  location: Location,
  observedAt: EpochMs,
  value: Type.Number({ description: 'Dose rate, nSv/h.' }),
  reportedValue: Type.Number({ description: 'As the station gave it, in reportedUnit.' }),
  reportedUnit: Choice(['nSv/h', 'µSv/h', 'CPM']),
  baseline: Type.Optional(Type.Object({ value: Type.Number(), spread: Type.Number() })),
  /** Kept only where the provider has no history to ask for. */
  samples: Type.Optional(Type.Array(Sample)),
});
export type Station = Static<typeof Station>;

/** From the week before a reading. Medians, so that a rise of a day or two does not become its own baseline. */
export function baselineBefore(observedAt: number, samples: readonly Sample[]): Station['baseline'] {
  const values = samples
    .filter(({ at }) => at < observedAt && observedAt - at <= BASELINE_SPAN)
    .map(({ value }) => value);
  if (values.length < FEWEST_SAMPLES) return undefined;
  const value = median(values);
  // Readings are rounded, so a quiet station would otherwise have no spread at all.
  const spread = Math.max(MAD_TO_SIGMA * medianAbsoluteDeviation(values), value / 10, 1);
  return { value: round(value, 1), spread: round(spread, 1) };
}

/** For a network that gives only its latest readings: the baselines come from samples of our own earlier runs. */
export function withOwnHistory(current: readonly Station[], previous: readonly Station[] = []): Station[] {
  const earlier = new Map(previous.map(({ id, samples }) => [id, samples ?? []]));
  return current.map((station) => {
    const { id, observedAt, value } = station;
    const kept = (earlier.get(id) ?? []).filter(({ at }) => observedAt - at <= BASELINE_SPAN);
    const isDue = observedAt - (kept.at(-1)?.at ?? 0) >= SAMPLE_GAP;
    return {
      ...station,
      baseline: baselineBefore(observedAt, kept),
      samples: isDue ? [...kept, { at: observedAt, value }] : kept,
    };
  });
}

/** A station that misses a run keeps its last reading, with its own time. */
export function liveStations(current: readonly Station[], previous: readonly Station[] = []): Parsed<Station[]> {
  const observedAt = newest(current.map((station) => station.observedAt));
  if (observedAt === undefined) throw new ProviderError('No station has a usable reading.');
  const data = distinctBy([...current, ...previous], ({ id }) => id).filter(
    (station) => observedAt - station.observedAt <= LONGEST_SILENCE,
  );
  const unjudged = data.filter(({ baseline }) => !baseline).length;
  return {
    data,
    observedAt,
    note: unjudged > 0 ? `${unjudged} of ${data.length} stations have too short a history to be judged.` : undefined,
  };
}
