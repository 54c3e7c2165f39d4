import { defineDerived, soleInput } from '../../../../core/dataset/dataset.ts';
import { newestFetch, rowsOf } from '../../../../core/dataset/reading.ts';
import { compareText } from '../../../../lib/text/text.ts';
import { DAY, newest } from '../../../../lib/time/time.ts';
import type { Incident } from '../../model/recent/incident.ts';
import { ACLED_WINDOW, acledEvents } from './acled-events.ts';
import { filesRead, gdeltReports, isCorroborated, weightByCoverage } from './gdelt-reports.ts';

const FULL_WEIGHT_FOR = 7 * DAY;
const LATER_WEIGHT = 0.4;
const ENOUGH_FILES = 0.9;

export interface WeightedIncident extends Incident {
  /** What it counts for in a score: less once it is a week old, and less for GDELT where coverage is heavy. */
  readonly weight: number;
}

export interface RecentIncidents {
  /** Newest first. */
  readonly incidents: readonly WeightedIncident[];
  /** Set while too few of GDELT's files are read for its counts to be whole. */
  readonly shortfall: string | undefined;
}

const newestFirst = (a: Incident, b: Incident): number => b.occurredAt - a.occurredAt || compareText(a.id, b.id);

/** GDELT alone, for callers to whom ACLED's rows may not be passed on. */
export const openIncidents = defineDerived({
  id: 'open-incidents',
  inputs: { gdelt: gdeltReports },
  derive: ({ gdelt }): { incidents: readonly Incident[] } => ({
    incidents: soleInput(gdelt).data.reports.filter(isCorroborated).sort(newestFirst),
  }),
});

/** ACLED up to its newest day, and GDELT after it, so that no event counts twice. */
export const recentIncidents = defineDerived({
  id: 'recent-incidents',
  inputs: { acled: acledEvents, gdelt: gdeltReports },
  derive({ acled, gdelt }): RecentIncidents {
    const now = newestFetch([acled, gdelt]) ?? 0;
    const verified = rowsOf(acled)
      .filter(({ occurredAt }) => now - occurredAt <= ACLED_WINDOW + DAY)
      .map((event) => ({ ...event, weight: now - event.occurredAt <= FULL_WEIGHT_FOR ? 1 : LATER_WEIGHT }));
    // A licence may cover only some countries.
    const covered = new Set(verified.map(({ countryCode }) => countryCode));
    const verifiedUntil = newest(verified.map(({ occurredAt }) => occurredAt)) ?? 0;
    const reported = gdelt.ok
      ? gdelt.data.reports
          .filter(
            (event) => isCorroborated(event) && (event.occurredAt > verifiedUntil || !covered.has(event.countryCode)),
          )
          .map((event) => ({ ...event, weight: weightByCoverage(gdelt.data, event.countryCode ?? '') }))
      : [];
    const { read, due } = gdelt.ok ? filesRead(gdelt.data) : { read: 0, due: 0 };
    return {
      incidents: [...verified, ...reported].sort(newestFirst),
      shortfall: read < ENOUGH_FILES * due ? `Only ${read} of GDELT's ${due} files of the week are read.` : undefined,
    };
  },
});
