import { type DataOf, type Derived, defineDerived, type Source } from '../../../../core/dataset/dataset.ts';
import { newestFetch, rowsOf } from '../../../../core/dataset/reading.ts';
import { compareText } from '../../../../lib/text/text.ts';
import { toIso } from '../../../../lib/time/time.ts';
import { ownDisruptions, ownPolicies, ownShortages } from '../../model/incidents/operator-rows.ts';
import { REPORT_DAYS, reportedIncidents } from './reported.ts';

export interface Register<Row> {
  /** Says which of the two origins could be read. */
  readonly source: string;
  readonly updatedAt: string;
  /** Those with no known end first, then the newest. */
  readonly rows: readonly Row[];
}

interface Parts<Row> {
  readonly own: Source<Row[]>;
  reported(incidents: DataOf<typeof reportedIncidents>): readonly Row[];
  dates(row: Row): { readonly updated: string; readonly ended?: string | null };
}

function register<Row>(id: string, { own, reported, dates }: Parts<Row>): Derived<Register<Row>> {
  return defineDerived({
    id,
    inputs: { news: reportedIncidents, entered: own },
    derive({ news, entered }) {
      const rank = (row: Row): string => `${dates(row).ended ? 0 : 1} ${dates(row).updated}`;
      const rows: Row[] = [...rowsOf<Row>(entered), ...(news.ok ? reported(news.data) : [])];
      const headlines = news.ok
        ? `Read by rules from up to ${REPORT_DAYS} days of headlines: not verified, and not complete.`
        : 'No headlines could be read.';
      return {
        source: entered.ok ? `The operator's rows. ${headlines}` : headlines,
        updatedAt: toIso(newestFetch([news, entered]) ?? 0),
        rows: rows.sort((a, b) => compareText(rank(b), rank(a))),
      };
    },
  });
}

export const fuelShortages = register('fuel-shortages', {
  own: ownShortages,
  reported: ({ shortages }) => shortages,
  dates: ({ lastConfirmed, resolvedAt }) => ({ updated: lastConfirmed, ended: resolvedAt }),
});

export const energyDisruptions = register('energy-disruptions', {
  own: ownDisruptions,
  reported: ({ disruptions }) => disruptions,
  dates: ({ lastEvidenceUpdate, endAt }) => ({ updated: lastEvidenceUpdate, ended: endAt }),
});

export const crisisPolicies = register('crisis-policies', {
  own: ownPolicies,
  reported: ({ policies }) => policies,
  dates: ({ dateAnnounced }) => ({ updated: dateAnnounced }),
});
