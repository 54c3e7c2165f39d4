import { defineDerived, soleInput } from '../../../../core/dataset/dataset.ts';
import { sum } from '../../../../lib/collections.ts';
import type { Tallies } from '../../model/ucdp/event-file.ts';
import { stands } from '../../model/ucdp/releases.ts';
import { coverageOf, ucdpEvents } from './ucdp-events.ts';

export interface ConflictHistory {
  /** Oldest first, as YYYY-MM, without a break. */
  readonly months: readonly string[];
  /** Months that are unknown. In any other, a country without a tally had no event. */
  readonly gaps: readonly string[];
  /** `tallies.SD['2026-07']` is `[events, deaths]`. */
  readonly tallies: Tallies;
}

/** UCDP's events and deaths for each country and month, from 1989. */
export const conflictHistory = defineDerived({
  id: 'conflict-history',
  inputs: { ucdp: ucdpEvents },
  derive({ ucdp }): ConflictHistory {
    const { releases } = soleInput(ucdp).data;
    const tallies: Tallies = {};
    for (const release of releases) {
      for (const [country, byMonth] of Object.entries(release.tallies)) {
        tallies[country] ??= {};
        for (const [month, [events, deaths]] of Object.entries(byMonth)) {
          const [eventsBefore, deathsBefore] = tallies[country][month] ?? [0, 0];
          if (stands(release, month, releases))
            tallies[country][month] = [eventsBefore + events, deathsBefore + deaths];
        }
      }
    }
    return { ...coverageOf(releases), tallies };
  },
});

/** Over the last `length` months published. */
export function tollOf(
  { months, tallies }: ConflictHistory,
  country: string,
  length: number,
): { events: number; deaths: number } {
  const counted = months.slice(-length).map((month) => tallies[country]?.[month] ?? [0, 0]);
  return { events: sum(counted.map(([events = 0]) => events)), deaths: sum(counted.map(([, deaths = 0]) => deaths)) };
}
